"""Runs the Python in each docs page as a program. The examples check their own results."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf.duration_pb2 import Duration
from temporalio.api.workflowservice.v1 import RegisterNamespaceRequest
from temporalio.client import Client

from lore import Lore
from tests.server import LoreProcess

DOCS = Path(__file__).parents[3] / "docs"


def run_example(page: str, folder: Path, **variables: str) -> None:
    program = "".join(re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE))
    assert "assert" in program
    (folder / "example.py").write_text(program)
    subprocess.run([sys.executable, folder / "example.py"], env=os.environ | variables, check=True, timeout=120)


@pytest.mark.parametrize("page", ["python.md", "langgraph.md", "mem0.md"])
def test_an_example_over_http(page: str, lore: Lore, server: LoreProcess, tmp_path: Path) -> None:
    run_example(page, tmp_path, LORE_URL=server.url, LORE_KEY=lore.put_agent("example")["key"])


def test_the_nexus_example(server: LoreProcess, tmp_path: Path) -> None:
    async def add_namespace() -> None:
        request = RegisterNamespaceRequest(
            namespace="shop", workflow_execution_retention_period=Duration(seconds=86400)
        )
        await (await Client.connect(server.temporal)).workflow_service.register_namespace(request)

    asyncio.run(add_namespace())
    run_example("nexus.md", tmp_path, TEMPORAL_ADDRESS=server.temporal)
