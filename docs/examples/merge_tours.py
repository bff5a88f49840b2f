"""Plans tours through more stops than a matrix could hold, with Clarke and Wright's savings and a cost oracle.

The stops are random places around the dataset's example trip, whose start is the depot.
"""

import argparse
from pathlib import Path

import numpy as np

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--stops", type=int, default=100_000)
    parser.add_argument("--capacity", type=int, default=150, help="stops in a tour")
    arguments = parser.parse_args()

    router = waymark.Router(arguments.dataset)
    depot, far = np.array(router.info().profiles[0].example_trip)
    places = np.random.default_rng(1).normal((depot + far) / 2, np.abs(far - depot).max() / 4, (arguments.stops, 2))
    oracle = router.cost_oracle(np.vstack([depot, places]), radiuses=np.inf)

    tours = merge_tours(oracle, arguments.capacity)
    visits = np.concatenate([[DEPOT], *(np.append(tour, DEPOT) for tour in tours)])
    seconds, metres = oracle.costs(visits[:-1], visits[1:])
    served = sum(map(len, tours))
    print(f"{len(tours)} tours serve {served} stops: {metres.sum() / 1000:.0f} km, {seconds.sum() / 3600:.1f} h")


if __name__ == "__main__":
    main()
