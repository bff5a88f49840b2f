"""A user's script, written against release 0.1.0. It uses every exported name, method, keyword and attribute."""

import math
import pickle
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import waymark
from waymark import results

RELEASE = Path(__file__).resolve().parent

# In the frozen town. CUT parts the harbour from the rest.
MILL, HIGH_STREET, HARBOUR, TURNPIKE = (8.0005, 46.99905), (8.007, 47.00005), (8.01, 46.99655), (8.005, 46.99795)
CUT = [(8.0078, 46.9974), (8.0082, 46.9974), (8.008, 46.9977)]
NODE_A, NODE_B, NODE_F, NODE_G = 5000000001, 5000000002, 5000000006, 5000000007
TOWN_VERSION = "83b8cffaff431f74"

# On detours.osm, where a route's distance tells which stretches it kept off.
WEST, EAST, AFLOAT = (9.0, 47.0), (9.031, 47.0), (9.0215, 47.0)
RING = [(9.0012, 46.9998), (9.0018, 46.9998), (9.0015, 47.0003)]
POLYGON = {"type": "Polygon", "coordinates": [[*RING, RING[0]]]}
LARGE = waymark.Vehicle(height=3.5, width=2.5, length=12, weight=10, axle_load=2, hazmat=True)

# Every keyword that the services share, with a value that changes nothing in the town.
VEHICLE = waymark.Vehicle(
    profile="car", height=2, width=1.9, length=4.8, weight=2, axle_load=1.2, hazmat=False, exclude="ferry", avoid=[]
)
OPTIONS = waymark.Options(**VEHICLE, radiuses=20, bearings=(0, 180), approaches="unrestricted")
DETAILS = waymark.RouteOptions(**OPTIONS, overview=False, steps=True, annotations=True, breakdown=True)


def near(expected: Any, tolerance: float = 0.1) -> Any:
    return pytest.approx(expected, abs=tolerance)


def place(lon: float, lat: float) -> Any:
    return near((lon, lat), 1e-6)


def has_details(route: results.Route) -> bool:
    return route.geometry is None and bool(route.legs[0].steps and route.legs[0].pieces and route.breakdown)


@pytest.fixture
def dataset(tmp_path: Path) -> Path:
    return shutil.copytree(RELEASE.parents[1] / "formats/1", tmp_path / "1") / "town.waymark"


@pytest.fixture
def town(dataset: Path) -> waymark.Router:
    return waymark.Router(dataset, traffic_store=dataset.with_name("none"))


@pytest.fixture(scope="module")
def detours(tmp_path_factory: pytest.TempPathFactory) -> waymark.Router:
    path = tmp_path_factory.mktemp("release") / "detours.waymark"
    waymark.build(str(RELEASE / "files/detours.osm"), str(path), profiles=RELEASE / "profiles/car.toml")
    presets = {"large": waymark.Preset(profile="car", **LARGE, exclude=None, avoid=None, approaches="unrestricted")}
    return waymark.Router(dataset=path, threads=1, presets=presets, vehicle_cache_mb=10, save_traffic=False)


def test_build(tmp_path: Path) -> None:
    calls = []
    report = waymark.build(
        inputs=[RELEASE / "files/detours.osm", RELEASE / "files/extra.osm"],
        output=tmp_path / "merged.waymark",
        profiles=[RELEASE / "profiles/car.toml", "foot"],
        landmarks=2,
        threads=1,
        progress=lambda stage, fraction: calls.append((bool(stage), fraction)),
    )
    assert isinstance(report, results.BuildReport) and calls[0] == (True, 0)
    assert (report.ways, report.nodes, report.warnings) == (47, 63, [])
    assert [(profile.name, profile.landmarks) for profile in report.dataset.profiles] == [("car", 2), ("foot", 2)]
    assert report.dataset.built_by == f"waymark {waymark.__version__}"
    skipped = report.skipped_restrictions[0]
    assert isinstance(skipped, results.SkippedRestriction)
    assert (skipped.profile, skipped.relation_id) == ("car", 7) and skipped.reason


