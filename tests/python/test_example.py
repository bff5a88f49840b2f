import csv
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from sample import ROOT
from shapely.geometry import box, shape

EXAMPLES = ROOT / "docs/examples"


def test_the_delivery_day_serves_each_stop_in_time(dataset: Path, tmp_path: Path) -> None:
    stops_file, output = EXAMPLES / "delivery_stops.csv", tmp_path / "day.geojson"
    command = [sys.executable, EXAMPLES / "plan_deliveries.py", dataset, stops_file, output, "--date", "2090-05-02"]
    printed = subprocess.check_output(command, text=True)
    stops = {row["name"]: row for row in list(csv.DictReader(stops_file.read_text("utf-8").splitlines()))[1:]}
    features = [(shape(each["geometry"]), each["properties"]) for each in json.loads(output.read_text())["features"]]
    tours = {about["van"]: line for line, about in features if line.geom_type == "LineString"}
    visits = [(point, about) for point, about in features if point.geom_type == "Point"]

    assert sorted(about["name"] for _, about in visits) == sorted(stops)
    loads = Counter()
    for point, about in visits:
        stop = stops[about["name"]]
        assert stop["opens"] <= about["time"] <= stop["closes"]
        assert tours[about["van"]].distance(point) < 1e-5
        loads[about["van"]] += int(stop["parcels"])
    assert max(loads.values()) <= 30
    assert len(re.findall(r"in the old town\), .* [\d.]+ euros", printed)) == len(tours)
    works = box(24.9420, 60.1664, 24.9432, 60.1672)
    assert not any(line.intersects(works) for line in tours.values())


def test_merged_tours_serve_all_stops_and_are_well_filled(dataset: Path) -> None:
    command = [sys.executable, EXAMPLES / "merge_tours.py", dataset, "--stops", "2000", "--capacity", "50"]
    tours, stops = map(int, re.findall(r"\d+", subprocess.check_output(command, text=True))[:2])
    assert stops == 2000
    assert 40 <= tours <= 200


def test_the_manual_runs(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> None:
    (tmp_path / "helsinki.osm.pbf").symlink_to(ROOT / "data/helsinki.osm.pbf")
    monkeypatch.chdir(tmp_path)
    page, names = (ROOT / "docs/python.md").read_text("utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, names)
    assert [capsys.readouterr().out] == re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert names["router"].traffic().speeds == 1
