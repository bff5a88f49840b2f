"""A Router in other processes."""

import os
import pickle
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from sample import BLOCK, DEPOT, ROOT, SHOP, WEST, WEST_END, random_places, write_islands

import waymark
from waymark import Router

sys.path.append(str(ROOT / "docs/examples"))
import spread_over_dask


def test_a_pickled_router_keeps_its_options_and_is_mapped(dataset, tmp_path, monkeypatch):
    monkeypatch.chdir(dataset.parent)
    zones = {"block": {"area": BLOCK, "rule": "avoid"}}
    router = Router(dataset.name, presets={"van": {"duration_factor": 2, "exclude": iter(["toll"])}}, zones=zones)
    monkeypatch.chdir(tmp_path)
    pickled = pickle.dumps(router)
    copy = pickle.loads(pickled)
    assert len(pickled) < 2000
    assert copy.route([DEPOT, SHOP], profile="van") == router.route([DEPOT, SHOP], profile="van")
    assert str(dataset) in Path("/proc/self/maps").read_text()
    assert pickle.loads(pickled) is copy


def test_a_copy_never_answers_from_other_data_in_silence(tmp_path):
    waymark.build(write_islands(tmp_path / "map.osm"), tmp_path / "dataset")
    router = Router(tmp_path / "dataset")
    before = pickle.loads(pickle.dumps(router))
    router.update_traffic([(1, 2, 5)])
    after = pickle.loads(pickle.dumps(router))
    assert after.route([WEST, WEST_END]) == router.route([WEST, WEST_END]) != before.route([WEST, WEST_END])

    after.update_traffic([])
    with pytest.raises(pickle.PicklingError, match="in memory alone"):
        pickle.dumps(after)
    waymark.build(write_islands(tmp_path / "map.osm", oneway="yes"), tmp_path / "dataset")
    with pytest.raises(waymark.Error, match="built again"):
        pickle.loads(pickle.dumps(router))


def write_log(router, path, seed):
    rows = ["vehicle,time,lon,lat"]
    for trip, ends in enumerate(random_places(24, seed).reshape(-1, 2, 2)):
        if route := router.route(ends):
            for i, (lon, lat) in enumerate(route.geometry.coordinates[::3]):
                rows.append(f"{seed}-{trip},{1_900_000_000 + 3600 * seed + 12 * i},{lon},{lat}")
    path.write_text("\n".join(rows))
    return path


def test_a_cluster_that_loses_a_worker_gives_the_same_table_and_speeds(router, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "docs/examples"), prepend=os.pathsep)
    stops = random_places(1500)
    logs = [write_log(router, tmp_path / f"{seed}.csv", seed) for seed in range(12)]
    killed = []
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:

        def kill_a_worker(done, total):
            if done == 2:
                killed.append(min(client.run(os.getpid).values()))
                os.kill(killed[-1], signal.SIGKILL)

        spread_over_dask.spread_table(client, router, stops, tmp_path / "table.npy", 20, kill_a_worker)
        client.wait_for_workers(2)
        report = spread_over_dask.spread_learning(client, router, logs, tmp_path / "spread.csv", kill_a_worker)

    assert len(set(killed)) == 2
    assert np.array_equal(np.load(tmp_path / "table.npy"), router.table(stops).durations.astype(np.float32))
    assert report.trips == router.learn(logs, tmp_path / "whole.csv").trips > 50
    assert (tmp_path / "spread.csv").read_text() == (tmp_path / "whole.csv").read_text()
