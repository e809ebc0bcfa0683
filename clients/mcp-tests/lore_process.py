"""A real lore, and the two ways in which an MCP client reaches it."""

import json
import os
import signal
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

LORE = os.environ.get("LORE", "lore")
FREE_PORTS = {name: "127.0.0.1:0" for name in ("LORE_LISTEN", "LORE_TEMPORAL_LISTEN", "LORE_UI_LISTEN")}


@dataclass
class Folder:
    """A data folder, and the server that may run on it."""

    path: Path

    def server(self) -> Any:
        return json.loads((self.path / "server.json").read_text())

    def running(self) -> bool:
        return (self.path / "server.json").exists()

    def command(self, *args: str) -> str:
        run = subprocess.run([LORE, *args, "--dir", str(self.path)], check=True, stdout=subprocess.PIPE, text=True)
        return run.stdout.strip()

    def stop(self) -> None:
        """Stops the server, and waits until it has let go of the folder."""
        if not self.running():
            return
        pid = str(self.server()["pid"])
        os.kill(int(pid), signal.SIGTERM)
        state = ["ps", "-o", "stat=", "-p", pid]
        while subprocess.run(state, capture_output=True, text=True, check=False).stdout.strip()[:1] not in ("", "Z"):
            time.sleep(0.05)

    def stdio(self, **flags: str) -> Client:
        args = ["mcp", "--dir", str(self.path), *(f"--{name}={value}" for name, value in flags.items())]
        return Client(StdioServerParameters(command=LORE, args=args, env={**os.environ, **FREE_PORTS}))

    @asynccontextmanager
    async def http(self, key: str | None = None, mode: str = "auto", **query: str) -> AsyncIterator[Client]:
        key = key or (self.path / "admin.key").read_text().strip()
        url = str(httpx2.URL(self.server()["url"] + "/mcp", params=query))
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {key}"}, timeout=60) as http,
            Client(streamable_http_client(url, http_client=http), mode=mode) as client,
        ):
            yield client


async def call(client: Client, tool: str, **arguments: Any) -> Any:
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def refusal(client: Client, tool: str, **arguments: Any) -> str:
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return str(result.content)
