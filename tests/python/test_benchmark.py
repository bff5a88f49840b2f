"""The rule by which the benchmark tells a loss from noise."""

import importlib
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("ours", "expected"),
    [
        ([110, 112, 109, 115, 111], True),
        ([110, 112, 100, 115, 111], False),  # One run was as quick as theirs.
        ([102, 102, 102, 102, 102], False),  # Too small to matter.
        ([80, 82, 79, 85, 81], False),
    ],
)
def test_only_a_clear_loss_is_flagged(monkeypatch: pytest.MonkeyPatch, ours: list[float], expected: bool) -> None:
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    assert importlib.import_module("benchmark.against").is_loss(ours, [100, 101, 99, 100, 101]) == expected
