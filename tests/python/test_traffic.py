import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
import shapely
from pytest import approx
from sample import WEST, WEST_END, write_islands

import waymark
from waymark import Router


@pytest.fixture(scope="module")
def islands(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("islands")
    waymark.build(write_islands(folder / "map.osm"), folder / "dataset", profiles=["car", "truck"])
    return folder / "dataset"


@pytest.fixture
def router(islands: Path) -> Router:
    return Router(islands, save_traffic=False)


def speed(router: Router, start: tuple[float, float] = WEST, end: tuple[float, float] = WEST_END) -> float:
    route = router.route([start, end])
    return 3.6 * route.distance / route.duration


def test_every_form_of_an_update(router: Router, tmp_path: Path) -> None:
    usual = speed(router)
    (tmp_path / "live.csv").write_text("1,2,9\n")
    for speeds in (
        [(1, 2, 9)],
        np.array([[1, 2, 9.0]]),
        iter([{"from": 1, "to": 2, "speed": 9}]),
        [{"way": 1, "direction": "forward", "speed": 9}],
        b"from;to;speed\n1;2;9,0\n",
        tmp_path / "live.csv",
        str(tmp_path / "live.csv"),
    ):
        assert router.update_traffic(speeds).applied == 1
        assert (speed(router), speed(router, WEST_END, WEST)) == approx((9, usual), rel=0.01)
        router.update_traffic([])
        assert speed(router) == usual


def test_a_file_in_a_named_encoding(router: Router) -> None:
    csv = "1,2,9\N{NO-BREAK SPACE}\n".encode("mac_roman")
    assert router.update_traffic(csv, encoding="macintosh").applied == 1
    with pytest.raises(waymark.Error, match="klingon"):
        router.update_traffic(csv, encoding="klingon")


def test_merging_profiles_and_expiry(router: Router) -> None:
    soon = datetime.now(UTC) + timedelta(hours=1)
    assert router.update_traffic([(1, 2, 9), (7, 8, 9)], profiles="truck", ttl=7200).unmatched == [1]
    report = router.update_traffic([{"way": 2, "speed": "closed", "expires": soon}], profiles=["truck"], merge=True)
    state = router.traffic("truck")
    assert (state.version, state.speeds, state.closures, state.unmatched) == (report.version, 1, 2, 1)
    assert abs(state.next_expiry - soon) < timedelta(seconds=1)
    assert router.traffic().speeds == 0
    router.update_traffic([{"way": 2, "speed": "clear"}], merge=True)
    assert abs(router.traffic("truck").next_expiry - soon - timedelta(hours=1)) < timedelta(minutes=5)
    assert router.update_traffic(b"from,to,speed\n1,2,9\n7,8,9\n").unmatched == [3]


@pytest.mark.parametrize(
    "row",
    [
        (1, 2),
        (1, 2, None),
        (1, 2, -1),
        (1.5, 2, 9),
        np.array([1, 2, 9], np.float32),
        {"way": 1, "speed": 9, "directon": "forward"},
        {"way": 1, "speed": 9, "direction": "up"},
        {"from": 1, "to": 2, "speed": 9, "direction": "backward"},
        {"way": 1, "speed": 9, "expires": datetime(2100, 1, 1)},
        {"way": 1, "speed": 9, "expires": 1e30},
        {"way": 1, "speed": 9, "ttl": 0},
    ],
)
def test_a_bad_row_changes_nothing(router: Router, row: object) -> None:
    with pytest.raises(waymark.Error, match="speeds"):
        router.update_traffic([(3, 4, 9), row])
    assert router.traffic().speeds == 0


def test_speeds_survive_a_reload_and_a_restart(tmp_path: Path) -> None:
    dataset = tmp_path / "dataset"
    waymark.build(write_islands(tmp_path / "map.osm", name="Old"), dataset)
    router = Router(dataset, traffic_store=tmp_path / "store")
    router.update_traffic([(1, 2, 9)])
    waymark.build(write_islands(tmp_path / "map.osm", name="New"), dataset)
    assert router.nearest(WEST)[0].name == "Old"
    router.reload()
    assert (router.nearest(WEST)[0].name, speed(router)) == ("New", approx(9, rel=0.01))
    router = Router(dataset, traffic_store=tmp_path / "store")
    assert router.update_traffic([(3, 4, 9)], merge=True).applied == 1
    assert (router.traffic().speeds, Router(dataset).traffic().speeds) == (2, 0)


def test_rows_are_listed_as_they_are_given(router: Router) -> None:
    router.update_traffic([(1, 2, 12.5), {"way": 1, "speed": "closed", "ttl": 60}])
    rows = router.live_speeds()
    assert [row["speed"] for row in rows] == [12.5, 0, 0]
    assert router.update_traffic(rows).removed == 0
    assert router.update_traffic([]).removed == 3


def test_events(router: Router, tmp_path: Path) -> None:
    usual = speed(router)
    line = shapely.LineString([WEST, WEST_END])
    works = {"id": "works", "line": line, "speed": 9, "ends": datetime.now(UTC) + timedelta(days=1)}
    (feature,) = router.update_events([works]).events
    assert shapely.geometry.shape(feature["geometry"]).hausdorff_distance(line) < 1e-5
    assert speed(router) == approx(9, abs=0.1)

    (tmp_path / "events.json").write_text(json.dumps(router.events()))
    assert router.update_events(remove="works").removed == 1
    assert speed(router) == usual
    router.update_events(tmp_path / "events.json", replace=True)
    assert router.events() == [feature]
    with pytest.raises(waymark.Error, match="needs an offset"):
        router.update_events({**works, "ends": datetime.fromisoformat("2090-01-01T00:00")})
