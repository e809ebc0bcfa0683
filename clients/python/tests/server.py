"""Runs the real binary."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path
from typing import Self


class LoreProcess:
    """`lore serve` on a folder and free ports. After a kill it starts again on the same ports."""

    def __init__(self, folder: Path, *flags: str) -> None:
        self.folder, self.flags = folder, flags
        self.url = "http://127.0.0.1:0"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.temporal = f"127.0.0.1:{free.getsockname()[1]}"

    def start(self) -> None:
        announcement = self.folder / "server.json"
        announcement.unlink(missing_ok=True)
        listeners = ["--listen", self.url.removeprefix("http://"), "--temporal-listen", self.temporal]
        self.process = subprocess.Popen(
            [os.environ["LORE"], "serve", "--dir", self.folder, *listeners, "--ui-listen", "127.0.0.1:0", *self.flags],
            env={name: value for name, value in os.environ.items() if not name.startswith("LORE_")},
            stdout=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 300  # The first start fetches the model.
        while not announcement.exists():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError("lore did not start")
            time.sleep(0.05)
        self.url = json.loads(announcement.read_text())["url"]
        self.key = (self.folder / "admin.key").read_text().strip()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def holds(self, words: str) -> bool:
        """Says whether any of its files has the words."""
        return any(words.encode() in file.read_bytes() for file in self.folder.rglob("*") if file.is_file())

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