def test_info(town: waymark.Router) -> None:
    info = town.info()
    source, car = info.sources[0], info.profiles[0]
    assert (type(info), type(source), type(car)) == (results.DatasetInfo, results.SourceInfo, results.ProfileInfo)
    assert (info.format_version, info.version, info.built_at) == (1, TOWN_VERSION, "2026-12-25T14:34:56Z")
    assert (source.name, source.timestamp, source.bytes) == ("town.osm", "2026-01-01T00:00:00Z", 5143)
    assert (car.segments, car.vertices, car.edges, car.restrictions, car.skipped_restrictions) == (25, 47, 90, 1, 0)
    assert car.example_trip == (place(8, 46.999), place(8.006, 47))


def test_route(town: waymark.Router) -> None:
    route = town.route([MILL, HIGH_STREET])
    start, line, stats = route.waypoints[0], route.geometry, route.stats
    assert (type(route), type(start)) == (results.Route, results.Waypoint)
    assert (type(line), type(stats)) == (results.LineString, results.Stats)
    assert (route.duration, route.distance, route.weight) == near((68, 680.1, 68))
    assert (route.exact, route.epsilon, route.alternatives, route.breakdown) == (True, 1, [], None)
    assert (start.location, start.distance, start.name) == (place(8.0005, 46.999), near(5.56), "Mühlgasse")
    assert start.__geo_interface__ == {"type": "Point", "coordinates": list(start.location)}
    assert line.coordinates.shape == (7, 2)
    assert line.__geo_interface__ == {"type": "LineString", "coordinates": line.coordinates.tolist()}
    assert (stats.algorithm, stats.dataset_version, stats.traffic_version) == ("ch", TOWN_VERSION, 0)
    assert pickle.loads(pickle.dumps(route)) == route == town.route(np.array([MILL, HIGH_STREET]))
    assert town.route([MILL, HARBOUR], avoid=CUT) is None


@pytest.mark.parametrize("algorithm", ["dijkstra", "bidijkstra", "astar", "alt", "parallel_alt", "hpa", "ch"])
def test_algorithms(town: waymark.Router, algorithm: str) -> None:
    route = town.route([MILL, HIGH_STREET], algorithm=algorithm)
    assert (route.stats.algorithm, route.weight) == (algorithm, near(68))


def test_route_options(town: waymark.Router) -> None:
    stops = [MILL, (8.003, 46.999), (8.002, 46.9995)]
    options = {"continue_straight": False, "algorithm": "astar", "epsilon": 1.01, "snapping": "any", **DETAILS}
    route = town.route(coordinates=stops, alternatives=0, waypoints=[0, 1, 2], **options)
    assert (route.distance, route.exact, route.epsilon) == (near(321.2), False, 1.01) and has_details(route)
    assert route.stats.settled > 0 and route.stats.peak_queue > 0
    assert len(town.route(stops, waypoints=np.array([0, 2])).legs) == 1
    best = town.route([MILL, HIGH_STREET], alternatives=True, overview="simplified")
    assert (len(best.geometry.coordinates), best.alternatives[0].duration) == (4, near(79.5))

    search = town.start_route(coordinates=stops, alternatives=0, waypoints=[0, 1, 2], **options)
    assert isinstance(search, waymark.RouteSearch)
    assert not search.advance(1) and search.advance(vertices=10_000)
    assert search.route == route and search.stats.settled > 1


@pytest.mark.parametrize(
    ("options", "distance"),
    [
        ({"bearings": [(90, 20), None]}, 604.3),
        ({"bearings": np.array([(90, 20), (0, 180)])}, 604.3),
        ({"approaches": "curb"}, 1054),
        ({"approaches": ["opposite", None]}, 604.3),
        ({"radiuses": [None, math.inf], "bearings": None, "approaches": None, "overview": "full"}, 680.1),
    ],
)
def test_point_options(town: waymark.Router, options: dict[str, Any], distance: float) -> None:
    assert town.route([MILL, HIGH_STREET], **options).distance == near(distance)


