"""A route and its parts."""

from dataclasses import dataclass, field
from datetime import datetime

from ._geometry import LineString, Waypoint


@dataclass(slots=True)
class Stats:
    """The work that a request's searches did, and the data that they saw."""

    algorithm: str
    settled: int
    peak_queue: int
    dataset_version: str
    traffic_version: int


@dataclass(slots=True)
class Maneuver:
    """An instruction, in OSRM's terms. Treat an unknown `type` as a turn. A roundabout's `exit` counts from 1."""

    type: str
    modifier: str | None
    location: tuple[float, float]
    bearing_before: int
    bearing_after: int
    exit: int | None


@dataclass(slots=True)
class Lane:
    """The arrows on a lane, or "none", and whether it suits the route."""

    indications: list[str]
    valid: bool


@dataclass(slots=True)
class Intersection:
    """The `bearings` of the roads that meet, whether each allows `entry`, and the indices of the two taken."""

    location: tuple[float, float]
    bearings: list[int]
    entry: list[bool]
    in_index: int | None
    out_index: int | None
    classes: list[str]
    lanes: list[Lane] = field(default_factory=list)


@dataclass(slots=True)
class Step:
    """A maneuver, and the way to the next."""

    maneuver: Maneuver
    duration: float
    distance: float
    weight: float
    name: str
    ref: str
    destinations: str
    exits: str
    rotary_name: str
    mode: str
    driving_side: str
    geometry: LineString
    intersections: list[Intersection]


@dataclass(slots=True)
class Piece:
    """The part of a leg between two consecutive OSM nodes, without turns. `is_live` if it has a live speed."""

    from_node: int
    to_node: int
    way: int
    duration: float
    distance: float
    weight: float
    is_live: bool


@dataclass(slots=True)
class Breakdown:
    """Where a route's distance is driven. A class is OSM's `highway` without `_link`, "ferry" or "other"."""

    toll_distance: float
    distance_by_road_class: dict[str, float]
    distance_by_zone: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True)
class Leg:
    """The way from one waypoint to the next. It has a `geometry` with `overview="by_legs"`.

    With a time in the request it has a `departure` and an `arrival`, by the clocks there.
    """

    duration: float
    distance: float
    weight: float
    summary: str
    steps: list[Step]
    pieces: list[Piece]
    geometry: LineString | None
    departure: datetime | None = None
    arrival: datetime | None = None
    breakdown: Breakdown | None = None


@dataclass(slots=True)
class TimedRestriction:
    """A tag that depends on the time: `key`=`value` in those `hours`, and under any further `condition`."""

    key: str
    value: str
    hours: str
    condition: str
    way: int
    name: str
    location: tuple[float, float]


@dataclass(slots=True)
class Route:
    """`weight` is what routes minimise: seconds or metres, plus the profile's preferences and penalties.

    It is at most `epsilon` times the least. Without a time, it lists the `timed_restrictions` that it passes.
    """

    duration: float
    distance: float
    weight: float
    geometry: LineString | None = field(repr=False)
    legs: list[Leg] = field(repr=False)
    waypoints: list[Waypoint]
    breakdown: Breakdown | None
    alternatives: list["Route"]
    epsilon: float
    stats: Stats = field(repr=False, compare=False)
    timed_restrictions: list[TimedRestriction] = field(default_factory=list, repr=False)

    @property
    def exact(self) -> bool:
        """Whether no legal route can be lighter."""
        return self.epsilon == 1
