import asyncio
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.gipa.samples import FIELDS
from tests.installation import Installation


def test_the_official_client_searches_asks_and_drafts(tmp_path):
    kerani = Installation(tmp_path / "home")
    Path("parking.md").write_text("Visitors park in the basement, level 2.")
    kerani.run("ingest", "parking.md")
    command = kerani.command(["mcp"])
    program, *arguments = command["args"]
    calls = [
        ("search", {"query": "visitor parking"}),
        ("ask", {"question": "Where do visitors park?"}),
        ("draft_application", {"request": FIELDS}),
        ("draft_application", {"request": FIELDS | {"applicant_contact": None}}),
    ]

    async def use():
        server = StdioServerParameters(command=program, args=arguments, env=command["env"])
        async with Client(server) as client:
            return [await client.call_tool(*call) for call in calls]

    found, answer, drafted, incomplete = asyncio.run(use())

    assert found.structured_content["hits"][0]["document"] == "parking.md"
    assert "basement" in answer.structured_content["citations"][0]["quote"]
    assert "Government Information (Public Access) Act" in drafted.structured_content["letter"]
    assert incomplete.is_error
    assert "applicant_contact" in incomplete.content[0].text
