"""Steps, alternatives, map matching, trips and isochrones, beside OSRM's."""

import itertools
import math
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from benchmark.report import print_row
from benchmark.service import Service

METRES_PER_DEGREE = 111_195
NOISE_M = 8
SPACING_M = 80
TRIPS = 300
TRACES = 60

Pieces = dict[tuple[int, int], float]


@dataclass
class Trace:
    places: list[str]
    truth: Pieces


def pieces_of(routes: Sequence[Any]) -> Pieces:
    """Metres for each directed pair of nodes."""
    pieces: Pieces = {}
    for leg in (leg for route in routes for leg in route["legs"]):
        pairs = itertools.pairwise(map(int, leg["annotation"]["nodes"]))
        for pair, metres in zip(pairs, leg["annotation"]["distance"], strict=False):
            pieces[pair] = pieces.get(pair, 0) + metres
    return pieces


def overlap(truth: Pieces, matched: Pieces) -> float:
    """Shared metres over all metres, so that both missed and added roads count."""
    shared = sum(min(metres, matched.get(pair, 0)) for pair, metres in truth.items())
    return shared / (sum(truth.values()) + sum(matched.values()) - shared)


def trip_minutes(trip: Any, durations: Sequence[Sequence[float | None]]) -> float:
    """0 if there is none."""
    stops = trip.get("waypoints", [])
    order = sorted(range(len(stops)), key=[stop["waypoint_index"] for stop in stops].__getitem__)
    return sum(durations[a][b] or 0 for a, b in itertools.pairwise(order + order[:1])) / 60


def record(route: Any, noise: random.Random) -> Trace:
    places = []
    ahead = 0.0
    lines = itertools.pairwise(route["geometry"]["coordinates"])
    for (start, end), metres in zip(lines, route["legs"][0]["annotation"]["distance"], strict=True):
        while ahead < metres:
            places.append([a + (b - a) * ahead / metres for a, b in zip(start, end, strict=True)])
            ahead += SPACING_M
        ahead -= metres
    places.append(route["geometry"]["coordinates"][-1])
    spread = NOISE_M / METRES_PER_DEGREE
    texts = [
        f"{noise.gauss(lon, spread / math.cos(math.radians(lat))):.6f},{noise.gauss(lat, spread):.6f}"
        for lon, lat in places
    ]
    return Trace(texts, pieces_of([route]))


@dataclass
class GuidanceBench:
    name: str
    points: Sequence[str]
    ours: Service
    theirs: Service | None

    def run(self) -> None:
        self.steps()
        self.alternatives()
        self.matching()
        self.trips()
        self.isochrones()

    def routes(self, service: Service, options: str, count: int = TRIPS) -> list[Any]:
        pairs = zip(self.points[: 2 * count : 2], self.points[1::2], strict=False)
        return [service.get(f"/route/v1/car/{start};{end}?{options}").get("routes", []) for start, end in pairs]

    def row(self, measure: str, unit: str, figures: Sequence[float]) -> None:
        print_row(self.name, measure, None, unit, *figures)

    def services(self) -> list[Service]:
        return [self.ours, self.theirs] if self.theirs else [self.ours]

    def steps(self) -> None:
        replies = [self.routes(service, "steps=true&overview=false") for service in self.services()]
        answered = [routes for routes in zip(*replies, strict=True) if all(routes)]
        counts = [
            statistics.mean(len(routes[0]["legs"][0]["steps"]) for routes in own) for own in zip(*answered, strict=True)
        ]
        self.row("steps in a route", "steps", counts)

    def alternatives(self) -> None:
        shares = [
            100 * statistics.mean(len(routes) > 1 for routes in self.routes(service, "alternatives=3&overview=false"))
            for service in self.services()
        ]
        self.row("routes with an alternative", "%", shares)

    def matching(self) -> None:
        noise = random.Random(1)
        found = self.routes(self.ours, "overview=full&geometries=geojson&annotations=nodes,distance", TRACES)
        traces = [record(routes[0], noise) for routes in found if routes and routes[0]["distance"] > 5 * SPACING_M]
        overlaps, times = [], []
        for service in self.services():
            targets = [
                f"/match/v1/car/{';'.join(t.places)}?generate_hints=false"
                f"&radiuses={';'.join([str(NOISE_M)] * len(t.places))}"
                for t in traces
            ]
            matched = [
                pieces_of(service.get(f"{target}&annotations=nodes,distance").get("matchings", []))
                for target in targets
            ]
            overlaps.append(100 * statistics.mean(overlap(t.truth, m) for t, m in zip(traces, matched, strict=True)))
            seconds = min(sum(service.seconds_for(target, allow_refusal=True) for target in targets) for _ in range(3))
            times.append(1e6 * seconds / sum(len(trace.places) for trace in traces))
        self.row("matched overlap", "%", overlaps)
        self.row("matching, for each point", "us", times)

    def trips(self) -> None:
        for size, repeats in ((12, 20), (100, 10), (1000, 2)):
            lengths: list[list[float]] = [[] for _ in self.services()]
            times: list[list[float]] = [[] for _ in self.services()]
            for i in range(repeats):
                places = ";".join(self.points[i * size : (i + 1) * size])
                durations = self.ours.get(f"/table/v1/car/{places}?skip_waypoints=true")["durations"]
                for service, own_lengths, own_times in zip(self.services(), lengths, times, strict=True):
                    start = time.monotonic()
                    trip = service.get(f"/trip/v1/car/{places}?overview=false")
                    own_times.append(1000 * (time.monotonic() - start))
                    own_lengths.append(trip_minutes(trip, durations))
            solved = [pair for pair in zip(*lengths, strict=True) if all(pair)]
            if solved:
                self.row(
                    f"trip of {size} stops, on our durations",
                    "min",
                    [statistics.mean(own) for own in zip(*solved, strict=True)],
                )
                self.row("the time to find it", "ms", [statistics.median(own) for own in times])

    def isochrones(self) -> None:
        times = [1000 * self.ours.seconds_for(f"/isochrone/v1/car/{point}?seconds=1800") for point in self.points[:21]]
        self.row("isochrone of 30 minutes, median", "ms", [statistics.median(times)])
        self.row("the slowest of 21", "ms", [max(times)])
