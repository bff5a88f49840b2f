"""Which states can be in force at each moment, and the check of an answer against them."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from proofs.client import Client
from proofs.server import Server
from proofs.trial import Trial, require
from proofs.workload import TRAFFIC_URL, Question, State, Workload


class History:
    """A state may answer from when its change is sent, until every server has acknowledged the next change."""

    def __init__(self, trial: Trial, workload: Workload) -> None:
        self._trial = trial
        self._workload = workload
        self._states = [State(0, 0)]
        self._acknowledged = 0  # An index into those.

    async def ask(self, client: Client, question: Question, pause: float = 0) -> None:
        await client.connect()
        oldest = self._acknowledged
        reply = await client.ask(question, pause)
        name = f"{question.method} {question.target[:200]}"
        require(reply.status == 200, f"{name} gets status {reply.status}: {reply.body[:200]!r}")
        possible, fitting = self._states[oldest:], self._workload.states_that_answer(question, reply)
        require(fitting.intersection(possible), f"{name} is answered as in {fitting or 'no state'}, not {possible}")
        self._trial.counts[f"right answers: {question.kind}"] += 1
        self._trial.counts["right answers in all"] += 1

    async def roll_dataset(self, servers: Sequence[Server]) -> None:
        now = self._states[-1]
        with self.change_to(now._replace(dataset=1 - now.dataset)) as state:
            self._workload.publish(state.dataset)
            await tell(servers, "POST", "/admin/reload")
        self._trial.counts["changes of dataset"] += 1

    async def push_traffic(self, servers: Sequence[Server]) -> None:
        with self.change_to(self.with_other_traffic()) as state:
            await tell(servers, "PUT", TRAFFIC_URL, self._workload.traffic[state.traffic])
        self._trial.counts["changes of traffic by PUT"] += 1

    def with_other_traffic(self) -> State:
        now = self._states[-1]
        others = [state for state in self._workload.states() if state.dataset == now.dataset and state != now]
        return self._trial.random.choice(others)

    @contextmanager
    def change_to(self, state: State) -> Iterator[State]:
        self._states.append(state)
        yield state
        self._acknowledged = len(self._states) - 1


async def tell(servers: Sequence[Server], method: str, target: str, body: str | None = None) -> None:
    for server in servers:
        reply = await asyncio.to_thread(server.request, method, target, body)
        require(reply.status == 200, f"{method} {target} gets {reply}")
