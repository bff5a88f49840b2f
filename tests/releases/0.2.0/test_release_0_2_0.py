"""A user's script, written against release 0.2.0. It uses what that adds."""

import pickle
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

import waymark

RELEASE = Path(__file__).resolve().parent

# The ends of the High Street in the frozen town, and an area across it.
WEST, EAST = (8.0, 47.0), (8.008, 47.0)
CENTRE = [(8.003, 46.9997), (8.005, 46.9997), (8.005, 47.0003), (8.003, 47.0003)]


@pytest.fixture
def town(tmp_path: Path) -> waymark.Router:
    dataset = shutil.copytree(RELEASE.parents[1] / "formats/2", tmp_path / "2") / "town.waymark"
    zones = {"centre": {"area": CENTRE, "rule": "destination_only", "hours": "Mo-Fr 07:00-19:00", "profiles": ["van"]}}
    presets = {"van": {"profile": "car", "top_speed": 90, "snapping": "stop", "radiuses": 300}}
    return waymark.Router(dataset, traffic_store=tmp_path / "none", mmap=True, presets=presets, zones=zones)


def test_preferences(town: waymark.Router) -> None:
    for wish in {"factors": {"primary": 3}}, {"area_factors": [(CENTRE, 50)]}, {"destination_only": CENTRE}:
        assert town.route([WEST, EAST], **wish).distance > 700
    leg = town.route([WEST, (8.004, 47)], profile="van", duration_factor=1.5, breakdown=True).legs[0]
    assert leg.breakdown.distance_by_zone == {"centre": pytest.approx(75.9, abs=0.2)}
    table = town.table([(8.005, 46.998), EAST], profile="truck", annotations="toll_distance")
    assert table.toll_distances[0, 1] == pytest.approx(227.5, abs=0.2)


def test_the_clock(town: waymark.Router) -> None:
    timing = {"depart_at": "2030-05-02T08:00", "clock": "running", "service_times": 60}
    there, back = town.route([WEST, EAST, WEST], continue_straight=False, **timing).legs
    assert there.duration == pytest.approx(71.8, abs=0.2)
    assert back.departure - there.arrival == timedelta(minutes=1)
    assert town.route([(8.002, 47), (8.002, 46.999)]).timed_restrictions[0].hours == "Su,PH 09:00-12:00"
    assert list(town.info().timezones) == ["Europe/Zurich"]


def test_a_cost_oracle_of_a_pickled_router(town: waymark.Router) -> None:
    durations, distances = pickle.loads(pickle.dumps(town)).cost_oracle([WEST, EAST]).costs([0], [1])
    assert (durations[0], distances[0]) == pytest.approx((57.6, 606.8), abs=0.2)


def test_events(town: waymark.Router) -> None:
    town.update_events([{"id": "works", "ways": [101], "closed": True}], replace=True)
    assert [event["id"] for event in town.events()] == ["works"]
    assert town.update_events(remove="works").removed == 1


def test_logs(town: waymark.Router, tmp_path: Path) -> None:
    (trip,) = town.match_logs(RELEASE / "files/log.csv", profile="car", accuracy=10).trips
    assert (trip.vehicle, trip.fixes) == ("van 7", 9)
    assert town.learn(RELEASE / "files/log.csv", tmp_path / "speeds.csv", save_totals=tmp_path / "totals").trips == 1
    waymark.build(
        tmp_path / "2/town.osm",
        tmp_path / "patched",
        country="CH",
        timezone="Europe/Zurich",
        holidays=tmp_path / "2/holidays.txt",
        speeds=tmp_path / "speeds.csv",
        patches=RELEASE / "files/patch.toml",
    )
    assert waymark.Router(tmp_path / "patched").info().profiles[0].arcs_with_speeds > 0