def test_route_details(town: waymark.Router) -> None:
    route = town.route([TURNPIKE, HARBOUR], overview="by_legs", steps=True, annotations=True, breakdown=True)
    leg, breakdown = route.legs[0], route.breakdown
    piece, step = leg.pieces[0], leg.steps[0]
    turn, junction = leg.steps[1].maneuver, leg.steps[1].intersections[0]
    assert (type(leg), type(breakdown), type(piece)) == (results.Leg, results.Breakdown, results.Piece)
    assert (type(step), type(turn), type(junction)) == (results.Step, results.Maneuver, results.Intersection)
    assert (breakdown.toll_distance, breakdown.distance_by_road_class["trunk"]) == near((227.4, 227.4))
    assert (leg.duration, leg.distance, leg.weight) == near((50.4, 696.6, 50.4))
    assert leg.summary.startswith("Turnpike") and len(leg.geometry.coordinates) == len(leg.pieces) + 1
    assert (piece.from_node, piece.to_node, piece.way, piece.is_live) == (5000000013, 5000000014, 105, False)
    assert (piece.duration, piece.distance, piece.weight) == near((3.41, 75.8, 3.41))
    assert (step.name, step.ref, step.destinations, step.exits, step.rotary_name) == ("Turnpike", "", "Seaside", "", "")
    assert (step.mode, step.driving_side, len(step.geometry.coordinates)) == ("driving", "right", 3)
    assert step.distance == near(227.4) and step.weight == step.duration > 10
    assert step.intersections[0].classes == ["toll"]
    assert (turn.modifier, turn.bearing_before, turn.bearing_after) == ("right", 90, 180)
    assert turn.location == junction.location == place(8.008, 46.998)
    assert (junction.bearings, junction.entry) == ([0, 180, 270], [True, True, False])
    assert (junction.in_index, junction.out_index) == (2, 1)
    assert (leg.steps[2].maneuver.type, leg.steps[2].maneuver.exit) == ("roundabout", 2)


def test_route_many(town: waymark.Router) -> None:
    routes = town.route_many([MILL, MILL], [HIGH_STREET, HARBOUR], avoid=CUT)
    assert isinstance(routes, results.Routes) and len(routes) == 2
    assert (routes.durations.tolist(), routes.distances.tolist()) == (near([68, math.inf]), near([680.1, math.inf]))
    assert routes[0].distance == near(680.1) and routes[1:] == [None]
    [route] = town.route_many(
        origins=[MILL], destinations=[HIGH_STREET], algorithm="alt", epsilon=1.01, snapping="any", **DETAILS
    )
    assert (route.stats.algorithm, route.epsilon) == ("alt", 1.01) and has_details(route)


def test_replanner(town: waymark.Router) -> None:
    replanner = town.replanner(destination=HIGH_STREET, snapping="any", **DETAILS)
    assert isinstance(replanner, waymark.Replanner) and has_details(replanner.route_from(MILL))
    replanner.forget_route()
    assert replanner.route_from(point=MILL, bearing=(90, 20), radius=10).distance == near(604.3)
    replanner.forget_route()
    assert replanner.route_from(MILL, (270, 20), 10).distance == near(680.1)


