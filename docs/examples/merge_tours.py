"""Plans tours through more stops than a matrix could hold, with Clarke and Wright's savings and a cost oracle.

The stops are random places around the dataset's example trip, whose start is the depot.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import waymark

NEIGHBOURS = 20
DEPOT = 0


def merge_tours(oracle: waymark.CostOracle, most_stops: int) -> list[list[int]]:
    """Each stop starts as a tour of its own. Two tours are joined, end to start, where that saves the most."""
    stops = np.arange(len(oracle))
    from_depot, _ = oracle.costs(DEPOT, stops)
    to_depot, _ = oracle.costs(stops, DEPOT)
    is_served = np.isfinite(from_depot + to_depot) & (stops != DEPOT)

    near = oracle.nearest(NEIGHBOURS)
    ends, places = np.nonzero((near.stops >= 0) & is_served[:, None] & is_served[near.stops])
    starts = near.stops[ends, places]
    savings = to_depot[ends] + from_depot[starts] - near.durations[ends, places]

    by_start = {stop: [stop] for stop in stops[is_served].tolist()}
    by_end = dict(by_start)
    order = np.argsort(-savings)[: np.count_nonzero(savings > 0)]
    for end, start in zip(ends[order].tolist(), starts[order].tolist(), strict=True):
        first, second = by_end.get(end), by_start.get(start)
        if first and second and first is not second and len(first) + len(second) <= most_stops:
            del by_end[end], by_start[start]
            first += second
            by_end[first[-1]] = first
    return list(by_start.values())


def random_stops(router: waymark.Router, count: int) -> NDArray[np.float64]:
    """The depot, and then so many places beside roads."""
    random = np.random.default_rng(1)
    depot, far = np.array(router.info().profiles[0].example_trip)
    anywhere = random.normal((depot + far) / 2, np.abs(far - depot).max() / 4, (count, 2))
    snapped = router.table(anywhere, sources=[0], radiuses=np.inf).destinations
    on_roads = random.choice(snapped.locations[snapped.distances < 100], count)
    return np.vstack([depot, random.normal(on_roads, 1e-4)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--stops", type=int, default=100_000)
    parser.add_argument("--capacity", type=int, default=150, help="stops in a tour")
    arguments = parser.parse_args()

    router = waymark.Router(arguments.dataset)
    oracle = router.cost_oracle(random_stops(router, arguments.stops))

    tours = merge_tours(oracle, arguments.capacity)
    visits = np.concatenate([[DEPOT], *(np.append(tour, DEPOT) for tour in tours)])
    seconds, metres = oracle.costs(visits[:-1], visits[1:])
    served = sum(map(len, tours))
    print(f"{len(tours)} tours serve {served} stops: {metres.sum() / 1000:.0f} km, {seconds.sum() / 3600:.1f} h")


if __name__ == "__main__":
    main()
