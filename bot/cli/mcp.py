import click

from bot.app import App
from bot.mcp_server import build_server


@click.command()
@click.pass_obj
def command(app: App) -> None:
    """Offer search, ask and draft_application to an MCP client, on standard input and output."""
    build_server(app).run()