def test_flow_field(town: waymark.Router) -> None:
    field = town.flow_field(destination=HIGH_STREET, snapping="any", **DETAILS)
    flow = field.at(MILL)
    turn = flow.turn
    assert (type(field), type(flow), type(turn)) == (waymark.FlowField, results.Flow, results.Turn)
    assert (field.destination.name, field.stats.dataset_version) == ("High Street", TOWN_VERSION)
    assert (flow.duration, flow.distance, flow.weight, flow.bearing) == near((68, 680.1, 68, 270))
    assert (flow.waypoint.name, turn.way, turn.name) == ("Mühlgasse", 106, "West Road")
    assert turn.location == place(8, 46.999)
    assert (turn.distance, turn.bearing_before, turn.bearing_after) == near((37.9, 270, 0))
    assert field.at(point=MILL, bearing=(90, 20), radius=10) == field.at(MILL, (90, 20), 10) != flow
    route = field.route_from(point=MILL, bearing=(90, 20), radius=10)
    assert route.distance == near(604.3) and has_details(route) and route == field.route_from(MILL, (90, 20), 10)


def test_table(town: waymark.Router) -> None:
    plain = town.table([MILL, HIGH_STREET])
    assert (type(plain), type(plain.sources), plain.durations.dtype) == (results.Table, results.Waypoints, np.float64)
    assert plain.durations == near(np.array([[0, 68], [70.8, 0]])) and not hasattr(plain, "distances")
    assert town.table([MILL, HIGH_STREET], annotations="distance").distances[0, 1] == near(680.1)
    table = town.table(
        coordinates=[MILL, HIGH_STREET, HARBOUR],
        sources=[0],
        destinations=np.array([1, 2]),
        annotations="duration,distance",
        fallback_speed=2,
        fallback_coordinate="snapped",
        scale_factor=2,
        snapping="any",
        **OPTIONS | {"avoid": CUT},
    )
    assert (table.durations[0, 0], table.distances[0, 1]) == near((136, 772.2))
    assert (table.fallback_speed_cells.tolist(), table.stats.dataset_version) == ([[0, 1]], TOWN_VERSION)
    assert [waypoint.name for waypoint in table.destinations] == ["High Street", "Harbour Road"]
    assert (tuple(table.sources.locations[0]), table.sources.distances[0]) == (place(8.0005, 46.999), near(5.56))


def test_as_integers(town: waymark.Router) -> None:
    durations = town.table([MILL, HIGH_STREET, HARBOUR], sources=[0], avoid=CUT).durations
    assert waymark.as_integers(durations).tolist() == [[0, 68, waymark.UNREACHABLE]]
    assert waymark.as_integers(values=durations, scale=10).tolist() == [[0, 680, 10**10]]
    assert waymark.as_integers(durations).dtype == np.int64


def test_nearest(town: waymark.Router) -> None:
    [road] = town.nearest(MILL)
    assert isinstance(road, results.NearestRoad) and (road.name, road.nodes) == ("Mühlgasse", (NODE_F, NODE_G))
    roads = town.nearest(coordinate=MILL, number=3, snapping="any", **OPTIONS | {"radiuses": 100})
    assert [road.distance for road in roads] == near([5.56, 37.9, 38.3])


def test_match(town: waymark.Router) -> None:
    trace = [(8.0042, 47.00002), (8.0055, 46.99998), (8.0068, 47.00003), (8.008, 46.9996)]
    match = town.match(
        coordinates=trace, timestamps=[0, 10, 90000, 90010], gaps="ignore", tidy=False, waypoints=[0, 2, 3], **DETAILS
    )
    [matching], point = match.matchings, match.tracepoints[2]
    assert (type(match), type(matching), type(point)) == (results.Match, results.Matching, results.Tracepoint)
    assert matching.route.distance == near(332.7) and 0 < matching.confidence <= 1 and has_details(matching.route)
    assert (point.name, point.matchings_index, point.waypoint_index) == ("High Street", 0, 1)
    assert isinstance(point.alternatives_count, int) and match.tracepoints[1].waypoint_index is None
    times = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=second) for second in (0, 10, 90000, 90010)]
    assert len(town.match(trace, timestamps=times).matchings) == 2
    assert town.match([trace[0], trace[1], (8.00551, 46.99998), trace[2]], tidy=True).tracepoints.count(None) == 1


