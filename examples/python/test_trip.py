"""Runs the example against the binary that LORE names."""

import asyncio
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest

from trip import plan_trip


@pytest.fixture
def temporal(tmp_path: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    listeners = ["--temporal-listen", address, "--listen", "127.0.0.1:0", "--ui-listen", "127.0.0.1:0"]
    with subprocess.Popen([os.environ.get("LORE", "lore"), "serve", "--dir", tmp_path, *listeners]) as lore:
        try:
            while not (tmp_path / "server.json").exists():
                assert lore.poll() is None, "lore did not start"
                time.sleep(0.05)
            yield address
        finally:
            lore.terminate()


def test_the_booker_is_signalled_and_corrected(temporal: str) -> None:
    story = (Path(__file__).parent.parent / "story.txt").read_text().splitlines()
    assert asyncio.run(asyncio.wait_for(plan_trip(temporal), 120)) == story
