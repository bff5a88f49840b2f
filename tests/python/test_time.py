from datetime import UTC, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pytest
from sample import WEST, WEST_END, write_islands

import waymark


@pytest.fixture
def timed(tmp_path: Path) -> waymark.Router:
    (tmp_path / "speeds.csv").write_text("class,hours,factor\nall,08:00-09:00,0.5\n")
    source = write_islands(tmp_path / "map.osm", **{"maxspeed:conditional": "30 @ (22:00-06:00)"})
    waymark.build(source, tmp_path / "set", timezone="Europe/Berlin", speeds=tmp_path / "speeds.csv")
    return waymark.Router(tmp_path / "set", presets={"rush": {"depart_at": time(8, 30)}})


@pytest.mark.parametrize(
    "when",
    ["2030-05-07T08:30", datetime(2030, 5, 7, 6, 30, tzinfo=UTC), np.datetime64("2030-05-07T08:30"), time(8, 30)],
)
def test_a_time_may_be_of_any_usual_type(timed: waymark.Router, when: object) -> None:
    free = timed.route([WEST, WEST_END]).duration
    assert timed.route([WEST, WEST_END], depart_at=when).duration == pytest.approx(2 * free, abs=0.1)
    assert timed.table([WEST, WEST_END], depart_at=when).durations[0, 1] == pytest.approx(2 * free, abs=0.1)
    assert timed.table([WEST, WEST_END], profile="rush").durations[0, 1] == pytest.approx(2 * free, abs=0.1)


def test_legs_have_their_times_and_routes_without_one_their_restrictions(timed: waymark.Router) -> None:
    there, back = timed.route([WEST, WEST_END, WEST], arrive_by="2030-05-07T12:00", service_times=600).legs
    assert back.departure - there.arrival == timedelta(minutes=10)
    assert abs(back.arrival - datetime(2030, 5, 7, 10, tzinfo=UTC)) <= timedelta(seconds=1)
    (passed,) = timed.route([WEST, WEST_END]).timed_restrictions
    assert (passed.key, passed.value, passed.hours, passed.way) == ("maxspeed", "30", "22:00-06:00", 1)
