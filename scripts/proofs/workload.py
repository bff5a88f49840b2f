"""A mix of requests, the states that a server goes through, and the right answer to each request in each state."""

import hashlib
import json
import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from proofs.answers import PROFILES, edition_options
from proofs.server import Reply, Server
from proofs.trial import Trial, require

Point = tuple[float, float]

STREAMING = ("--max-buffered-cells", "2500")  # So that tables of over 50 stops are streamed.
TRAFFIC_URL = f"/traffic/v1/{','.join(PROFILES)}"
VEHICLES = ("height=4.2&weight=30", "length=9&hazmat=true", "exclude=tunnel,toll")


@dataclass(frozen=True)
class Question:
    kind: str
    target: str
    body: str | None = None

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"


class State(NamedTuple):
    dataset: int
    traffic: int


class Workload:
    """Two datasets, three sets of traffic, and what a fresh server without a route cache answers in each pairing.

    `shares` says which kinds of question are asked, and how often. `self.link` points at the dataset to serve.
    """

    def __init__(self, trial: Trial, shares: dict[str, float]) -> None:
        self._trial = trial
        self._shares = shares
        self._datasets = [
            trial.build(trial.folder / f"map-{i}", *options) for i, options in enumerate(edition_options(trial))
        ]
        self.link = trial.folder / "current"
        self.publish(0)
        self._box = json.loads(trial.run("info", self.link, "--json"))["profiles"][0]["example_trip"]
        with Server(trial, self.link) as server:
            drives = self._find_drives(server)
        self.traffic = ["from,to,speed\n", self._invent_traffic(drives), self._invent_traffic(drives)]
        self._answers = self._learn_answers([each for each in self._invent_questions(drives) if each.kind in shares])
        self._by_kind = {kind: [each for each in self._answers if each.kind == kind] for kind in shares}
        for kind, questions in self._by_kind.items():
            require(questions, f"no question of the kind '{kind}' has an answer on this map")
        by_state = {tuple(answers[state] for answers in self._answers.values()) for state in self.states()}
        require(len(by_state) == len(self.states()), "two states cannot be told apart")

    def states(self) -> list[State]:
        return [State(dataset, rows) for dataset in range(len(self._datasets)) for rows in range(len(self.traffic))]

    def publish(self, dataset: int) -> None:
        fresh = self.link.with_suffix(".new")
        fresh.symlink_to(self._datasets[dataset])
        fresh.replace(self.link)

    def pick(self) -> Question:
        random = self._trial.random
        return random.choice(self._by_kind[random.choices(list(self._shares), list(self._shares.values()))[0]])

    def states_that_answer(self, question: Question, reply: Reply) -> set[State]:
        given = digest(reply)
        return {state for state, answer in self._answers[question].items() if answer == given}

    def _learn_answers(self, questions: list[Question]) -> dict[Question, dict[State, bytes]]:
        """Leaves out the questions that fail in any state, as when a closure cuts a stop off."""
        answers: dict[Question, dict[State, bytes]] = defaultdict(dict)
        for state in self.states():
            options = ("--route-cache", "0", "--save-traffic=false", *STREAMING)
            with Server(self._trial, self._datasets[state.dataset], *options) as server:
                reply = server.request("PUT", TRAFFIC_URL, self.traffic[state.traffic])
                require(reply.status == 200, f"the reference server refuses its traffic: {reply}")
                for question in dict.fromkeys(questions):
                    reply = server.request(question.method, question.target, question.body)
                    require(reply.status in (200, 400), f"{question.target[:200]} gets {reply}")
                    if reply.status == 200:
                        answers[question][state] = digest(reply)
        return {question: found for question, found in answers.items() if len(found) == len(self.states())}

    def _points(self, count: int) -> list[Point]:
        (lon_a, lat_a), (lon_b, lat_b) = self._box
        uniform = self._trial.random.uniform
        return [(round(uniform(lon_a, lon_b), 6), round(uniform(lat_a, lat_b), 6)) for _ in range(count)]

    def _find_drives(self, server: Server) -> list["Drive"]:
        drives = []
        for _ in range(40):
            ends = self._points(2)
            reply = server.request("GET", url("route", ends, "overview=full&geometries=geojson&annotations=nodes"))
            if reply.status == 200:
                route = reply.json()["routes"][0]
                drives.append(Drive(ends, route["geometry"]["coordinates"], route["legs"][0]["annotation"]["nodes"]))
        require(len(drives) >= 10, "too few random stops are joined on this map")
        return drives

    def _invent_traffic(self, drives: list["Drive"]) -> str:
        """Slows a third of the roads that the drives take, and closes two."""
        random = self._trial.random
        pairs = sorted({pair for drive in drives for pair in pairwise(drive.nodes)})
        speeds = {pair: random.randint(5, 30) for pair in random.sample(pairs, len(pairs) // 3)}
        speeds |= dict.fromkeys(random.sample(pairs, 2), 0)
        return "".join(f"{start},{end},{kmh}\n" for (start, end), kmh in speeds.items())

    def _invent_questions(self, drives: list["Drive"]) -> list[Question]:
        questions = []
        for i, drive in enumerate(drives):
            ends, profile = drive.ends, PROFILES[i % len(PROFILES)]
            algorithm = ("alt", "astar", "bidijkstra", "dijkstra")[i % 4]
            questions += [
                Question("small routes", url("route", ends)),
                Question("posted routes", f"/route/v1/{profile}", json.dumps({"coordinates": ends})),
                Question("routes with steps", url("route", ends, "steps=true&alternatives=true", profile)),
                Question("routes by other algorithms", url("route", ends, f"algorithm={algorithm}")),
                Question("routes for other vehicles", url("route", ends, VEHICLES[i % len(VEHICLES)], profile)),
                Question("nearest", url("nearest", ends[:1], "number=3", profile)),
            ]
        for drive in drives[:6]:
            questions += [
                Question("small tables", url("table", self._points(10), "annotations=duration,distance")),
                Question("posted tables", "/table/v1/truck", json.dumps({"coordinates": self._points(10)})),
                Question("streamed tables", url("table", self._points(80))),
                Question("matches", url("match", drive.line[:120:3])),
                Question("trips", url("trip", self._trial.random.choices(drive.line, k=6))),
                Question("isochrones", url("isochrone", drive.ends[:1], "seconds=60,120")),
                Question("tiles", tile_url(drive.line[0], 15)),
            ]
        huge = url("table", self._points(700), "annotations=duration,distance")  # More than the sockets buffer.
        return [*questions, Question("huge tables", huge), Question("health checks", "/health")]


class Drive(NamedTuple):
    ends: list[Point]
    line: list[Point]
    nodes: list[int]


def url(service: str, points: list[Point], options: str = "", profile: str = "car") -> str:
    coordinates = ";".join(f"{lon:.6f},{lat:.6f}" for lon, lat in points)
    return f"/{service}/v1/{profile}/{coordinates}?{options}".removesuffix("?")


def tile_url(point: Point, zoom: int) -> str:
    x = (point[0] + 180) / 360
    y = (1 - math.asinh(math.tan(math.radians(point[1]))) / math.pi) / 2
    return f"/tile/v1/car/tile({int(x * 2**zoom)},{int(y * 2**zoom)},{zoom}).mvt"


def digest(reply: Reply) -> bytes:
    return hashlib.sha256(reply.body).digest()
