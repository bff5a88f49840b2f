"""Seeded updates of speeds and events, and the check that a server has just those in force that it has acknowledged."""

import contextlib
import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from proofs.answers import PROFILES, ask, choose_questions
from proofs.server import Reply, Server
from proofs.trial import Trial, require

Speeds = dict[tuple[int, int], int]  # By pair of nodes, in km/h.
Events = dict[str, dict[str, Any]]  # By id.

# Rows that name no road make an update large, so that the store has to flush and compact.
MOST_FILLER_ROWS = 60_000
FILLER_NODE = 1 << 50
MOST_EVENTS = 300

# What a store may take: its files, and a few generations of its logs and tables.
MOST_STORE_FILES = 30
MOST_STORE_BYTES = 60_000_000


@dataclass(frozen=True)
class Update:
    method: str
    profiles: list[str]
    speeds: Speeds
    body: str
    events: Events | None = None

    def send(self, server: Server) -> Reply:
        if self.events is not None:
            return server.request(self.method, "/events/v1", self.body)
        return server.request(self.method, f"/traffic/v1/{','.join(self.profiles)}", self.body or None)


def make_update(method: str, profiles: list[str], speeds: Speeds) -> Update:
    return Update(method, profiles, speeds, "".join(f"{start},{end},{kmh}\n" for (start, end), kmh in speeds.items()))


def make_event_update(method: str, events: Events) -> Update:
    return Update(method, [], {}, json.dumps([{"id": name, **event} for name, event in events.items()]), events)


class Feed:
    """Keeps its own account of the traffic. `reference` is a server that stores none, and is told that account."""

    def __init__(self, trial: Trial, dataset: Path, reference: Server) -> None:
        self._trial = trial
        self._reference = reference
        self.questions = choose_questions(trial, dataset, reference)
        routes = [reference.get(question) for question in self.questions if "annotations=nodes" in question]
        legs = [leg for route in routes for leg in route["routes"][0]["legs"]]
        self._pairs = sorted({pair for leg in legs for pair in pairwise(leg["annotation"]["nodes"])})
        self.forget()

    def forget(self) -> None:
        self.version = 0
        self._speeds: dict[str, Speeds] = {profile: {} for profile in PROFILES}
        self._events: Events = {}

    def invent(self, *, may_be_large: bool = True) -> Update:
        random = self._trial.random
        method = random.choices(["PATCH", "PUT", "DELETE"], [12, 5, 1])[0]
        if random.random() < 0.35:
            return make_event_update("PATCH" if method == "PATCH" else "PUT", self._invent_events(may_be_large))
        profiles = random.sample(PROFILES, random.randint(1, len(PROFILES)))
        if method == "DELETE":
            return make_update(method, profiles, {})
        speeds = {pair: random.randint(5, 60) for pair in random.choices(self._pairs, k=20)}
        if random.random() < 0.5:
            speeds[random.choice(self._pairs)] = 0
        filler = random.randrange(MOST_FILLER_ROWS if may_be_large and random.random() < 0.15 else 200)
        return make_update(method, profiles, speeds | {(FILLER_NODE, node): 30 for node in range(1, filler)})

    def _invent_events(self, may_be_large: bool) -> Events:
        random = self._trial.random
        effects: list[dict[str, Any]] = [{"closed": True}, {"speed": 7}, {"speed": 15}, {"limits": {"height": 3.2}}]
        count = MOST_EVENTS if may_be_large and random.random() < 0.15 else 3
        return {
            str(random.randrange(MOST_EVENTS)): {
                "nodes": random.choice(self._pairs),
                "note": "x" * random.randrange(4000),
                **random.choice(effects if count < MOST_EVENTS else effects[1:3]),
            }
            for _ in range(count)
        }

    def count_in(self, update: Update) -> None:
        self.version += 1
        if update.events is not None:
            self._events = (self._events if update.method == "PATCH" else {}) | update.events
        for profile in update.profiles:
            self._speeds[profile] = (self._speeds[profile] if update.method == "PATCH" else {}) | update.speeds

    def deliver(self, server: Server, update: Update) -> None:
        self.expect_taken(update, update.send(server))

    def expect_taken(self, update: Update, reply: Reply) -> None:
        require(reply.status == 200, f"an update is refused: {reply}")
        self.count_in(update)
        require(reply.json()["traffic_version"] == self.version, f"update {self.version} gets another number")
        self._trial.counts["updates acknowledged"] += 1

    def check(self, server: Server) -> None:
        version = version_in(server)
        require(version == self.version, f"traffic version {version} is in force, and not {self.version}")
        for profile, speeds in self._speeds.items():
            reply = make_update("PUT" if speeds else "DELETE", [profile], speeds).send(self._reference)
            require(reply.status == 200, f"the reference server refuses its traffic: {reply}")
        reply = make_event_update("PUT", self._events).send(self._reference)
        require(reply.status == 200, f"the reference server refuses its events: {reply}")
        require(server.get("/events/v1") == self._reference.get("/events/v1"), "the events are others")
        found, expected = counts_in(server), counts_in(self._reference)
        require(found == expected, f"the traffic counts {found}, and not {expected}")
        require(
            ask(server, self.questions) == ask(self._reference, self.questions),
            f"routes do not obey traffic version {version}",
        )


def traffic_in(server: Server) -> Any:
    return server.get(f"/traffic/v1/{','.join(PROFILES)}")


def version_in(server: Server) -> int:
    return int(traffic_in(server)["traffic_version"])


def counts_in(server: Server) -> list[tuple[int, int, int]]:
    return [(each["speeds"], each["closures"], each["unmatched"]) for each in traffic_in(server)["profiles"]]


def reference_server(trial: Trial, dataset: Path) -> Server:
    return Server(trial, dataset, "--traffic-store", trial.folder / "never-made", "--save-traffic=false")


def check_for_debris(trial: Trial, store: Path) -> None:
    sizes = {}
    for file in store.glob("*"):
        with contextlib.suppress(FileNotFoundError):  # A compaction may be running.
            sizes[file.name] = file.stat().st_size
    total = sum(sizes.values())
    require(len(sizes) <= MOST_STORE_FILES and total <= MOST_STORE_BYTES, f"debris piles up in {store}: {sizes}")
    for name, value in [("files", len(sizes)), ("bytes", total)]:
        trial.counts[f"{name} in the store at most"] = max(trial.counts[f"{name} in the store at most"], value)
