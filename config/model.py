"""All that packages below `agents` may know about a language model."""

from typing import Protocol


class TextModel(Protocol):
    def complete(self, step: str, instructions: str, material: str) -> str:
        """Apply our `instructions` to untrusted `material`, traced under the name `step`.

        Raises `ModelError` when there is no usable reply.
        """
