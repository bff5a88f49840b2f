"""The answers of the other services."""

from dataclasses import dataclass, field

from ._geometry import MultiPolygon, Waypoint
from ._route import Route, Stats


@dataclass(slots=True)
class NearestRoad(Waypoint):
    """A waypoint, with the OSM `nodes` on either side."""

    nodes: tuple[int, int]


@dataclass(slots=True)
class Turn:
    """At a junction, barrier or signal `distance` ahead, onto the OSM `way` with its `name`. It may be straight on."""

    location: tuple[float, float]
    distance: float
    bearing_before: int
    bearing_after: int
    way: int
    name: str


@dataclass(slots=True)
class Flow:
    """What is left to a flow field's destination, the `bearing` in which to set off, and the next `turn`.

    There is no bearing on the destination's own junction, and no turn if the destination comes first.
    """

    waypoint: Waypoint
    duration: float
    distance: float
    weight: float
    bearing: int | None
    turn: Turn | None


@dataclass(slots=True)
class Contradiction:
    """A place where a trace did what the map forbids. `kind` is "oneway", "turn" or "access"."""

    kind: str
    way: int
    location: tuple[float, float]


@dataclass(slots=True)
class Matching:
    """One unbroken drive, with a `confidence` from 0 to 1."""

    route: Route
    confidence: float
    contradictions: list[Contradiction] = field(default_factory=list)


@dataclass(slots=True)
class Tracepoint(Waypoint):
    """A matched point, with its matching, its waypoint there, and the number of places that were nearly as likely."""

    matchings_index: int
    waypoint_index: int | None
    alternatives_count: int


@dataclass(slots=True)
class Match:
    """There is a tracepoint for each coordinate, or None where it was left out."""

    matchings: list[Matching]
    tracepoints: list[Tracepoint | None]


@dataclass(slots=True)
class Trip:
    """Each coordinate's index in the `order` visited, and the route through them."""

    order: list[int]
    route: Route


@dataclass(slots=True)
class Contour:
    """Covers the roads to which a route takes at most `limit` seconds or metres."""

    limit: float
    geometry: MultiPolygon = field(repr=False)


@dataclass(slots=True)
class Isochrone:
    """The contours are in the request's order."""

    waypoint: Waypoint
    contours: list[Contour]
    stats: Stats = field(repr=False, compare=False)


@dataclass(slots=True)
class TileRoad:
    """The `line` counts east and south from the tile's corner, 4096 to a side. `speed` is km/h, or 0 if closed."""

    line: list[tuple[int, int]]
    name: str
    road_class: str
    speed: float
    is_two_way: bool
    is_live: bool
    is_scrap: bool
    is_by_event: bool = False