def test_trip(town: waymark.Router) -> None:
    stops = [HIGH_STREET, MILL, HARBOUR, TURNPIKE]
    assert town.trip(stops).route.duration == near(201.6)
    trip = town.trip(coordinates=stops, roundtrip=False, source="first", destination="last", snapping="any", **DETAILS)
    assert isinstance(trip, results.Trip) and has_details(trip.route)
    assert (trip.order, trip.route.duration) == ([0, 2, 1, 3], near(175.7))


def test_isochrone(town: waymark.Router) -> None:
    isochrone = town.isochrone(coordinate=MILL, seconds=(), meters=30, reverse=True, snapping="any", **OPTIONS)
    [contour] = isochrone.contours
    area = contour.geometry
    assert (type(isochrone), type(contour), type(area)) == (results.Isochrone, results.Contour, results.MultiPolygon)
    assert (isochrone.waypoint.name, isochrone.stats.dataset_version, contour.limit) == ("Mühlgasse", TOWN_VERSION, 30)
    [[outline]] = area.coordinates
    assert np.abs(outline - MILL).max() < 0.001
    assert area.__geo_interface__ == {"type": "MultiPolygon", "coordinates": [[outline.tolist()]]}
    assert [contour.limit for contour in town.isochrone(MILL, seconds=[60, 30]).contours] == [60, 30]


def test_tile(town: waymark.Router) -> None:
    [road] = town.tile(273797, 184409, 19)
    assert isinstance(road, results.TileRoad) and town.tile(x=273797, y=184409, z=19, **VEHICLE) == [road]
    assert (road.name, road.road_class, road.speed, road.line[0][0]) == ("Church Street", "residential", near(25), 3101)
    assert (road.is_two_way, road.is_live, road.is_scrap) == (False, False, True)


def test_compare(town: waymark.Router) -> None:
    comparison = town.compare(algorithms="alt,ch", queries=20, seed=7, by_rank=True, epsilon=2, **VEHICLE)
    alt, _ = comparison.algorithms
    assert (type(comparison), type(alt)) == (results.Comparison, results.AlgorithmFigures)
    assert (type(alt.index), type(alt.ranks[0])) == (results.PartInfo, results.RankFigures)
    assert (comparison.profile, comparison.queries, alt.name, alt.mismatches, alt.epsilon) == ("car", 20, "alt", 0, 2)
    assert min(alt.mean_us, alt.p99_us, alt.mean_path_us, alt.mean_settled, alt.index.bytes) > 0
    assert 1 <= alt.mean_ratio <= alt.worst_ratio <= 2 and alt.index.build_seconds > 0
    assert alt.ranks[0].rank == 16 and alt.ranks[0].median_us > 0 and alt.ranks[0].mean_settled > 0
    assert town.compare(algorithms=["ch"]).queries == 1000


def test_traffic(dataset: Path) -> None:
    town = waymark.Router(dataset)
    stored = town.traffic()
    assert isinstance(stored, results.TrafficInfo) and isinstance(stored.updated, datetime)
    assert (stored.profile, stored.speeds, stored.closures, stored.unmatched) == ("car", 1, 1, 1)

    expiry = datetime(2150, 1, 1, tzinfo=UTC)
    rows = [
        {"from": NODE_A, "to": NODE_B, "speed": 36, "expires": expiry},
        {"way": 116, "speed": "closed", "expires": 6_000_000_000},
        {"way": 117, "direction": "forward", "speed": 10},
        (8, 9, 30),
    ]
    report = town.update_traffic(speeds=rows, profiles="car")
    assert isinstance(report, results.TrafficReport) and report.version > stored.version
    assert (report.applied, report.unmatched, town.traffic(profile="car").next_expiry) == (3, [3], expiry)
    town.reload()
    piece = town.route([MILL, HIGH_STREET], annotations=True).legs[0].pieces[2]
    assert (piece.is_live, piece.duration) == (True, near(15.17))
    town.update_traffic([{"way": 116, "speed": "clear"}], profiles=["car"], merge=True)
    assert (town.traffic().speeds, town.traffic().closures, town.traffic("courier").closures) == (2, 0, 2)
    assert waymark.Router(dataset, save_traffic=False).traffic().speeds == 2


