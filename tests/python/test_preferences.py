import math

import numpy as np
import pytest
from sample import BLOCK, DEPOT, SHOP, STATION, WEST, WEST_END, write_islands
from shapely import Polygon

import waymark
from waymark import Router

IN_BLOCK = (24.9505, 60.171)


def test_factors_and_areas_give_the_routes_of_the_command(router, cli):
    ring = ";".join(f"{lon},{lat}" for lon, lat in BLOCK)
    plain = router.route([DEPOT, SHOP])
    for keywords, flags in [
        ({"factors": {"residential": 9, "primary": 0.5}}, ["--factors", "residential:9,primary:0.5"]),
        ({"area_factors": [(Polygon(BLOCK), 8)]}, ["--area-factors", f"{ring}:8"]),
        ({"destination_only": BLOCK}, ["--destination-only", ring]),
        ({"top_speed": 10, "duration_factor": 1.5}, ["--top-speed", "10", "--duration-factor", "1.5"]),
    ]:
        route = router.route([DEPOT, SHOP], **keywords)
        same = cli("route", "24.944,60.166", "24.950,60.176", "--format", "json", *flags)["routes"][0]
        assert route.weight == pytest.approx(same["weight"], abs=0.06)
        assert route.weight != plain.weight


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"factors": {"residental": 2}}, "no road called"),
        ({"factors": "residential:2"}, "factors: expected a mapping"),
        ({"factors": {"toll": 0}}, "from 0.01 to 100"),
        ({"area_factors": (BLOCK, 2)}, "area_factors: expected a list of"),
        ({"destination_only": "centre"}, "destination_only: expected rings"),
    ],
)
def test_a_bad_preference_is_named(router, keywords, cause):
    with pytest.raises(waymark.Error, match=cause):
        router.route([DEPOT, SHOP], **keywords)


def test_a_zone_is_reported_for_each_leg_that_enters_it(dataset):
    router = Router(dataset, zones={"block": {"area": BLOCK, "rule": "destination_only"}})
    route = router.route([STATION, DEPOT, IN_BLOCK], breakdown=True)
    assert [list(leg.breakdown.distance_by_zone) for leg in route.legs] == [[], ["block"]]
    assert route.breakdown.distance_by_zone == route.legs[1].breakdown.distance_by_zone
    assert router.route([DEPOT, SHOP], breakdown=True).breakdown.distance_by_zone == {}
    with pytest.raises(waymark.Error, match="needs a rule or a factor"):
        Router(dataset, zones={"block": {"area": BLOCK}})


def test_the_radius_of_a_preset_replaces_the_usual_one(dataset):
    router = Router(dataset, presets={"near": {"radiuses": 100}, "far": {"radiuses": math.inf}})
    with pytest.raises(waymark.Error) as refusal:
        router.table([DEPOT, (24.97, 60.17)], profile="near")
    assert list(refusal.value.points) == [1]
    assert router.route([DEPOT, (24.97, 60.17)], profile="near", radiuses=5000) is not None
    assert router.route([DEPOT, (0, 0)], profile="far") is not None


def test_a_patch_adds_a_toll_that_tables_measure(tmp_path):
    (tmp_path / "fix.toml").write_text("[way.1]\ntoll = true")
    waymark.build(write_islands(tmp_path / "map.osm"), tmp_path / "dataset", patches=tmp_path / "fix.toml")
    table = Router(tmp_path / "dataset").table([WEST, WEST_END], annotations=["distance", "toll_distance"])
    assert np.array_equal(table.toll_distances, table.distances)
    assert table.distances[0, 1] > 500
