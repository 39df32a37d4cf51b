"""A reply, as the terminal shows it."""

from agents.reply import Reply
from bot.channels.layout import citation_label
from bot.cli.output import print_json, print_text


def print_reply(reply: Reply, as_json: bool) -> None:
    if as_json:
        print_json(reply.model_dump(mode="json"))
        return
    blocks = [reply.text]
    for citation in reply.citations:
        quote = " ".join(citation.quote.split())
        lines = [citation_label(citation, reply.language), citation.url, f"“{quote}”"]
        blocks.append("\n    ".join(filter(None, lines)))
    print_text("\n\n".join(blocks))
