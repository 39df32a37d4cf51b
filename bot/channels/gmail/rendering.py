"""A reply as the plain text of one mail, with words to send back in place of buttons."""

from agents.reply import Citation
from bot.channels.gmail.composing import Content, DraftHeading
from bot.channels.layout import SOURCES, citation_label, thumb_buttons
from bot.messages import Outgoing
from config.language import Language, Phrase

_GET_PAGE = Phrase(
    en="For this page, reply: {command}", id="Untuk menerima halaman ini, balas: {command}"
)
_CHOICES = Phrase(en="You can reply with:", id="Anda dapat membalas dengan:")
_RATE = Phrase(
    en="To rate this answer, reply with one of these lines:",
    id="Untuk menilai jawaban ini, balas dengan salah satu baris berikut:",
)


def render(message: Outgoing) -> Content:
    language = message.language
    if draft := message.draft:
        return Content(
            language=language,
            text=draft.body,
            files=list(draft.files),
            draft=DraftHeading(to=draft.to, subject=draft.subject),
        )
    blocks = [message.text]
    if message.choices:
        blocks.append("\n".join([_CHOICES(language), *(f"- {item}" for item in message.choices)]))
    if message.citations:
        blocks += [SOURCES(language), *(_source(cited, language) for cited in message.citations)]
    if ratings := [button.sends for button in thumb_buttons(message)]:
        blocks.append("\n".join([_RATE(language), *ratings]))
    return Content(language=language, text="\n\n".join(filter(None, blocks)), files=message.files)


def _source(citation: Citation, language: Language) -> str:
    lines = [citation_label(citation, language), f"“{' '.join(citation.quote.split())}”"]
    if citation.url:
        lines.append(citation.url)
    if citation.page and citation.document_id is not None:
        lines.append(_GET_PAGE(language, command=f"/page {citation.document_id} {citation.page}"))
    return "\n".join(lines)
