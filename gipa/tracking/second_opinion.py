"""The model's view of a notice that the rules cannot place. Dates never come from it."""

from config.errors import ModelError
from config.model import TextModel
from gipa.tracking.events import Kind

_KINDS: dict[Kind, str] = {
    "acknowledgement": "confirms that the application arrived or is valid",
    "invalid": "says that it is not yet valid, or must be lodged another way",
    "extension": "takes or asks for more time",
    "charge": "estimates charges or asks for a deposit",
    "consultation": "asks the applicant to narrow it",
    "decision": "grants or refuses access",
}
_INSTRUCTIONS = (
    "The material is an agency's letter about a freedom-of-information application. "
    "Reply with the one word that says what the letter itself does, or with: other.\n"
) + "\n".join(f"{kind}: {meaning}" for kind, meaning in _KINDS.items())


def kind_by_model(model: TextModel | None, letter: str) -> Kind | None:
    if model is None:
        return None
    try:
        word = model.complete("read_notice", _INSTRUCTIONS, letter).lower().strip(" \n.*`\"'")
    except ModelError:
        return None
    return next((kind for kind in _KINDS if kind == word), None)
