"""A team of two agents on lore, run from a Temporal workflow. It needs only Temporal's SDK.

Start `lore serve`, then `python trip.py`. The agents' work is scripted: real ones would ask a model in an activity.
"""

import argparse
import asyncio
import uuid
from typing import Any

from temporalio import workflow
from temporalio.client import Client
from temporalio.worker import Worker

TASK_QUEUE = "trips-python"


@workflow.defn
class PlanTrip:
    """The planner changes its mind after the booker has started. The result is what happened."""

    @workflow.init
    def __init__(self, space: str) -> None:
        self.space = space
        self.stale: list[str] = []
        self.story: list[str] = []

    @workflow.signal(name="lore-stale")
    def went_stale(self, event: dict[str, Any]) -> None:
        self.stale.append(event["agent"])

    @workflow.run
    async def run(self, space: str) -> list[str]:
        await self.lore("Watch", workflow_id=workflow.info().workflow_id, agents=["booker"])
        await self.lore("Post", agent="planner", subtask={"agent": "booker", "text": "Book a hotel"})
        self.story.append("planner asks booker: Book a hotel")
        await self.decide("Lisbon")

        found = await self.lore("Recall", agent="booker", query="Where does the trip go?")
        self.story += [f"booker reads: {hit['text']}" for hit in found["hits"]]
        await self.decide("Barcelona")

        # A real orchestrator would wait for this beside the booker's work.
        await workflow.wait_condition(lambda: bool(self.stale))
        self.story.append(f"lore signals: {self.stale.pop()} is stale")
        synced = await self.lore("Sync", agent="booker", summary="I am booking a hotel for the trip.")
        self.story += [f'booker is corrected: "{c["was"]}" is now "{c["now"]["text"]}"' for c in synced["corrections"]]

        steps = ["recall", "sync", "book"]
        await self.lore("Outcome", agent="booker", task_type="book a hotel", steps=steps, success=True)
        self.story.append("booker reports success")
        return self.story

    async def decide(self, city: str) -> None:
        fact = {"text": f"The trip goes to {city}.", "subject": "the trip", "attribute": "destination", "value": city}
        await self.lore("State", agent="planner", facts=[fact])
        self.story.append(f"planner decides: {fact['text']}")

    async def lore(self, operation: str, **body: object) -> Any:
        """Run one of lore's workflows: the HTTP body in, and the HTTP reply out."""
        return await workflow.execute_child_workflow(operation, {"space": self.space, **body}, task_queue="lore")


async def plan_trip(address: str) -> list[str]:
    """Plan one trip in a space of its own."""
    client = await Client.connect(address)
    space = f"trip-{uuid.uuid4()}"
    async with Worker(client, task_queue=TASK_QUEUE, workflows=[PlanTrip]):
        return await client.execute_workflow(PlanTrip.run, space, id=space, task_queue=TASK_QUEUE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--temporal", default="127.0.0.1:7233", help="address of lore's Temporal")
    print(*asyncio.run(plan_trip(parser.parse_args().temporal)), sep="\n")