@pytest.mark.parametrize(
    ("speeds", "ttl", "count"),
    [
        (RELEASE / "files/live.csv", 60, 2),
        (str(RELEASE / "files/live.csv"), 60, 2),
        (b"5000000001,5000000002,5\n", 60, 1),
        (np.array([[NODE_A, NODE_B, 5.5]]), 60, 1),
        ([{"way": 101, "direction": "backward", "speed": 5, "ttl": 60}], None, 1),
    ],
)
def test_forms_of_traffic(town: waymark.Router, speeds: Any, ttl: float | None, count: int) -> None:
    town.update_traffic(speeds, ttl=ttl)
    assert town.traffic().speeds == count
    assert town.traffic().next_expiry < datetime.now(UTC) + timedelta(seconds=61)


@pytest.mark.parametrize(
    ("vehicle", "distance"),
    [
        (dict.fromkeys(VEHICLE), 12357),
        (LARGE, 18362),
        ({"profile": "large"}, 18362),
        ({"exclude": "toll, motorway,ferry,tunnel,unpaved"}, 43047),
        ({"exclude": {"toll"}}, 14137),
        ({"avoid": RING}, 12802),
        ({"avoid": [np.array(RING)]}, 12802),
        ({"avoid": POLYGON}, 12802),
        ({"avoid": {"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": POLYGON}]}}, 12802),
        ({"avoid": {"type": "MultiPolygon", "coordinates": [POLYGON["coordinates"]]}}, 12802),
        ({"avoid": type("Shape", (), {"__geo_interface__": POLYGON})()}, 12802),
    ],
)
def test_vehicles(detours: waymark.Router, vehicle: waymark.Vehicle, distance: float) -> None:
    found = [
        detours.route([WEST, EAST], **vehicle).distance,
        detours.route_many([WEST], [EAST], **vehicle).distances[0],
        detours.table([WEST, EAST], annotations="distance", **vehicle).distances[0, 1],
        detours.trip([WEST, EAST], roundtrip=False, source="first", **vehicle).route.distance,
        detours.replanner(EAST, **vehicle).route_from(WEST).distance,
        detours.flow_field(EAST, **vehicle).at(WEST).distance,
    ]
    assert found == near([distance] * len(found), 25)


def test_snapping(detours: waymark.Router) -> None:
    assert detours.nearest(AFLOAT, snapping="any")[0].distance < 1 < detours.nearest(AFLOAT)[0].distance


def test_errors(town: waymark.Router, tmp_path: Path) -> None:
    calls = {
        "InvalidOptions": lambda: town.route([MILL]),
        "InvalidValue": lambda: town.route([MILL, HARBOUR], profile="tractor"),
        "TooBig": lambda: town.route([MILL, HARBOUR], alternatives=4),
        "BadInput": lambda: waymark.build(RELEASE / "files/stops.csv", tmp_path / "none"),
        "BadDataset": lambda: waymark.Router(tmp_path / "none"),
        "Io": lambda: town.update_traffic(tmp_path / "none.csv"),
        "NoSegment": lambda: town.route([MILL, MILL[::-1]]),
    }
    for code, call in calls.items():
        with pytest.raises(waymark.Error) as caught:
            call()
        assert (caught.value.code, caught.value.points) == (code, [1] if code == "NoSegment" else [])
    own = waymark.Error(message="mine", code="NoSegment", points=(2,))
    assert (str(own), own.code, own.points, waymark.Error("mine").code) == ("mine", "NoSegment", [2], "InvalidOptions")
    with pytest.raises(TypeError):
        town.route([MILL, HARBOUR], colour="red")
