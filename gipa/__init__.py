"""Freedom-of-information applications: the interview, the letter, the law and its deadlines."""

__all__: list[str] = []
