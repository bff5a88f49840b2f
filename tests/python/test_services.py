"""Each service gives what the command line gives, or what another service implies."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import shapely
from pytest import approx
from sample import BLOCK, DEPOT, EAST, SHOP, STATION, WEST, WEST_END, random_places, write_islands
from shapely.geometry import shape

import waymark
from waymark import Router

Cli = Callable[..., Any]


def cli_route(cli: Cli, places: list[tuple[float, float]], *flags: str) -> Any:
    words = [f"{lon},{lat}" for lon, lat in places]
    return cli("route", *words, "--format=json", "--overview=full", "--geometries=geojson", *flags)


def assert_same_figures(ours: Any, theirs: Any) -> None:
    names = ("duration", "distance", "weight")
    assert [getattr(ours, name) for name in names] == approx([theirs[name] for name in names], abs=0.11)


def assert_same_line(ours: Any, theirs: Any) -> None:
    assert ours.__geo_interface__["type"] == theirs["type"]
    np.testing.assert_allclose(ours.__geo_interface__["coordinates"], theirs["coordinates"], rtol=0, atol=1e-6)


def test_a_route_has_every_field_of_the_command_line(router: Router, cli: Cli) -> None:
    places = [DEPOT, SHOP, STATION]
    route = router.route(places, steps=True, annotations=True, breakdown=True)
    reply = cli_route(cli, places, "--steps", "--annotations=nodes,ways,distance,duration", "--breakdown", "--stats")
    expected = reply["routes"][0]
    assert_same_figures(route, expected)
    assert_same_line(route.geometry, expected["geometry"])
    assert route.breakdown.distance_by_road_class == approx(expected["distance_by_road_class"], abs=0.11)
    for name in ("algorithm", "settled", "peak_queue", "dataset_version", "traffic_version"):
        assert getattr(route.stats, name) == reply["stats"][name]
    for ours, theirs in zip(route.waypoints, reply["waypoints"], strict=True):
        assert (ours.name, ours.distance) == (theirs["name"], approx(theirs["distance"], abs=0.1))
        assert ours.location == approx(theirs["location"], abs=1e-6)
    for leg, their_leg in zip(route.legs, expected["legs"], strict=True):
        assert_same_figures(leg, their_leg)
        assert leg.summary == their_leg["summary"]
        annotation = their_leg["annotation"]
        assert [piece.from_node for piece in leg.pieces] + [leg.pieces[-1].to_node] == annotation["nodes"]
        assert [piece.way for piece in leg.pieces] == annotation["ways"]
        assert [piece.duration for piece in leg.pieces] == approx(annotation["duration"], abs=0.11)
        assert [piece.distance for piece in leg.pieces] == approx(annotation["distance"], abs=0.11)
        for step, theirs in zip(leg.steps, their_leg["steps"], strict=True):
            assert_same_figures(step, theirs)
            assert_same_line(step.geometry, theirs["geometry"])
            for name in ("name", "ref", "destinations", "exits", "rotary_name", "mode", "driving_side"):
                assert getattr(step, name) == theirs.get(name, "")
            for name in ("type", "modifier", "bearing_before", "bearing_after", "exit"):
                assert getattr(step.maneuver, name) == theirs["maneuver"].get(name)
            assert [(at.bearings, at.entry, at.in_index, at.out_index) for at in step.intersections] == [
                (at["bearings"], at["entry"], at.get("in"), at.get("out")) for at in theirs["intersections"]
            ]


@pytest.mark.parametrize(
    ("options", "flag"),
    [
        ({"profile": "truck"}, "--profile=truck"),
        ({"avoid": BLOCK}, "--avoid=" + ";".join(f"{lon},{lat}" for lon, lat in BLOCK)),
        ({"bearings": [None, (90, 20), None, None, None, None]}, "--bearings=;90,20;;;;"),
        ({"approaches": "opposite"}, "--approaches=" + ";".join(["opposite"] * 6)),
        ({"continue_straight": False}, "--continue-straight=false"),
    ],
)
def test_an_option_does_what_its_flag_does(router: Router, cli: Cli, options: dict[str, Any], flag: str) -> None:
    places = [DEPOT, STATION, SHOP, DEPOT, SHOP, STATION]
    route = router.route(places, **options)
    assert_same_figures(route, cli_route(cli, places, flag)["routes"][0])
    assert route.weight != router.route(places).weight


@pytest.mark.parametrize(
    ("tags", "options"),
    [
        ({"maxheight": "3"}, {"height": 3.1}),
        ({"maxwidth": "3"}, {"width": 3.1}),
        ({"maxlength": "6"}, {"length": 6.1}),
        ({"maxweight": "3"}, {"weight": 3.1}),
        ({"maxaxleload": "3"}, {"weight": 9, "axle_load": 3.1}),
        ({"hazmat": "no"}, {"hazmat": True}),
        ({"toll": "yes"}, {"exclude": "ferry,toll"}),
        ({"tunnel": "yes"}, {"exclude": ["tunnel"]}),
        ({"surface": "gravel"}, {"exclude": {"unpaved"}}),
    ],
)
def test_each_vehicle_option_closes_its_road(tmp_path: Path, tags: dict[str, str], options: dict[str, Any]) -> None:
    waymark.build(write_islands(tmp_path / "map.osm", **tags), tmp_path / "dataset")
    router = Router(tmp_path / "dataset", presets={"van": options})
    assert router.nearest(WEST)[0].nodes == (1, 2)
    assert router.nearest(WEST, **options)[0].nodes == (3, 4)
    assert router.nearest(WEST, profile="van")[0].nodes == (3, 4)


def test_the_shape_of_a_route(router: Router) -> None:
    full = router.route([DEPOT, SHOP])
    assert shape(full.geometry).length > 0
    assert router.route([DEPOT, SHOP], overview=False).geometry is None
    assert len(router.route([DEPOT, SHOP], overview="simplified").geometry.coordinates) < len(full.geometry.coordinates)
    assert router.route([DEPOT, SHOP], overview="by_legs").legs[0].geometry == full.geometry
    assert len(router.route([DEPOT, STATION, SHOP], waypoints=[0, 2]).legs) == 1
    assert router.route([DEPOT, SHOP], algorithm="alt").stats.algorithm == "alt"
    assert any(router.route([DEPOT, place], alternatives=2).alternatives for place in random_places(30))


def test_a_table_and_a_batch_hold_the_routes(router: Router) -> None:
    places = random_places(12)
    table = router.table(places, sources=range(5), destinations=np.arange(5, 12), annotations="duration,distance")
    origins, destinations = np.repeat(places[:5], 7, axis=0), np.tile(places[5:], (5, 1))
    routes = [router.route(pair) for pair in zip(origins, destinations, strict=True)]
    batch = router.route_many(origins, destinations)
    assert list(batch) == routes and batch[-2:] == routes[-2:]
    assert table.durations.shape == (5, 7)
    assert table.durations.ravel().tolist() == batch.durations.tolist() == approx([each.duration for each in routes])
    assert table.distances.ravel().tolist() == batch.distances.tolist() == approx([each.distance for each in routes])
    assert list(table.destinations) == [route.waypoints[1] for route in routes[:7]]
    assert len(router.route_many([], [])) == 0
    assert list(pickle.loads(pickle.dumps(batch))) == routes
    assert b"waymark.results._" not in pickle.dumps((batch, table))
    assert np.array_equal(pickle.loads(pickle.dumps(table)).distances, table.distances)


def test_a_table_is_no_copy_and_outlives_its_router(dataset: Path) -> None:
    durations = Router(dataset).table([DEPOT, SHOP], scale_factor=2).durations
    assert not durations.flags.owndata and durations.flags.c_contiguous and durations.flags.writeable
    assert durations[0, 1] == approx(2 * Router(dataset).route([DEPOT, SHOP]).duration)


def test_unreachable_pairs(tmp_path: Path) -> None:
    waymark.build(write_islands(tmp_path / "map.osm"), tmp_path / "dataset")
    router = Router(tmp_path / "dataset")
    assert router.route([WEST, EAST]) is None and router.trip([WEST, EAST]) is None
    batch = router.route_many([WEST, WEST, (0, 0)], [EAST, WEST_END, WEST], radiuses=100)
    assert [route is None for route in batch] == np.isinf(batch.durations).tolist() == [True, False, True]

    table = router.table([WEST, WEST_END, EAST])
    tenths = waymark.as_integers(table.durations, scale=10)
    assert tenths.dtype == np.int64
    assert tenths[0].tolist() == [0, round(10 * table.durations[0, 1]), waymark.UNREACHABLE]
    with pytest.raises(waymark.Error, match="UNREACHABLE"):
        waymark.as_integers(table.durations, scale=1e9)
    with pytest.raises(AttributeError, match="annotations"):
        _ = table.distances

    estimated = router.table([WEST, EAST], annotations="duration,distance", fallback_speed=10)
    assert estimated.fallback_speed_cells.tolist() == [[0, 1], [1, 0]]
    assert estimated.durations == approx(estimated.distances / 10)


def test_nearest(router: Router, cli: Cli) -> None:
    expected = cli("nearest", "{},{}".format(*SHOP), "--number=3", "--format=json")["waypoints"]
    roads = router.nearest(SHOP, number=3)
    assert [(road.name, list(road.nodes)) for road in roads] == [(road["name"], road["nodes"]) for road in expected]
    assert router.nearest((0, 0), radiuses=10) == []


def test_match_finds_the_route_that_was_driven(router: Router) -> None:
    route = router.route([DEPOT, SHOP])
    trace = route.geometry.coordinates
    times = np.datetime64("2030-01-01", "ns") + np.arange(len(trace)) * np.timedelta64(10, "s")
    match = router.match(trace, timestamps=times)
    assert [each.route.distance for each in match.matchings] == [approx(route.distance, abs=5)]
    assert (len(match.tracepoints), match.tracepoints[0].matchings_index) == (len(trace), 0)
    times[len(trace) // 2 :] += np.timedelta64(1, "h")
    assert len(router.match(trace, timestamps=times).matchings) == 2
    assert len(router.match(trace, timestamps=times, gaps="ignore").matchings) == 1


def test_elapsed_times_count_in_their_own_unit(router: Router) -> None:
    trace = router.route([DEPOT, SHOP]).geometry.coordinates[::15]
    too_quick = np.arange(len(trace)) * np.timedelta64(10**8, "ns")
    assert router.match(trace, timestamps=too_quick) == router.match(trace, timestamps=np.arange(len(trace)) / 10)


def test_trip(router: Router) -> None:
    places = random_places(6)
    assert len(router.trip(places).route.legs) == 6
    trip = router.trip(places, roundtrip=False, source="first", destination="last")
    assert (trip.order[0], trip.order[-1], sorted(trip.order), len(trip.route.legs)) == (0, 5, list(range(6)), 5)


def test_a_vehicle_may_drive_on_at_stops(router: Router) -> None:
    places = random_places(6)
    trip = router.trip(places, snapping="stop", continue_straight=True)
    tour = places[[*trip.order, trip.order[0]]]
    assert trip.route.duration == approx(router.route(tour, snapping="stop", continue_straight=True).duration)
    assert router.table(places, continue_straight=True).durations.sum() > router.table(places).durations.sum()


def test_a_point_may_name_its_street(router: Router) -> None:
    assert "Siltavuorenranta" in router.nearest(SHOP, streets="Siltavuorenranta")[0].name
    assert "Siltavuorenranta" in router.route([DEPOT, SHOP], streets=[None, "Siltavuorenranta"]).waypoints[1].name


def test_an_isochrone_covers_what_is_reached(router: Router) -> None:
    route = router.route([DEPOT, SHOP])
    near, far = router.isochrone(DEPOT, seconds=[route.duration / 2, route.duration + 5]).contours
    assert shape(far.geometry).is_valid and shape(far.geometry).contains(shape(route.waypoints[1]))
    assert not shape(near.geometry).contains(shape(route.waypoints[1]))
    assert router.isochrone(DEPOT, meters=300).contours != router.isochrone(DEPOT, meters=300, reverse=True).contours
    around_station = router.isochrone(STATION, meters=100).contours[0].geometry
    assert router.nearest(STATION, avoid=around_station)[0].distance > router.nearest(STATION)[0].distance


def test_areas_come_in_many_forms(router: Router) -> None:
    expected = router.route([DEPOT, SHOP], avoid=BLOCK)
    polygon = shapely.Polygon(BLOCK)
    feature = {"type": "Feature", "geometry": polygon.__geo_interface__}
    for area in (
        np.array(BLOCK),
        [BLOCK],
        polygon,
        [shapely.Polygon(), shapely.force_3d(polygon)],
        shapely.MultiPolygon([polygon]),
        {"type": "FeatureCollection", "features": [feature]},
    ):
        assert router.route([DEPOT, SHOP], avoid=area) == expected
    moat = shapely.Polygon(shapely.box(24, 60, 26, 61).exterior, [shapely.box(24.9, 60.1, 25, 60.2).exterior])
    assert router.route([DEPOT, SHOP], avoid=moat) == router.route([DEPOT, SHOP]) != expected


def test_tile(router: Router) -> None:
    roads = router.tile(9327, 4742, 14)
    assert any(road.name == "Mannerheimintie" and road.speed > 0 and len(road.line) >= 2 for road in roads)
    assert router.tile(0, 0, 14) == []


def test_compare_and_info(router: Router, cli: Cli) -> None:
    ours = router.compare(algorithms="ch,alt", queries=20, seed=3, profile="truck").algorithms
    theirs = cli("compare", "--algorithms=ch,alt", "--queries=20", "--seed=3", "--profile=truck", "--json")
    assert [(each.name, each.mean_settled, each.mismatches, each.index.bytes) for each in ours] == [
        (each["name"], approx(each["mean_settled"], abs=0.06), 0, each["index_bytes"]) for each in theirs["algorithms"]
    ]
    assert router.compare(algorithms=["ch"], queries=5, by_rank=True).algorithms[0].ranks

    info, expected = router.info(), cli("info", "--json")
    for name in ("format_version", "version", "built_at", "built_by"):
        assert getattr(info, name) == expected[name]
    for name in ("name", "segments", "vertices", "edges", "landmarks", "restrictions", "skipped_restrictions"):
        assert [getattr(each, name) for each in info.profiles] == [each[name] for each in expected["profiles"]]
    assert waymark.__version__ in info.built_by
