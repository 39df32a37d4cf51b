"""Failures that a person can understand and mend. Anything else is a bug."""


class KeraniError(Exception):
    """Its message is one line that names the cause, and is shown without a traceback."""


class InputError(KeraniError):
    """A file, an argument or a setting is wrong; trying again unchanged cannot help."""


class UnavailableError(KeraniError):
    """A database, a service or a model cannot be reached now; trying later may help."""


class ModelError(UnavailableError):
    """The language model gave no usable reply. Callers fall back to their rules."""
