"""Threads, signals and forks."""

import os
import shutil
import signal
import subprocess
import sys
import textwrap
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from sample import DEPOT, MAP, SHOP, random_places, write_islands

import waymark
from waymark import Router


@pytest.fixture
def ctrl_c() -> Iterator[threading.Event]:
    """Once the event is set, another thread presses Ctrl-C. It cannot run until this one lets go of the GIL."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    event = threading.Event()
    threading.Thread(target=lambda: event.wait() and os.kill(os.getpid(), signal.SIGINT), daemon=True).start()
    yield event
    sys.setswitchinterval(interval)
    signal.signal(signal.SIGINT, handler)


def test_ctrl_c_stops_a_build_and_keeps_the_old_dataset(tmp_path: Path, ctrl_c: threading.Event) -> None:
    old = waymark.build(write_islands(tmp_path / "map.osm"), tmp_path / "dataset").dataset
    files = sorted(tmp_path.iterdir())
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.set()
        waymark.build(MAP, tmp_path / "dataset", profiles=["car", "truck", "bike", "foot"])
    assert Router(tmp_path / "dataset").info() == old
    assert sorted(tmp_path.iterdir()) == files


def test_progress_is_reported_and_may_stop_a_build(tmp_path: Path) -> None:
    stages = []

    def progress(stage: str, fraction: float) -> None:
        stages.append((stage, fraction))
        if stage == "store":
            raise TimeoutError

    with pytest.raises(TimeoutError):
        waymark.build(write_islands(tmp_path / "map.osm"), tmp_path / "dataset", progress=progress)
    assert stages[0] == ("read", 0) and ("car CH", 0) in stages
    assert not (tmp_path / "dataset").exists()


def test_ctrl_c_stops_a_long_query(router: Router, ctrl_c: threading.Event) -> None:
    origins, destinations = random_places(300_000), random_places(300_000, seed=2)
    origins[-1] = np.nan  # A batch that gets this far raises an Error.
    with pytest.raises(KeyboardInterrupt) as caught:
        ctrl_c.set()
        router.route_many(origins, destinations, algorithm="dijkstra", overview=False)
    assert caught.value.__context__ is None and caught.traceback[-1].name == "route_many"
    assert router.route([DEPOT, SHOP]) is not None


def test_threads_share_a_router(router: Router) -> None:
    pairs = random_places(200).reshape(-1, 2, 2)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(router.route, pairs)) == list(map(router.route, pairs))


def run_script(script: str, dataset: Path) -> subprocess.CompletedProcess[str]:
    start = (
        f"import os, signal, sys, threading, waymark\nrouter = waymark.Router(sys.argv[1])\nplaces = {[DEPOT, SHOP]}"
    )
    command = [sys.executable, "-c", start + textwrap.dedent(script), dataset]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_a_forked_process_is_told_to_open_its_own_router_and_can_exit(dataset: Path) -> None:
    script = """
        if os.fork() == 0:
            signal.alarm(60)
            router.route(places)
        print(os.waitstatus_to_exitcode(os.wait()[1]), router.route(places) is not None)
    """
    result = run_script(script, dataset)
    assert "RuntimeError: A Router does not survive a fork" in result.stderr
    assert (result.stdout, result.returncode) == ("1 True\n", 0)


def test_searches_do_not_survive_a_fork_either(dataset: Path) -> None:
    script = """
        search = router.start_route(places, algorithm="parallel_alt")
        search.advance(5)
        replanner, field = router.replanner(places[0]), router.flow_field(places[0])
        if os.fork() == 0:
            signal.alarm(60)
            for call, value in ((search.advance, 5), (replanner.route_from, places[1]), (field.at, places[1])):
                try:
                    call(value)
                except RuntimeError as error:
                    print(error)
            sys.exit()
        print(os.waitstatus_to_exitcode(os.wait()[1]), search.advance(10**6))
    """
    output = run_script(script, dataset).stdout
    assert output.count("does not survive a fork") == 3 and output.endswith("0 True\n")


def test_python_can_exit_while_daemon_threads_work(dataset: Path) -> None:
    script = """
        started = threading.Semaphore(0)
        def work():
            while router.table(places * 10):
                started.release()
        for _ in range(4):
            threading.Thread(target=work, daemon=True).start()
        for _ in range(100):
            started.acquire()
    """
    assert run_script(script, dataset).returncode == 0


def test_a_mapped_router_answers_from_the_datasets_own_files(dataset: Path, tmp_path: Path) -> None:
    copy = shutil.copytree(dataset, tmp_path / "copy")  # Routers of other tests may still map the original.
    loaded = Router(copy)
    assert str(copy) not in Path("/proc/self/maps").read_text()
    mapped = Router(copy, mmap=True)
    assert str(copy) in Path("/proc/self/maps").read_text()
    assert np.array_equal(mapped.table(random_places(20)).durations, loaded.table(random_places(20)).durations)
