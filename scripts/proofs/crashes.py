"""kill -9 at random moments."""

import contextlib
import shutil
import subprocess
import threading
import time
from pathlib import Path

from proofs.answers import FRESH_START_EVERY, PROFILE_OPTIONS, Edition, Editions
from proofs.feed import Feed, Update, check_for_debris, reference_server, version_in
from proofs.server import NoReply, Server
from proofs.trial import Trial, environment, require


def prove(trial: Trial) -> None:
    """Kills builds and traffic updates: what was there before, or was acknowledged, stays whole."""
    kill_builds(trial)
    kill_updates(trial)


def kill_builds(trial: Trial) -> None:
    editions = Editions(trial)
    dataset = trial.folder / "builds" / "dataset"
    started = time.monotonic()
    trial.build(dataset, *editions.first.options)
    seconds = time.monotonic() - started
    before: Edition | None = editions.first
    for number in range(1, trial.rounds + 1):
        before = editions.begin_round(number, dataset, before)
        wanted = editions.other_than(before)
        started = time.monotonic()
        status = kill_build(trial, dataset, wanted, seconds)
        if status == 0:
            seconds = time.monotonic() - started
        after = editions.found_at(dataset)
        require(after is wanted or (after is before and status != 0), f"a build that ends with {status} is lost")
        kind = "builds over a dataset" if before else "first builds"
        moment = (
            "done before the kill" if status == 0 else f"killed {'after' if after is wanted else 'before'} the swap"
        )
        trial.counts[f"{kind} {moment}"] += 1
        debris = [entry.name for entry in dataset.parent.iterdir() if entry != dataset]
        require(len(debris) <= 1, f"debris piles up: {debris}")
        before = after
    trial.build(dataset, *editions.first.options)
    require(list(dataset.parent.iterdir()) == [dataset], "a whole build leaves debris")


def kill_build(trial: Trial, dataset: Path, edition: Edition, seconds: float) -> int:
    """Returns its exit status. A build commits within milliseconds, so some kills wait for a step of that."""
    step = trial.random.choice([None, None, None, ".*/LOCK", ".*/WAYMARK", dataset.name])
    delay = trial.random.random() * (0.002 if step else seconds)
    stale = inodes(dataset.parent, step) if step else set()
    command = [str(word) for word in (trial.program, "build", trial.map, "-o", dataset, *edition.options)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment()) as build:
        while step and build.poll() is None and inodes(dataset.parent, step) <= stale:
            time.sleep(0.001)
        with contextlib.suppress(subprocess.TimeoutExpired):
            build.wait(delay)
        build.kill()
        _, errors = build.communicate()
    require(build.returncode in (0, -9), f"a build ends with {build.returncode}: {errors!r}")
    return build.returncode


def inodes(folder: Path, pattern: str) -> set[int]:
    """Of the paths that match, as far as they stay there."""
    found = set()
    with contextlib.suppress(FileNotFoundError):
        for path in folder.glob(pattern):
            found.add(path.stat().st_ino)
    return found


def kill_updates(trial: Trial) -> None:
    dataset = trial.build(trial.folder / "served", *PROFILE_OPTIONS)
    store = trial.folder / "served.traffic"
    with reference_server(trial, dataset) as reference:
        feed = Feed(trial, dataset, reference)
        killer = UpdateKiller(trial, feed)
        for _ in range(trial.rounds // FRESH_START_EVERY):
            with Server(trial, dataset) as server:
                killer.strike(server, [feed.invent(may_be_large=False)])
            with Server(trial, dataset) as server:
                killer.check_restarted(server)
                feed.deliver(server, feed.invent(may_be_large=False))
            trial.counts["servers killed at their first update"] += 1
            shutil.rmtree(store)
            feed.forget()
        for _ in range(trial.rounds):
            with Server(trial, dataset) as server:
                killer.check_restarted(server)
                killer.strike(server, [feed.invent() for _ in range(trial.random.randint(1, 8))])
            trial.counts["servers killed amid updates"] += 1
            check_for_debris(trial, store)
        with Server(trial, dataset) as server:
            killer.check_restarted(server)


class UpdateKiller:
    def __init__(self, trial: Trial, feed: Feed) -> None:
        self._trial = trial
        self._feed = feed
        self._seconds = 0.05  # For each update. It adapts, so that four kills in five come before the last reply.
        self._unanswered: Update | None = None

    def strike(self, server: Server, updates: list[Update]) -> None:
        timer = threading.Timer(self._trial.random.uniform(0, self._seconds * len(updates)), server.kill)
        timer.start()
        for update in updates:
            try:
                self._feed.deliver(server, update)
            except NoReply:
                self._unanswered = update
                break
        timer.join()
        require(server.process.returncode == -9, f"the server ends with {server.process.returncode}")
        self._seconds *= 1.05 if self._unanswered else 0.8

    def check_restarted(self, server: Server) -> None:
        """An update that got no reply may count, but only as a whole."""
        if self._unanswered:
            is_kept = version_in(server) > self._feed.version
            if is_kept:
                self._feed.count_in(self._unanswered)
            self._trial.counts[f"updates without a reply {'kept' if is_kept else 'dropped'} whole"] += 1
            self._unanswered = None
        self._feed.check(server)
