"""Hurried routes, and the searches that outlast a call, against Dijkstra's routes."""

import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sample import BLOCK, DEPOT, EAST, SHOP, STATION, WEST, random_places, write_islands

import waymark
from waymark import Router

SOUTH = (24.94, 60.0)  # Over 10 km from the map.


def test_epsilon_bounds_the_weight(router: Router) -> None:
    origins, destinations = random_places(30), random_places(30, seed=2)
    best = router.route_many(origins, destinations, algorithm="dijkstra")
    for algorithm in ("hpa", "parallel_alt"):
        routes = router.route_many(origins, destinations, algorithm=algorithm)
        assert [(each.weight, each.exact) for each in routes] == [(each.weight, True) for each in best]
    hurried = router.route_many(origins, destinations, algorithm="astar", epsilon=5)
    assert 1 < max(ours.weight / least.weight for ours, least in zip(hurried, best, strict=True)) <= 5
    route = router.route([DEPOT, SHOP], algorithm="alt", epsilon=1.5)
    assert (route.epsilon, route.exact) == (1.5, False)
    with pytest.raises(waymark.Error, match="epsilon"):
        router.route([DEPOT, SHOP], algorithm="ch", epsilon=2)

    astar, ch = router.compare(algorithms="astar,ch", queries=30, epsilon=5).algorithms
    assert 1 < astar.mean_ratio < astar.worst_ratio < astar.epsilon == 5 and astar.mismatches == 0
    assert ch.mean_ratio == ch.worst_ratio == ch.epsilon == 1


def test_a_search_in_slices_outlives_its_router(router: Router, dataset: Path) -> None:
    options = {"algorithm": "dijkstra", "avoid": BLOCK, "steps": True, "waypoints": [0, 2]}
    search = Router(dataset).start_route([DEPOT, SHOP, STATION], **options)
    assert not search.advance(10) and search.stats.settled == 10
    with pytest.raises(waymark.Error, match="not over"):
        _ = search.route
    for vertices in (None, -1, 0.5):
        with pytest.raises(waymark.Error, match="vertices: expected an integer"):
            search.advance(vertices)
    while not search.advance(100):
        pass
    assert search.route == router.route([DEPOT, SHOP, STATION], **options)


def test_a_replanner_follows_the_traffic(dataset: Path) -> None:
    router = Router(dataset, save_traffic=False)
    replanner = router.replanner(SHOP, annotations=True)
    before = replanner.route_from(DEPOT)
    assert before.weight == router.route([DEPOT, SHOP], algorithm="dijkstra").weight
    pieces = before.legs[0].pieces
    router.update_traffic([{"way": pieces[len(pieces) // 2].way, "speed": "closed"}])
    assert (
        before.weight < replanner.route_from(DEPOT).weight == router.route([DEPOT, SHOP], algorithm="dijkstra").weight
    )
    replanner.forget_route()
    assert replanner.route_from(STATION).weight == router.route([STATION, SHOP], algorithm="dijkstra").weight


def test_a_flow_field_serves_threads_and_outlives_its_router(router: Router, dataset: Path) -> None:
    field = Router(dataset).flow_field(SHOP, profile="truck", annotations=True)
    places = random_places(20)
    with ThreadPoolExecutor(4) as pool:
        answers = list(zip(places, pool.map(field.at, places), pool.map(field.route_from, places), strict=True))
    for place, flow, route in answers:
        best = router.route([place, SHOP], profile="truck", algorithm="dijkstra")
        if best is None:
            assert flow is route is None
            continue
        assert flow.weight == route.weight == best.weight and [flow.waypoint, field.destination] == best.waypoints
        assert (flow.duration, flow.distance) == approx((route.duration, route.distance))
        assert flow.turn.way in [piece.way for piece in route.legs[0].pieces]
        assert pickle.loads(pickle.dumps(flow)) == flow
    assert any(route for _, _, route in answers) and field.stats.dataset_version == router.info().version


@pytest.mark.parametrize("make", [Router.replanner, Router.flow_field])
def test_bearing_and_radius(router: Router, make: Callable[..., waymark.Replanner | waymark.FlowField]) -> None:
    guide = make(router, DEPOT)
    best = router.route([STATION, DEPOT], bearings=[(90, 20), None], algorithm="dijkstra")
    assert guide.route_from(STATION, bearing=(90, 20)).weight == best.weight != router.route([STATION, DEPOT]).weight
    for call in (lambda: make(router, SHOP[::-1]), lambda: guide.route_from(SOUTH)):
        with pytest.raises(waymark.Error, match="longitude come first"):
            call()
    assert guide.route_from(SOUTH, radius=np.inf).waypoints[0].distance > 10_000
    with pytest.raises(waymark.Error, match="bearing: expected"):
        guide.route_from(SHOP, bearing=90)


def test_no_way(tmp_path: Path) -> None:
    waymark.build(write_islands(tmp_path / "map.osm"), tmp_path / "dataset")
    router = Router(tmp_path / "dataset")
    search, field = router.start_route([WEST, EAST]), router.flow_field(EAST)
    assert search.advance(100) and search.route is None
    assert field.at(WEST) is field.route_from(WEST) is router.replanner(EAST).route_from(WEST) is None


def test_a_second_thread_is_refused(router: Router) -> None:
    search, replanner = router.start_route([DEPOT, SHOP]), router.replanner(SHOP)

    class Number:
        """While a call reads it, another thread makes a call."""

        def __init__(self, call: Callable[[], object]) -> None:
            self.call = call

        def __index__(self) -> int:
            with ThreadPoolExecutor(1) as pool:
                refusals.append(pool.submit(self.call).exception())
            return 10_000

    refusals = []
    assert search.advance(Number(lambda: search.stats))
    assert replanner.route_from(DEPOT, radius=Number(lambda: replanner.route_from(DEPOT))).weight == search.route.weight
    assert [(type(each), "in use" in str(each)) for each in refusals] == [(RuntimeError, True)] * 2
