"""Vehicles and live traffic, over HTTP and on two threads."""

import json
import random
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmark.engines import BuildCost, Osrm, Waymark
from benchmark.report import print_row
from benchmark.service import Service
from benchmark.valhalla import Valhalla

THREADS = 2
TRAFFIC = "/traffic/v1/car"
EVENTS = "/events/v1"
BOTH = "annotations=duration,distance&generate_hints=false"
TRUCK = "height=3.9&weight=18"
VEHICLES = [
    TRUCK,
    "height=3.1&weight=7&exclude=toll",
    "width=2.55&weight=40&exclude=motorway,tunnel",
    "exclude=toll,unpaved",
    "height=4.5&hazmat=true",
]


@dataclass
class FleetBench:
    name: str
    waymark: Waymark
    points: Sequence[str]

    def row(self, measure: str, unit: str, ours: float, theirs: float | None = None) -> None:
        print_row(self.name, measure, THREADS, unit, ours, theirs)

    def routes(self, options: str) -> list[str]:
        trips = zip(self.points[::2], self.points[1::2], strict=True)
        return [f"/route/v1/car/{start};{end}?generate_hints=false&{options}" for start, end in trips]

    def table_ms(self, service: Service, profile: str, size: int, options: str) -> float:
        lists = (";".join(self.points[i * size : (i + 1) * size]) for i in range(11))
        return 1000 * statistics.median(
            service.seconds_for(f"/table/v1/{profile}/{each}?{BOTH}&{options}") for each in lists
        )

    def updates(self, osrm: Osrm | None) -> None:
        feeds = [self.waymark.benchmarks("--speeds", str(seed)) for seed in range(7)]
        closures = self.waymark.benchmarks("--closures", "1").splitlines()
        with self.waymark.serve(THREADS) as service:
            times = [1000 * service.seconds_for(TRAFFIC, "PUT", feed) for feed in feeds]
            self.row(f"speeds on 5% of the roads ({len(feeds[0].splitlines()):,} rows), the first time", "ms", times[0])
            tens = ("\n".join(closures[i : i + 10]) for i in range(0, len(closures), 10))
            closing = [1000 * service.seconds_for(TRAFFIC, "PATCH", ten) for ten in tens]
            service.seconds_for(TRAFFIC, "DELETE")
        self.row(
            "the same, later",
            "ms",
            statistics.median(times[1:]),
            osrm.customize_ms(feeds[0], THREADS) if osrm else None,
        )
        self.row("ten closures on top of them", "ms", statistics.median(closing))

    def events(self) -> None:
        """The rival is the same roads' rows in the feed."""
        rows = [row.split(",") for row in self.waymark.benchmarks("--speeds", "1").splitlines()]
        rows = rows[:: max(1, len(rows) // 10_000)][:10_000]
        events = [{"id": str(i), "nodes": row[:2], "speed": float(row[2])} for i, row in enumerate(rows)]
        closures = self.waymark.benchmarks("--closures", "1").splitlines()
        routes = self.routes("overview=full")
        with self.waymark.serve(THREADS) as service:
            service.seconds_for(TRAFFIC, "PUT", "\n".join(map(",".join, rows)))
            with_rows = service.requests_per_second(routes)
            tens = ("\n".join(closures[i : i + 10]) for i in range(0, len(closures), 10))
            ten_rows = statistics.median(service.seconds_for(TRAFFIC, "PATCH", ten) for ten in tens)
            service.seconds_for(TRAFFIC, "DELETE")
            self.row(f"{len(events):,} events", "ms", 1000 * service.seconds_for(EVENTS, "PUT", json.dumps(events)))
            self.row("HTTP routes with them", "/s", service.requests_per_second(routes), with_rows)
            more = (json.dumps({"nodes": row.split(",")[:2], "closed": True}) for row in closures)
            one = statistics.median(
                service.seconds_for(f"{EVENTS}/more{i}", "PUT", each) for i, each in enumerate(more)
            )
            self.row("one more closure, against ten in the feed", "ms", 1000 * one, 1000 * ten_rows)
            service.seconds_for(EVENTS, "PUT", "[]")

    def pairs(self) -> None:
        count = 1_000_000
        choice = random.Random(1).choice
        with tempfile.TemporaryDirectory() as folder:
            with Path(folder, "pairs.csv").open("w") as file:
                file.write("from_lon,from_lat,to_lon,to_lat\n")
                file.writelines(f"{choice(self.points)},{choice(self.points)}\n" for _ in range(count))
            files = ("--pairs", Path(folder, "pairs.csv"), "-o", Path(folder, "routes.csv"))
            cost = BuildCost().add_step(self.waymark.program, "route", self.waymark.dataset, *files)
        self.row(f"`route --pairs`, {count:,} pairs", "s", cost.seconds)

    def vehicles(self) -> None:
        with self.waymark.serve(THREADS) as service:
            idle = service.memory_mb()
            times = [1000 * service.seconds_for(self.routes(vehicle)[0]) for vehicle in VEHICLES]
            self.row("first request for the first vehicle", "ms", times[0])
            self.row("for each further one, at most", "ms", max(times[1:]))
            self.row(f"memory for those {len(VEHICLES)}", "MB", service.memory_mb() - idle)

    def queries(self) -> None:
        """The rival is the plain hierarchy."""
        with self.waymark.serve(THREADS) as service:
            plain = self.query_figures(service, "")
            figures = {"a truck's size": self.query_figures(service, TRUCK)}
            service.seconds_for(TRAFFIC, "PUT", self.waymark.benchmarks("--speeds", "1"))
            figures["traffic"] = self.query_figures(service, "")
            service.seconds_for(TRAFFIC, "DELETE")
        for setting, ours in figures.items():
            for (measure, unit), value in ours.items():
                self.row(f"{measure}, with {setting}", unit, value, plain[measure, unit])

    def query_figures(self, service: Service, options: str) -> dict[tuple[str, str], float]:
        service.seconds_for(self.routes(options)[0])
        return {
            ("HTTP routes, `overview=full`", "/s"): service.requests_per_second(
                self.routes(f"overview=full&{options}")
            ),
            ("HTTP table, 1000 x 1000", "ms"): self.table_ms(service, "car", 1000, options),
        }

    def truck_table(self, source: Path, valhalla: Valhalla) -> None:
        """Leaves a dataset of the truck alone."""
        self.waymark.build(source, THREADS, "truck")
        self.points = self.waymark.benchmarks("--points").split()
        with self.waymark.serve(THREADS) as service:
            first = 1000 * service.seconds_for(f"/table/v1/truck/{';'.join(self.points[:100])}?{BOTH}&{TRUCK}")
            later = self.table_ms(service, "truck", 100, TRUCK)
        theirs = valhalla.truck_table_ms(source, self.points[:100])
        self.row("truck table, 100 x 100", "ms", later, theirs)
        self.row("the same, as the server's first request", "ms", first, theirs)
