"""Plans a delivery day with OR-Tools, and writes the vans' tours as GeoJSON.

The stops are a CSV file with the columns name, lon, lat, parcels, opens and closes. The first is the depot.
"""

import argparse
import csv
import json
import sys
from dataclasses import dataclass
from datetime import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

import waymark

VAN: waymark.Vehicle = {"height": 2.6, "weight": 3.5}
SECONDS_AT_A_STOP = 300
SECONDS_IN_A_DAY = 86_400
MOST_METRES_TO_A_ROAD = 300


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("stops", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--vans", type=int, default=3)
    parser.add_argument("--capacity", type=int, default=30, help="parcels in a van")
    arguments = parser.parse_args()

    stops = read_stops(arguments.stops)
    try:
        router = waymark.Router(arguments.dataset)
        table = router.table([stop.place for stop in stops], radiuses=MOST_METRES_TO_A_ROAD, **VAN)
    except waymark.Error as error:
        lost = ", ".join(stops[index].name for index in error.points)
        sys.exit(f"No road is near: {lost}" if lost else str(error))
    tours = solve(stops, waymark.as_integers(table.durations), arguments.vans, arguments.capacity)

    features = []
    for van, tour in enumerate(tours, start=1):
        # A van may turn round at a stop, as the table assumes.
        route = router.route([stops[node].place for node, _ in tour], continue_straight=False, **VAN)
        assert route is not None
        features.append(feature(route.geometry, van=van, duration=route.duration, distance=route.distance))
        for node, start in tour[1:-1]:
            at = f"{start // 3600:02}:{start // 60 % 60:02}"
            features.append(feature(table.sources[node], van=van, name=stops[node].name, time=at))
        print(
            f"Van {van}: {len(tour) - 2} stops, {route.distance / 1000:.1f} km, {route.duration / 60:.0f} min driving"
        )
    served = {0} | {node for tour in tours for node, _ in tour}
    for node, stop in enumerate(stops):
        if node not in served:
            features.append(feature(table.sources[node], van=None, name=stop.name))
            print(f"Not served: {stop.name}")
    arguments.output.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


if __name__ == "__main__":
    main()
