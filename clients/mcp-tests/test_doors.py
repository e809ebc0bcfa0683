"""What is particular to each way in."""

import asyncio
import json
import os
import re
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters

from lore_process import FREE_PORTS, LORE, Folder, call, refusal

pytestmark = pytest.mark.anyio


async def test_the_configuration_in_the_docs_starts_a_server_that_outlives_it(unstarted: Folder) -> None:
    page = (Path(__file__).parents[2] / "docs" / "mcp.md").read_text()
    configured = json.loads(re.findall(r"```json\n(.*?)```", page, re.DOTALL)[0])["mcpServers"]["lore"]
    env = {**os.environ, **FREE_PORTS, "LORE_DIR": str(unstarted.path)}

    async def remember(text: str) -> None:
        async with Client(StdioServerParameters(command=LORE, args=configured["args"], env=env)) as client:
            await call(client, "remember", text=text)

    await asyncio.gather(remember("The kiln is hot."), remember("The glaze is dry."))
    assert len(json.loads(unstarted.command("facts", "--json"))["facts"]) == 2


async def test_a_server_that_stopped_is_started_again(unstarted: Folder) -> None:
    async with unstarted.stdio() as client:
        await call(client, "remember", text="The kiln is hot.")
        unstarted.stop()
        assert (await call(client, "recall", query="kiln"))["hits"][0]["text"] == "The kiln is hot."


async def test_a_server_that_cannot_start_says_why(unstarted: Folder, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LORE_OBSERVE_AT", "soon")
    async with unstarted.stdio() as client:
        assert "LORE_OBSERVE_AT" in await refusal(client, "recall", query="kiln")


def test_http_checks_every_request(lore: Folder) -> None:
    key = lore.command("agents", "add", "visitor")

    def status(key: str, query: str = "", **headers: str) -> int:
        headers |= {"Authorization": f"Bearer {key}", "Accept": "application/json, text/event-stream"}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        return httpx2.post(f"{lore.server()['url']}/mcp{query}", json=body, headers=headers).status_code

    assert status(key) == 200
    assert status("wrong") == 401
    assert status(key, "?usr=ana") == 422
    assert status(key, Origin="https://elsewhere.example") == 403
    lore.command("agents", "revoke", "visitor")
    assert status(key) == 401
