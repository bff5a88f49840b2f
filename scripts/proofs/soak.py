"""Mixed load on many connections, while the dataset and the traffic keep changing."""

import asyncio
import re
import resource
import statistics
import time
from itertools import count

from proofs.client import Client, run_together
from proofs.history import History
from proofs.server import Server
from proofs.trial import Trial, Unavailable, require
from proofs.workload import STREAMING, Workload

SHARES = {
    "small routes": 45,
    "health checks": 5,
    "posted routes": 10,
    "routes with steps": 5,
    "routes by other algorithms": 5,
    "routes for other vehicles": 8,
    "nearest": 6,
    "small tables": 4,
    "posted tables": 2,
    "streamed tables": 2,
    "huge tables": 0.1,
    "matches": 2,
    "trips": 2,
    "isochrones": 1,
    "tiles": 3,
}
TIMED = ("small routes", "health checks")
MOST_OTHERS_AT_ONCE = 128  # Well below max_queued.
LONGEST_SILENCE = 40  # Seconds, well within client_timeout_seconds.
SECONDS_BETWEEN_CHANGES = 2
RELOAD_EVERY = 5  # Changes.
ROUTE_CACHE_MIB = 2  # Full within the first third, so that it does not count as growth.
MOST_GROWTH = 1.05


def prove(trial: Trial) -> None:
    """Loads a server through reloads and traffic updates: no failed request, no wrong answer, flat memory."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most_files < trial.connections + 600:
        raise Unavailable(f"the limit of {most_files} open files is too low for {trial.connections} connections")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    workload = Workload(trial, SHARES)
    with Server(trial, workload.link, "--route-cache", str(ROUTE_CACHE_MIB), *STREAMING) as server:
        soak = Soak(trial, workload, server)
        asyncio.run(soak.run())
        trial.counts["routes from the cache"] = int(read_metrics(server)["waymark_route_cache_hits_total"])
    soak.judge()


def read_metrics(server: Server) -> dict[str, float]:
    text = server.request("GET", "/metrics").body.decode()
    return {name: float(value) for name, value in re.findall(r"^(\w+) (\S+)$", text, re.MULTILINE)}


class Soak:
    def __init__(self, trial: Trial, workload: Workload, server: Server) -> None:
        self._trial = trial
        self._workload = workload
        self._server = server
        self._history = History(trial, workload)
        self._others = asyncio.Semaphore(MOST_OTHERS_AT_ONCE)
        self._end = time.monotonic() + trial.seconds
        self._latencies: dict[str, list[float]] = {kind: [] for kind in TIMED}
        self._samples: list[dict[str, float]] = []

    async def run(self) -> None:
        manners = [self._be_busy] * 17 + [self._be_idle, self._be_slow, self._vanish]
        clients = [Client(self._server.port) for _ in range(self._trial.connections)]
        try:
            for client in clients:
                await client.connect()
            visits = (manners[i % len(manners)](client) for i, client in enumerate(clients))
            await run_together(self._keep_changing(), self._keep_sampling(), *visits)
        finally:
            for client in clients:
                client.close()

    def judge(self) -> None:
        for kind, seconds in self._latencies.items():
            require(len(seconds) >= 2, f"the run is too short to time {kind}")
            cuts = statistics.quantiles(seconds, n=1000, method="inclusive")
            figures = {"median": cuts[499], "p99": cuts[989], "p99.9": cuts[998], "most": max(seconds)}
            print(f"{kind}, ms:", ", ".join(f"{name} {value * 1000:.1f}" for name, value in figures.items()))
        connections = [int(sample["waymark_connections"]) for sample in self._samples]
        print(f"open connections: {min(connections)} to {max(connections)}")
        sizes = [sample["process_resident_memory_bytes"] / 2**20 for sample in self._samples]
        require(len(sizes) >= 3, "the run is too short to judge its memory")
        first, second, last = (
            statistics.median(sizes[len(sizes) * i // 3 : len(sizes) * (i + 1) // 3]) for i in range(3)
        )
        print(f"resident MiB, median of each third: {first:.1f}, {second:.1f}, {last:.1f}; most {max(sizes):.1f}")
        require(last <= second * MOST_GROWTH, f"memory grows from {second:.1f} to {last:.1f} MiB")
        require(self._trial.counts["routes from the cache"], "the route cache was never used")

    async def _goes_on_after(self, seconds: float) -> bool:
        await asyncio.sleep(min(seconds, self._end - time.monotonic()))
        return time.monotonic() < self._end

    async def _has_turn(self, client: Client) -> bool:
        """Waits, with an open connection, so long that all clients together keep the rate."""
        await client.connect()
        seconds = self._trial.random.expovariate(self._trial.rate / self._trial.connections)
        return await self._goes_on_after(min(seconds, LONGEST_SILENCE))

    async def _ask(self, client: Client, pause: float = 0) -> None:
        question = self._workload.pick()
        if question.kind in TIMED and not pause:
            start = time.monotonic()
            await self._history.ask(client, question)
            self._latencies[question.kind].append(time.monotonic() - start)
        else:
            async with self._others:
                await self._history.ask(client, question, pause)

    async def _be_busy(self, client: Client) -> None:
        while await self._has_turn(client):
            await self._ask(client)

    async def _be_idle(self, client: Client) -> None:
        while await self._goes_on_after(self._trial.random.uniform(0.5, 1) * LONGEST_SILENCE):
            await self._ask(client)
            await client.connect()
            self._trial.counts["requests after a long silence"] += 1

    async def _be_slow(self, client: Client) -> None:
        while await self._has_turn(client):
            await self._ask(client, pause=0.25)
            self._trial.counts["requests sent and read slowly"] += 1

    async def _vanish(self, client: Client) -> None:
        random = self._trial.random
        while await self._has_turn(client):
            await client.vanish(self._workload.pick(), min(1, random.uniform(0, 2)), random.expovariate(200))
            self._trial.counts["clients gone amid a request or before its reply"] += 1

    async def _keep_changing(self) -> None:
        for number in count(1):
            if not await self._goes_on_after(SECONDS_BETWEEN_CHANGES):
                return
            change = self._history.roll_dataset if number % RELOAD_EVERY == 0 else self._history.push_traffic
            await change([self._server])

    async def _keep_sampling(self) -> None:
        while await self._goes_on_after(1):
            self._samples.append(await asyncio.to_thread(read_metrics, self._server))
