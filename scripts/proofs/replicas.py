"""Two replicas behind nginx, set up as docs/operations.md advises, and under load all the while."""

import asyncio
import http.client
import re
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from proofs.client import Client, run_together
from proofs.feed import version_in
from proofs.history import History
from proofs.nginx import balancer, find_nginx
from proofs.server import Server, request
from proofs.trial import PATIENCE_SECONDS, Trial, require
from proofs.workload import STREAMING, Workload

SHARES: dict[str, float] = {"small routes": 10, "posted routes": 10, "posted tables": 2, "streamed tables": 1}
LONGEST_URL = (2 << 20) - len("GET  HTTP/1.1\r\n")


def prove(trial: Trial) -> None:
    """Kills, restarts and updates two replicas behind nginx: no failed request, no wrong answer."""
    nginx = find_nginx()
    logs = trial.folder / "nginx"
    with ExitStack() as running:
        cluster = Cluster(trial, Workload(trial, SHARES), running)
        port = running.enter_context(balancer(nginx, logs, [replica.port for replica in cluster.replicas]))
        check_what_passes(port)
        asyncio.run(cluster.run(port))
    log = "".join(file.read_text() for file in logs.glob("*.log"))
    require(not re.search(r"\.\d{6},", log), "nginx logs coordinates")
    for method in ("GET", "POST"):
        retries = len(re.findall(rf' {method} .*, 200"$', log, re.MULTILINE))
        require(retries, f"no {method} met a failing replica, so nothing is proven")
        trial.counts[f"{method}s that nginx tried again"] = retries


def check_what_passes(port: int) -> None:
    for method, target in [
        ("GET", "/metrics"),
        ("GET", "/metrics/../health"),
        ("GET", "/%6detrics"),
        ("POST", "/admin/reload"),
        ("DELETE", "/traffic/v1/car"),
    ]:
        reply = request(port, method, target)
        require(reply.status == 404 and b"balancer" in reply.body, f"{method} {target} passes the balancer")
    longest = "/table/v1/car/1.000000,1.0;1.0,1.0".ljust(LONGEST_URL, "0")
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET", longest, headers={"X-Request-Id": "ours"})
        response = connection.getresponse()
        require(response.status == 200, f"the longest URL gets status {response.status}: {response.read(200)!r}")
        require(response.getheader("X-Request-Id") == "ours", "the request's id does not reach the replica")


async def until(holds: Callable[[], bool], otherwise: str) -> None:
    end = time.monotonic() + PATIENCE_SECONDS
    while not await asyncio.to_thread(holds):
        require(time.monotonic() < end, otherwise)
        await asyncio.sleep(0.02)


class Cluster:
    def __init__(self, trial: Trial, workload: Workload, running: ExitStack) -> None:
        self._trial = trial
        self._workload = workload
        self._running = running
        self._history = History(trial, workload)
        self._traffic_file = trial.folder / "live.csv"
        self._traffic_file.write_text(workload.traffic[0])
        self._streaming = asyncio.Lock()  # No balancer can repeat a reply that has begun, so none may at a kill.
        self._is_over = False
        self._answers = 0
        self.replicas = [self._start(), self._start()]

    async def run(self, port: int) -> None:
        await run_together(self._play_rounds(), *(self._keep_asking(port) for _ in range(self._trial.connections)))

    def _start(self, port: int = 0) -> Server:
        options = ("--traffic-file", str(self._traffic_file), "--save-traffic=false", *STREAMING)
        return self._running.enter_context(Server(self._trial, self._workload.link, *options, port=port))

    async def _keep_asking(self, port: int) -> None:
        with closing(Client(port)) as client:
            while not self._is_over:
                question = self._workload.pick()
                if question.kind != "streamed tables":
                    await self._history.ask(client, question)
                elif self._streaming.locked():
                    continue
                else:
                    async with self._streaming:
                        await self._history.ask(client, question)
                self._answers += 1
                await asyncio.sleep(self._trial.random.expovariate(self._trial.rate / self._trial.connections))

    async def _play_rounds(self) -> None:
        for number in range(self._trial.rounds):
            one, other = number % 2, 1 - number % 2
            await self._kill(self.replicas[one])
            await self._publish_traffic([self.replicas[other]])  # The dead one must catch up by itself.
            await self._restart(one)
            await asyncio.to_thread(self.replicas[other].stop)
            self._trial.counts["replicas stopped by SIGTERM"] += 1
            await self._let_load_run()
            await self._restart(other)
            for change in (self._history.roll_dataset, self._history.push_traffic, self._publish_traffic):
                await change(self.replicas)
                await self._let_load_run()
        self._is_over = True

    async def _let_load_run(self) -> None:
        enough = self._answers + 100
        await until(lambda: self._answers >= enough, "the load stalls")

    async def _kill(self, replica: Server) -> None:
        """Freezes it first, so that it dies with requests in hand."""
        enough = len(replica.log) + 50
        await until(lambda: len(replica.log) >= enough, "nginx sends a replica no requests")
        async with self._streaming:
            replica.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(0.3)
            replica.kill()
        self._trial.counts["replicas killed"] += 1

    async def _restart(self, index: int) -> None:
        self.replicas[index] = await asyncio.to_thread(self._start, self.replicas[index].port)

    async def _publish_traffic(self, replicas: list[Server]) -> None:
        before = {replica: version_in(replica) for replica in replicas}
        with self._history.change_to(self._history.with_other_traffic()) as state:
            fresh = self._traffic_file.with_suffix(".new")
            fresh.write_text(self._workload.traffic[state.traffic])
            fresh.replace(self._traffic_file)
            await until(lambda: all(version_in(each) > before[each] for each in replicas), "the file is not taken")
        self._trial.counts["changes of traffic by file"] += 1
