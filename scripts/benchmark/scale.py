"""Bytes for each vertex, mapped datasets, and the costs that must not follow the map's size."""

import json
import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from benchmark.engines import Waymark
from benchmark.fleet import BOTH, EVENTS, THREADS, TRAFFIC, TRUCK
from benchmark.report import print_row
from benchmark.service import Service

SAMPLES = 41


def moved(point: str, east: float, north: float) -> str:
    lon, lat = map(float, point.split(","))
    return f"{lon + east:.6f},{lat + north:.6f}"


def square_beside(point: str, gap: float, side: float) -> str:
    corners = [(0, 0), (side, 0), (side, side), (0, side)]
    return ";".join(moved(point, gap + east, gap + north) for east, north in corners)


def median_ms(service: Service, targets: Iterable[str]) -> float:
    return 1000 * statistics.median(service.seconds_for(target, allow_refusal=True) for target in targets)


@dataclass
class ScaleBench:
    name: str
    waymark: Waymark
    points: Sequence[str]

    def run(self, build_peak_mb: float) -> None:
        self.bytes_row("on disk", sum(file.stat().st_size for file in self.waymark.dataset.iterdir()) / 1e6)
        self.bytes_row("at the build's peak", build_peak_mb)
        with self.waymark.serve(THREADS, "--mmap") as service:
            self.routes(service, "mapped")
            self.bytes_row("serving, mapped: private", service.memory_mb("RssAnon"))
            self.tables(service, "mapped")
        with self.waymark.serve(THREADS) as service:
            self.routes(service, "loaded")
            self.bytes_row("serving", service.memory_mb())
            self.snapping(service)
            self.closures(service)
            self.services(service)

    def row(self, measure: str, unit: str, value: float) -> None:
        print_row(self.name, measure, THREADS, unit, value)

    def bytes_row(self, measure: str, megabytes: float) -> None:
        self.row(f"bytes a vertex, {measure}", "B", 1e6 * megabytes / self.vertices)

    @cached_property
    def vertices(self) -> int:
        return int(self.waymark.command("info")["profiles"][0]["vertices"])

    def trips(self, options: str) -> list[str]:
        trips = zip(self.points[::2], self.points[1::2], strict=True)
        return [f"/route/v1/car/{start};{end}?generate_hints=false&{options}" for start, end in trips]

    def routes(self, service: Service, mode: str) -> None:
        self.row(f"{mode}: ready to serve", "ms", 1000 * service.ready_seconds)
        self.row(f"{mode}: the first route", "ms", median_ms(service, self.trips("overview=full")[:1]))
        for overview in ("full", "false"):
            rate = service.requests_per_second(self.trips(f"overview={overview}"))
            self.row(f"{mode}: HTTP routes, `overview={overview}`", "/s", rate)

    def tables(self, service: Service, setting: str, options: str = "") -> None:
        lists = (";".join(self.points[i * 1000 : (i + 1) * 1000]) for i in range(5))
        targets = (f"/table/v1/car/{each}?{BOTH}&{options}" for each in lists)
        self.row(f"{setting}: HTTP table, 1000 x 1000", "ms", median_ms(service, targets))

    def snapping(self, service: Service) -> None:
        places = [tuple(map(float, point.split(","))) for point in self.points[:SAMPLES]]
        kinds: dict[str, Sequence[tuple[float, ...]]] = {
            "on a road": places,
            "at 0,0": [(0, 0)] * SAMPLES,
            "given latitude first": [(lat, lon) for lon, lat in places],
            "on the far side of the Earth": [(lon - math.copysign(180, lon), -lat) for lon, lat in places],
        }
        for kind, points in kinds.items():
            targets = (f"/nearest/v1/car/{lon},{lat}" for lon, lat in points)
            self.row(f"nearest road to a point {kind}", "ms", median_ms(service, targets))
        self.tables(service, "loaded")

    def closures(self, service: Service) -> None:
        rows = self.waymark.benchmarks("--closures", "1").splitlines()

        def close_in_tens() -> float:
            tens = ("\n".join(rows[i : i + 10]) for i in range(0, len(rows), 10))
            return 1000 * statistics.median(service.seconds_for(TRAFFIC, "PATCH", ten) for ten in tens)

        self.row("the first closure, which customizes all", "ms", 1000 * service.seconds_for(TRAFFIC, "PUT", rows[-1]))
        self.row("ten closures", "ms", close_in_tens())
        rate = service.requests_per_second(self.trips("overview=full"))
        self.row("with closures: HTTP routes, `overview=full`", "/s", rate)
        self.bytes_row("serving with closures", service.memory_mb())
        self.tables(service, "with closures")

        feed = self.waymark.benchmarks("--speeds", "1")
        self.row("speeds on 5% of the roads", "ms", 1000 * service.seconds_for(TRAFFIC, "PUT", feed))
        events = [json.dumps({"nodes": row.split(",")[:2], "closed": True}) for row in rows[:SAMPLES]]
        times = [service.seconds_for(f"{EVENTS}/{i}", "PUT", event) for i, event in enumerate(events)]
        self.row("one event on top of them", "ms", 1000 * statistics.median(times))
        service.seconds_for(EVENTS, "PUT", "[]")
        self.row("ten closures on top of them", "ms", close_in_tens())

        timed = f"{self.trips('')[0]}depart_at=2030-01-08T08:10Z"
        times = []
        for row in rows[:7]:
            service.seconds_for(TRAFFIC, "PATCH", f"{row.rpartition(',')[0]},10")
            times.append(service.seconds_for(timed))
        self.row("the first route with a time after an update", "ms", 1000 * statistics.median(times))

        areas = (square_beside(point, 0.002, 0.003) for point in self.points[-SAMPLES:])
        targets = (f"{trip}avoid={area}" for trip, area in zip(self.trips(""), areas, strict=False))
        self.row("the first route with a new small area", "ms", median_ms(service, targets))
        middle = self.points[0]
        inside = (moved(middle, i / 4000, i / 8000) for i in range(SAMPLES))
        targets = (f"/nearest/v1/car/{point}?avoid={square_beside(middle, -0.06, 0.12)}" for point in inside)
        self.row("nearest road to a point in a large area", "ms", median_ms(service, targets))

        self.row("the first route of a truck", "ms", median_ms(service, self.trips(TRUCK)[:1]))
        self.tables(service, "a truck in that traffic", TRUCK)
        self.row("memory with the traffic and the truck", "MB", service.memory_mb())
        service.seconds_for(TRAFFIC, "DELETE")

    def services(self, service: Service) -> None:
        """Each on a few kilometres of road, which takes as long on any map."""
        starts = self.points[:SAMPLES]

        def near(start: str, count: int, step: float) -> str:
            return ";".join(moved(start, i * step, i * step / 2) for i in range(count))

        def tile(start: str, zoom: int) -> str:
            lon, lat = map(float, start.split(","))
            x, y = (lon + 180) / 360, (1 - math.asinh(math.tan(math.radians(lat))) / math.pi) / 2
            return f"/tile/v1/car/tile({int(x * 2**zoom)},{int(y * 2**zoom)},{zoom}).mvt"

        short = [f"/route/v1/car/{near(start, 2, 0.02)}?" for start in starts]
        for measure, targets in {
            "route with steps and annotations": [f"{trip}steps=true&annotations=true" for trip in short],
            "route with alternatives": [f"{trip}alternatives=true" for trip in short],
            "route by ALT": [f"{trip}algorithm=alt" for trip in short],
            "route with a running clock": [f"{trip}depart_at=2030-01-08T08:10Z" for trip in short],
            "match of 20 points": [f"/match/v1/car/{near(start, 20, 0.0003)}" for start in starts],
            "trip of 10 stops": [f"/trip/v1/car/{near(start, 10, 0.002)}" for start in starts],
            "isochrone of 5 minutes": [f"/isochrone/v1/car/{start}?seconds=300" for start in starts],
            "the same in reverse": [f"/isochrone/v1/car/{start}?seconds=300&reverse=true" for start in starts],
            "tile at zoom 14": [tile(start, 14) for start in starts],
            "tile at zoom 8": [tile(start, 8) for start in starts],
        }.items():
            self.row(f"{measure}, the first", "ms", median_ms(service, targets[:1]))
            self.row(f"{measure}, later", "ms", median_ms(service, targets[1:]))
