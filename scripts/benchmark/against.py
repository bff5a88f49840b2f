"""Two builds of waymark, measured by turns."""

import contextlib
import json
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from benchmark.engines import Waymark, is_dimacs
from benchmark.guidance import trip_minutes
from benchmark.measures import BOTH, name_of
from benchmark.report import is_more_better, print_row
from benchmark.service import Service

ROUNDS = 5
THREADS = 2
TRIPS = 10
LEAST_LOSS = 1.03

Side = TypeVar("Side")


def is_loss(ours: Sequence[float], theirs: Sequence[float]) -> bool:
    """Less is better. By chance alone, each of five figures is above each of five others once in 252 times."""
    return min(ours) > max(theirs) and statistics.median(ours) > LEAST_LOSS * statistics.median(theirs)


def mean_us(waymark: Waymark, algorithm: str, queries: int) -> float:
    return float(
        waymark.command("compare", "--algorithms", algorithm, "--queries", queries)["algorithms"][0]["mean_us"]
    )


def customization_ms(waymark: Waymark) -> float:
    report = waymark.benchmarks("--benchmark_filter=customization/cores:1", "--benchmark_format=json")
    return float(json.loads(report)["benchmarks"][0]["real_time"])


@dataclass
class Duel:
    source: Path
    ours: Waymark
    theirs: Waymark

    def losses(self) -> Iterator[str]:
        """Prints every measure, and yields those in which ours is worse beyond the noise."""
        builds = self.ours, self.theirs
        yield from self.compare("map to dataset", "s", builds, lambda side: side.build(self.source, THREADS).seconds)
        yield from self.compare("CH query", "us", builds, lambda side: mean_us(side, "ch", 20_000))
        yield from self.compare("ALT query", "us", builds, lambda side: mean_us(side, "alt", 1000))
        yield from self.compare("ALT on two threads", "us", builds, lambda side: mean_us(side, "parallel_alt", 1000))
        yield from self.compare("customization, one thread", "ms", builds, customization_ms)
        if is_dimacs(self.source):
            return
        with contextlib.ExitStack() as stack:
            yield from self.http_losses([stack.enter_context(side.serve(THREADS)) for side in builds])

    def http_losses(self, services: Sequence[Service]) -> Iterator[str]:
        trips = zip(self.points[::2], self.points[1::2], strict=True)
        routes = [f"/route/v1/car/{start};{end}?overview=false&generate_hints=false" for start, end in trips]
        yield from self.compare(
            "HTTP routes", "/s", services, lambda side: side.requests_per_second(routes, quick=True)
        )
        for measure, targets in {
            "HTTP table, 100 x 100": self.targets("table", 100, 41, BOTH),
            "HTTP table, 1000 x 1000": self.targets("table", 1000, 5, BOTH),
            "isochrone of 30 minutes": self.targets("isochrone", 1, 21, "?seconds=1800"),
            "trip of 1,000 stops": self.targets("trip", 1000, 3, "?overview=false"),
        }.items():
            yield from self.compare(measure, "ms", services, median_ms_of(targets))

        lengths = [0.0, 0.0]
        for target in self.targets("trip", 1000, TRIPS, ""):
            durations = services[0].get(f"{target.replace('/trip/', '/table/')}?skip_waypoints=true")["durations"]
            for side, service in enumerate(services):
                lengths[side] += trip_minutes(service.get(f"{target}?overview=false"), durations) / TRIPS
        print_row(name_of(self.source), "its mean length, on our durations", None, "min", *lengths)

    @cached_property
    def points(self) -> list[str]:
        return self.ours.benchmarks("--points").split()

    def targets(self, service: str, size: int, count: int, options: str) -> list[str]:
        return [f"/{service}/v1/car/{';'.join(self.points[i * size : (i + 1) * size])}{options}" for i in range(count)]

    def compare(self, measure: str, unit: str, sides: Sequence[Side], run: Callable[[Side], float]) -> Iterator[str]:
        figures: tuple[list[float], list[float]] = [], []
        for turn in range(ROUNDS):
            for side in (0, 1) if turn % 2 == 0 else (1, 0):  # Neither always finds the caches warm.
                figures[side].append(run(sides[side]))
        name = name_of(self.source)
        print_row(name, measure, None, unit, statistics.median(figures[0]), statistics.median(figures[1]))
        if is_loss(*reversed(figures) if is_more_better(unit) else figures):
            yield f"{name}: {measure}"


def median_ms_of(targets: Sequence[str]) -> Callable[[Service], float]:
    return lambda service: 1000 * statistics.median(map(service.seconds_for, targets))
