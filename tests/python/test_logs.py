from datetime import UTC, datetime
from pathlib import Path

import pytest
from sample import WEST, WEST_END, write_islands

import waymark


def test_logs_give_trips_and_speeds_that_a_build_takes(tmp_path: Path) -> None:
    source = write_islands(tmp_path / "map.osm")
    waymark.build(source, tmp_path / "free", timezone="UTC")
    rows = [
        f"van {van},{1_900_000_000 + 3600 * van + 20 * i},{10.001 + 0.001 * i},50"
        for van in range(100)
        for i in range(9)
    ]
    (tmp_path / "log.csv").write_text("\n".join(["vehicle,time,lon,lat", *rows, "van 1,soon,10,50"]))
    router = waymark.Router(tmp_path / "free")

    matched = router.match_logs(tmp_path / "log.csv")
    assert (len(matched.trips), matched.report.skipped[0].first_line) == (100, 902)
    first = matched.trips[0]
    assert (first.vehicle, first.start, first.moving_time) == ("van 0", datetime.fromtimestamp(1_900_000_000, UTC), 160)
    assert first.distance == pytest.approx(572, abs=2)

    report = router.learn([tmp_path / "log.csv"], tmp_path / "speeds.csv")
    assert report.trips == 100
    waymark.build(source, tmp_path / "learned", timezone="UTC", speeds=tmp_path / "speeds.csv")
    route = waymark.Router(tmp_path / "learned").route([WEST, WEST_END], depart_at="2030-05-07T08:00")
    assert route.duration == pytest.approx(160, rel=0.03)
