"""Plans a morning's deliveries with OR-Tools, prints what each tour costs, and writes the tours as GeoJSON.

The stops are a CSV file with the columns name, lon, lat, parcels, opens and closes. The first is the depot.
The zone and the road works below are in the sample map's Helsinki.
"""

import argparse
import csv
import json
import sys
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

import waymark

VAN: waymark.Preset = {
    "height": 2.6,
    "weight": 3.5,
    "top_speed": 90,
    "duration_factor": 1.2,
    "factors": {"residential": 1.5},
    "snapping": "stop",
    "radiuses": 300,
    "continue_straight": False,
}
OLD_TOWN: waymark.Zone = {
    "area": [(24.9478, 60.1678), (24.9530, 60.1678), (24.9530, 60.1712), (24.9478, 60.1712)],
    "rule": "destination_only",
    "hours": "Mo-Sa 07:00-19:00",
}
ROAD_WORKS = {
    "id": "water-main",
    "area": {
        "type": "Polygon",
        "coordinates": [[(24.9420, 60.1664), (24.9432, 60.1664), (24.9432, 60.1672), (24.9420, 60.1672)]],
    },
    "closed": True,
    "schedule": "07:00-15:00",
}
EUROS_AN_HOUR = 32
EUROS_A_KM = 0.45
EUROS_A_TOLL_KM = 0.2
EUROS_FOR_THE_OLD_TOWN = 8  # A tour pays once.
SECONDS_AT_A_STOP = 300
SECONDS_IN_A_DAY = 86_400


@dataclass
class Stop:
    name: str
    place: tuple[float, float]
    parcels: int
    opens: int  # Seconds since midnight.
    closes: int


Tour = list[tuple[int, int]]  # Each stop's index, and when its delivery starts.


def read_stops(path: Path) -> list[Stop]:
    def seconds(clock: str) -> int:
        parsed = time.fromisoformat(clock)
        return 3600 * parsed.hour + 60 * parsed.minute

    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            Stop(
                row["name"],
                (float(row["lon"]), float(row["lat"])),
                int(row["parcels"]),
                seconds(row["opens"]),
                seconds(row["closes"]),
            )
            for row in csv.DictReader(file)
        ]


def solve(stops: list[Stop], seconds: NDArray[np.int64], vans: int, capacity: int) -> list[Tour]:
    """Tours with little driving. A stop that fits in none is left out."""
    manager = pywrapcp.RoutingIndexManager(len(stops), vans, 0)
    model = pywrapcp.RoutingModel(manager)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(seconds.tolist()))
    parcels = model.RegisterUnaryTransitVector([stop.parcels for stop in stops])
    model.AddDimension(parcels, 0, capacity, True, "load")
    # UNREACHABLE is longer than the day, so no van takes such a leg.
    elapsed = model.RegisterTransitMatrix((seconds + SECONDS_AT_A_STOP).tolist())
    model.AddDimension(elapsed, SECONDS_IN_A_DAY, SECONDS_IN_A_DAY, False, "clock")
    clock = model.GetDimensionOrDie("clock")
    for van in range(vans):
        for index in (model.Start(van), model.End(van)):
            clock.CumulVar(index).SetRange(stops[0].opens, stops[0].closes)
    for node, stop in enumerate(stops[1:], start=1):
        clock.CumulVar(manager.NodeToIndex(node)).SetRange(stop.opens, stop.closes)
        model.AddDisjunction([manager.NodeToIndex(node)], SECONDS_IN_A_DAY)

    search = pywrapcp.DefaultRoutingSearchParameters()
    search.first_solution_strategy = routing_enums_pb2.FirstSolutionStrategy.PARALLEL_CHEAPEST_INSERTION
    search.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    search.solution_limit = 100
    search.time_limit.seconds = 30
    solution = model.SolveWithParameters(search)
    if solution is None:
        sys.exit("The solver found no plan.")

    tours = []
    for van in range(vans):
        indices = [model.Start(van)]
        while not model.IsEnd(indices[-1]):
            indices.append(solution.Value(model.NextVar(indices[-1])))
        if len(indices) > 2:
            tours.append([(manager.IndexToNode(index), solution.Min(clock.CumulVar(index))) for index in indices])
    return tours


def feature(geometry: Any, **properties: object) -> dict[str, object]:
    return {"type": "Feature", "geometry": geometry.__geo_interface__, "properties": properties}


def price(route: waymark.results.Route, seconds_out: float) -> float:
    assert route.breakdown is not None
    distance = EUROS_A_KM * route.distance + EUROS_A_TOLL_KM * route.breakdown.toll_distance
    charge = EUROS_FOR_THE_OLD_TOWN if "old town" in route.breakdown.distance_by_zone else 0
    return EUROS_AN_HOUR * seconds_out / 3600 + distance / 1000 + charge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("stops", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--vans", type=int, default=3)
    parser.add_argument("--capacity", type=int, default=30, help="parcels in a van")
    parser.add_argument("--date", type=date.fromisoformat, default=date.today() + timedelta(days=1))
    arguments = parser.parse_args()

    stops = read_stops(arguments.stops)
    morning = datetime.combine(arguments.date, time()) + timedelta(seconds=stops[0].opens)
    try:
        router = waymark.Router(
            arguments.dataset, presets={"van": VAN}, zones={"old town": OLD_TOWN}, save_traffic=False
        )
        router.update_events([ROAD_WORKS])
        table = router.table([stop.place for stop in stops], profile="van", depart_at=morning)
    except waymark.Error as error:
        lost = ", ".join(stops[index].name for index in error.points)
        sys.exit(f"No road is near: {lost}" if lost else str(error))
    tours = solve(stops, waymark.as_integers(table.durations), arguments.vans, arguments.capacity)

    features = []
    for van, tour in enumerate(tours, start=1):
        places = [stops[node].place for node, _ in tour]
        route = router.route(places, profile="van", depart_at=morning, clock="frozen", breakdown=True)
        assert route is not None and route.breakdown is not None
        leaves = tour[1][1] - route.legs[0].duration
        euros = price(route, tour[-1][1] - leaves)
        features.append(feature(route.geometry, van=van, duration=route.duration, distance=route.distance, euros=euros))
        for node, start in tour[1:-1]:
            at = f"{start // 3600:02}:{start // 60 % 60:02}"
            features.append(feature(table.sources[node], van=van, name=stops[node].name, time=at))
        in_zone = route.breakdown.distance_by_zone.get("old town", 0)
        print(
            f"Van {van}: {len(tour) - 2} stops, {route.distance / 1000:.1f} km ({in_zone / 1000:.1f} in the old town),",
            f"{route.duration / 60:.0f} min driving, {euros:.2f} euros",
        )
    served = {0} | {node for tour in tours for node, _ in tour}
    for node, stop in enumerate(stops):
        if node not in served:
            features.append(feature(table.sources[node], van=None, name=stop.name))
            print(f"Not served: {stop.name}")
    arguments.output.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


if __name__ == "__main__":
    main()
