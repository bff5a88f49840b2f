"""Seeded requests that between them need every part of a dataset, and two datasets that answer them differently."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from proofs.server import Reply, Server
from proofs.trial import Trial, Violation, require

PROFILES = ("car", "truck")
PROFILE_OPTIONS = tuple(f"--profile={profile}" for profile in PROFILES)
STOPS = 8
FRESH_START_EVERY = 4  # Rounds. So often, there is no dataset or no store yet.


def choose_questions(trial: Trial, dataset: Path, server: Server) -> list[str]:
    """Their stops lie in the box of the dataset's example trip, and `server` finds routes for them all."""
    (lon_a, lat_a), (lon_b, lat_b) = json.loads(trial.run("info", dataset, "--json"))["profiles"][0]["example_trip"]
    uniform = trial.random.uniform
    stops: list[str] = []
    for _ in range(100 * STOPS):
        stops.append(f"{uniform(lon_a, lon_b):.6f},{uniform(lat_a, lat_b):.6f}")
        questions = questions_about([*stops, stops[0]])
        if any(server.request("GET", question).status != 200 for question in questions):
            del stops[-1 if len(stops) > 2 else 0 :]  # Of just two, either may be the one that is cut off.
        elif len(stops) == STOPS:
            return questions
    raise Violation(f"{dataset} joins no {STOPS} random stops")


def questions_about(stops: list[str]) -> list[str]:
    points = ";".join(stops)
    options = ["overview=full", "algorithm=alt", "height=4.2&weight=30", "annotations=nodes,ways,speed", "steps=true"]
    return [
        *(f"/route/v1/car/{points}?{option}" for option in options),
        f"/route/v1/truck/{points}?annotations=nodes,speed",
        *(f"/table/v1/{profile}/{points}?annotations=duration,distance" for profile in PROFILES),
    ]


def ask(server: Server, questions: list[str]) -> list[Reply]:
    return [server.request("GET", question) for question in questions]


def edition_options(trial: Trial) -> list[tuple[str, ...]]:
    """For two builds: in the second, the car takes the shortest routes."""
    shortest = trial.folder / "shortest.toml"
    shortest.write_text('extends = "car"\nname = "car"\nminimise = "distance"\n')
    return [PROFILE_OPTIONS, (f"--profile={shortest}", *PROFILE_OPTIONS[1:])]


@dataclass(frozen=True)
class Edition:
    options: tuple[str, ...]  # Of its build.
    size: int  # In bytes.
    answers: list[Reply]


class Editions:
    """Two builds of the trial's map, and the check that a dataset is wholly one of them."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._questions: list[str] = []
        self.first, self.second = map(self._build, edition_options(trial))
        require(self.first.answers != self.second.answers, "the two builds cannot be told apart")

    def begin_round(self, number: int, dataset: Path, found: Edition | None) -> Edition | None:
        """Removes the dataset in some rounds, and sees that there is one in the others. Returns what it then is."""
        if number % FRESH_START_EVERY == 0:
            shutil.rmtree(dataset, ignore_errors=True)
            return None
        if found is None:
            self._trial.build(dataset, *self.first.options)
        return found or self.first

    def other_than(self, edition: Edition | None) -> Edition:
        return self.second if edition is self.first else self.first

    def found_at(self, dataset: Path) -> Edition | None:
        if not dataset.exists():
            return None
        self._trial.run("verify", dataset)
        with Server(self._trial, dataset) as server:
            answers = ask(server, self._questions)
        require(answers in (self.first.answers, self.second.answers), f"{dataset} answers like neither build")
        return self.first if answers == self.first.answers else self.second

    def _build(self, options: tuple[str, ...]) -> Edition:
        dataset = self._trial.build(self._trial.folder / "edition", *options)
        with Server(self._trial, dataset) as server:
            self._questions = self._questions or choose_questions(self._trial, dataset, server)
            return Edition(options, size_of(dataset), ask(server, self._questions))


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())
