import os
import tempfile
import uuid
from collections.abc import Iterator

import pytest

from lore import Lore
from tests.server import LoreProcess

# The clients read these when they are imported.
_mem0_folder = tempfile.TemporaryDirectory()
os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=_mem0_folder.name, LANGSMITH_TRACING="false")


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[LoreProcess]:
    with LoreProcess(tmp_path_factory.mktemp("lore")) as running:
        yield running


@pytest.fixture
def lore(server: LoreProcess) -> Iterator[Lore]:
    """The admin, in an empty space."""
    with Lore(server.url, server.key, space=uuid.uuid4().hex) as client:
        yield client
