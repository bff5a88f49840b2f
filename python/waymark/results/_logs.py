from dataclasses import dataclass, field
from datetime import datetime

from ._geometry import LineString
from ._services import Contradiction


@dataclass(slots=True)
class Stand:
    """A minute or more in one place."""

    location: tuple[float, float]
    start: datetime
    duration: float


@dataclass(slots=True)
class LoggedTrip:
    """From one long stand to the next. It has a line for each part that was matched, and `distance` is their length."""

    vehicle: str
    start: datetime
    end: datetime
    distance: float
    moving_time: float
    stands: list[Stand]
    fixes: int
    matched_fixes: int
    confidence: float
    contradictions: list[Contradiction]
    lines: list[LineString] = field(repr=False)


@dataclass(slots=True)
class SkippedRows:
    """The rows of a file that were passed over for one cause."""

    file: str
    cause: str
    count: int
    first_line: int


@dataclass(slots=True)
class CommonContradiction(Contradiction):
    """One that three `trips` or more have."""

    trips: int


@dataclass(slots=True)
class LogReport:
    """What the logs held."""

    fixes: int
    trips: int
    matched_trips: int
    skipped: list[SkippedRows]
    contradictions: list[CommonContradiction] = field(repr=False)


@dataclass(slots=True)
class MatchedLogs:
    """The `trips` come vehicle by vehicle, and in order of time."""

    trips: list[LoggedTrip] = field(repr=False)
    report: LogReport


@dataclass(slots=True)
class PredictionFigures:
    """Of the durations of held-out trips. A mean is of the absolute error, as a share of the true duration."""

    trips: int
    mean_before: float
    mean_after: float
    median_ratio_before: float
    median_ratio_after: float


@dataclass(slots=True)
class LearnReport:
    """The shares are those of the network's length that the `trips` saw."""

    logs: LogReport
    trips: int
    error: PredictionFigures
    error_by_hour: list[PredictionFigures] = field(repr=False)
    seen_share: float
    seen_share_of_main_roads: float
    warnings: list[str]
