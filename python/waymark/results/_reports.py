"""What describes a dataset, its traffic and its algorithms."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any


@dataclass(slots=True)
class PartInfo:
    """What an algorithm's index took to make and takes to keep."""

    build_seconds: float
    bytes: int


@dataclass(slots=True)
class RankFigures:
    """Queries to the vertex that Dijkstra settles as number `rank`."""

    rank: int
    median_us: float
    mean_settled: float


@dataclass(slots=True)
class AlgorithmFigures:
    """Microseconds to find the weight, and with the path.

    The ratios are of its weights to Dijkstra's. `mismatches` counts those below 1 or above `epsilon`.
    """

    name: str
    mean_us: float
    p99_us: float
    mean_path_us: float
    mean_settled: float
    mismatches: int
    index: PartInfo
    ranks: list[RankFigures]
    epsilon: float
    mean_ratio: float
    worst_ratio: float


@dataclass(slots=True)
class LabelFigures:
    """Microseconds to find the weight, the duration and the distance in hub labels, made for the queries' ends."""

    mean_us: float
    p99_us: float
    mean_hubs: float
    mismatches: int
    index: PartInfo


@dataclass(slots=True)
class Comparison:
    """How the algorithms did on the same queries."""

    profile: str
    queries: int
    algorithms: list[AlgorithmFigures]
    labels: LabelFigures | None = None


@dataclass(slots=True)
class TrafficReport:
    """`unmatched` lists the rows that fit no road: by index, or in CSV by line. They are kept for a newer map."""

    version: int
    applied: int
    unmatched: list[int]
    removed: int = 0


@dataclass(slots=True)
class EventReport:
    """The `events` that were put, as GeoJSON features with the roads that each binds. `version` is the traffic's."""

    version: int
    events: list[dict[str, Any]]
    removed: int


@dataclass(slots=True)
class TrafficInfo:
    """Counts what is in force for a profile; a way once for each direction. `version` rises with every change."""

    profile: str
    version: int
    speeds: int
    closures: int
    unmatched: int
    updated: datetime | None
    next_expiry: datetime | None


@dataclass(slots=True)
class SourceInfo:
    """A map file. Its `timestamp` is in ISO 8601."""

    name: str
    timestamp: str
    bytes: int


@dataclass(slots=True)
class ProfileInfo:
    """A profile's sizes. `example_trip` is two places far apart that have a route."""

    name: str
    segments: int
    vertices: int
    edges: int
    landmarks: int
    restrictions: int
    skipped_restrictions: int
    example_trip: tuple[tuple[float, float], tuple[float, float]]
    timed_rules: int = 0
    arcs_with_speeds: int = 0


@dataclass(slots=True)
class DatasetInfo:
    """`version` is a hash of the content."""

    format_version: int
    version: str
    built_at: str
    built_by: str
    sources: list[SourceInfo]
    profiles: list[ProfileInfo]
    timezones: list[str] = field(default_factory=list)
    holidays: list[str] = field(default_factory=list)


@dataclass(slots=True)
class SkippedRestriction:
    """A turn restriction that a profile could not apply."""

    profile: str
    relation_id: int
    reason: str


@dataclass(slots=True)
class UnreadTag:
    """A tag that bears on routes, but that some profile did not understand. `examples` are such as "way 4711"."""

    key: str
    value: str
    count: int
    examples: list[str]


@dataclass(slots=True)
class BuildReport:
    """The new dataset, the numbers of ways and nodes that it uses, and what was amiss in the map."""

    dataset: DatasetInfo
    ways: int
    nodes: int
    skipped_restrictions: list[SkippedRestriction] = field(repr=False)
    warnings: list[str]
    unread_tags: list[UnreadTag] = field(default_factory=list, repr=False)
