import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest

from lore_process import FREE_PORTS, LORE, Folder


@pytest.fixture(scope="session")
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture(scope="session")
def lore(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Folder]:
    folder = Folder(tmp_path_factory.mktemp("lore"))
    with subprocess.Popen([LORE, "serve", "--dir", str(folder.path)], env={**os.environ, **FREE_PORTS}) as server:
        try:
            while not folder.running():
                assert server.poll() is None, "lore serve stopped"
                time.sleep(0.05)
            yield folder
        finally:
            server.terminate()


@pytest.fixture
def unstarted(tmp_path: Path) -> Iterator[Folder]:
    folder = Folder(tmp_path / "data")
    yield folder
    folder.stop()
