"""Tables, migrations and repositories; vector stores; work state."""

__all__: list[str] = []
