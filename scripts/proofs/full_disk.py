"""A disk that runs full at random moments."""

import shutil
from pathlib import Path

from proofs.answers import FRESH_START_EVERY, PROFILE_OPTIONS, Edition, Editions
from proofs.feed import Feed, Update, check_for_debris, reference_server
from proofs.server import Server
from proofs.small_disk import SmallDisk
from proofs.trial import Trial, require

FULL = "No space left on device"
READ_ONLY = "Read-only file system"
PAGE_BYTES = 4096


def prove(trial: Trial) -> None:
    """Lets the disk run full under builds and traffic updates: they fail clearly, and nothing is lost."""
    with SmallDisk(trial.folder / "disk") as disk:
        starve_builds(trial, disk)
        dataset = trial.build(disk.path / "served", *PROFILE_OPTIONS)
        with reference_server(trial, dataset) as reference:
            feed = Feed(trial, dataset, reference)
            starve_first_updates(trial, disk, dataset, feed)
            starve_updates(trial, disk, dataset, feed)
            serve_read_only(trial, disk, dataset, feed)


def starve_builds(trial: Trial, disk: SmallDisk) -> None:
    editions = Editions(trial)
    dataset = trial.build(disk.path / "builds" / "dataset", *editions.first.options)
    before: Edition | None = editions.first
    for number in range(1, trial.rounds + 1):
        before = editions.begin_round(number, dataset, before)
        wanted = editions.other_than(before)
        # Half of the time, the room ends among the small files that a build writes last.
        near_the_end = wanted.size + trial.random.randint(-3, 7) * PAGE_BYTES
        disk.leave_room(trial.random.choice([trial.random.randrange(wanted.size), near_the_end]))
        build = trial.attempt("build", trial.map, "-o", dataset, *wanted.options)
        has_failed = build.returncode != 0
        require(not has_failed or FULL in build.stderr, f"a build does not name the cause: {build.stderr}")
        after = editions.found_at(dataset)
        require(after is (before if has_failed else wanted), f"a build ends with {build.returncode}, which is untrue")
        debris = [entry.name for entry in dataset.parent.iterdir() if entry != dataset]
        require(not debris, f"a build leaves debris: {debris}")
        trial.counts["builds refused" if has_failed else "builds that just fitted"] += 1
        disk.restore()
        before = after


def starve_first_updates(trial: Trial, disk: SmallDisk, dataset: Path, feed: Feed) -> None:
    for _ in range(trial.rounds // FRESH_START_EVERY):
        with Server(trial, dataset) as server:
            disk.leave_room(trial.random.randrange(8) * PAGE_BYTES)
            offer(trial, feed, server, feed.invent(may_be_large=False), FULL)
        with Server(trial, dataset) as server:
            feed.check(server)
            disk.restore()
            feed.deliver(server, feed.invent(may_be_large=False))
        trial.counts["stores made on a full disk"] += 1
        shutil.rmtree(store_of(dataset))
        feed.forget()


def starve_updates(trial: Trial, disk: SmallDisk, dataset: Path, feed: Feed) -> None:
    random = trial.random
    server = Server(trial, dataset)
    try:
        for _ in range(trial.rounds):
            disk.leave_room(int(2 ** random.uniform(0, 11) - 1) * PAGE_BYTES)
            for _ in range(random.randint(1, 10)):
                offer(trial, feed, server, feed.invent(), FULL)
            check_for_debris(trial, store_of(dataset))
            if random.random() < 0.5:
                random.choice([server.stop, server.kill])()
                server = Server(trial, dataset)
                trial.counts["restarts on a full disk"] += 1
            feed.check(server)
            disk.restore()
            feed.deliver(server, feed.invent())
        # As a feed does that tries again for hours.
        server.stop()
        server = Server(trial, dataset)
        for _ in range(trial.rounds):
            disk.leave_room(random.randrange(3) * PAGE_BYTES)
            offer(trial, feed, server, feed.invent(may_be_large=False), FULL)
        check_for_debris(trial, store_of(dataset))
        disk.restore()
        server.stop()
    finally:
        server.kill()


def serve_read_only(trial: Trial, disk: SmallDisk, dataset: Path, feed: Feed) -> None:
    disk.make_read_only()
    with Server(trial, dataset) as server:
        require(not offer(trial, feed, server, feed.invent(), READ_ONLY), "a read-only disk takes an update")
        feed.check(server)
        disk.restore()
        feed.deliver(server, feed.invent())
        feed.check(server)


def offer(trial: Trial, feed: Feed, server: Server, update: Update, cause: str) -> bool:
    """Whether the server takes the update. If not, it must name `cause`."""
    reply = update.send(server)
    if reply.status == 200:
        feed.expect_taken(update, reply)
        return True
    require(reply.status >= 500 and cause in reply.json()["message"], f"a refusal does not name the cause: {reply}")
    trial.counts["updates refused"] += 1
    return False


def store_of(dataset: Path) -> Path:
    return dataset.with_name(f"{dataset.name}.traffic")
