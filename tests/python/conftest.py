import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from sample import MAP

import waymark


@pytest.fixture(scope="session")
def dataset(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("sample") / "helsinki.waymark"
    waymark.build(MAP, path, profiles=["car", "truck"], landmarks=4, timezone="Europe/Helsinki")
    return path


@pytest.fixture(scope="session")
def router(dataset: Path) -> waymark.Router:
    return waymark.Router(dataset)


@pytest.fixture(scope="session")
def cli(dataset: Path) -> Callable[..., Any]:
    """Runs a command on the dataset, and reads its JSON."""
    program = os.environ.get("WAYMARK_PROGRAM", "waymark")
    return lambda command, *arguments: json.loads(subprocess.check_output([program, command, dataset, *arguments]))
