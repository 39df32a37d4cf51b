"""Settings, logging and the few types that every package shares."""

__all__: list[str] = []
