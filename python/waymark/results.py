"""What `build` and a `Router` return. Durations are in seconds, distances in metres, places (longitude, latitude).

Later releases may add fields anywhere, so read them by name and do not construct these classes.
"""

# results.cpp fills the fields in the order that they have here.

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

_Item = TypeVar("_Item")


class _OnDemand(Sequence[_Item]):
    """A sequence that makes an item only when it is asked for."""

    __slots__ = ()

    def _item(self, index: int) -> _Item:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...
    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        chosen = range(len(self))[index]
        return list(map(self._item, chosen)) if isinstance(chosen, range) else self._item(chosen)


@dataclass(slots=True)
class LineString:
    """A line, with a row of `coordinates` for each point."""

    coordinates: NDArray[np.float64]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "LineString", "coordinates": self.coordinates.tolist()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LineString) and np.array_equal(self.coordinates, other.coordinates)


@dataclass(slots=True)
class MultiPolygon:
    """Polygons, each a list of closed rings: its outline, then its holes. Longitudes may pass 180."""

    coordinates: list[list[NDArray[np.float64]]]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "MultiPolygon", "coordinates": [[ring.tolist() for ring in part] for part in self.coordinates]}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MultiPolygon) and self.__geo_interface__ == other.__geo_interface__


@dataclass(slots=True)
class Stats:
    """The work that a request's searches did, and the data that they saw."""

    algorithm: str
    settled: int
    peak_queue: int
    dataset_version: str
    traffic_version: int


@dataclass(slots=True)
class Waypoint:
    """Where a coordinate met the road, the `distance` that it moved, and the road's name."""

    location: tuple[float, float]
    distance: float
    name: str

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Point", "coordinates": list(self.location)}


@dataclass(slots=True, eq=False)
class Waypoints(_OnDemand[Waypoint]):
    """A sequence of `Waypoint`, with their `locations` and `distances` as arrays too."""

    locations: NDArray[np.float64]
    distances: NDArray[np.float64]
    _names: bytes = field(repr=False)
    _name_bounds: NDArray[np.float64] = field(repr=False)

    def __len__(self) -> int:
        return len(self.distances)

    def _item(self, index: int) -> Waypoint:
        lon, lat = self.locations[index].tolist()
        name = self._names[int(self._name_bounds[index]) : int(self._name_bounds[index + 1])]
        return Waypoint((lon, lat), float(self.distances[index]), name.decode(errors="replace"))


@dataclass(slots=True)
class NearestRoad(Waypoint):
    """A waypoint, with the OSM `nodes` on either side."""

    nodes: tuple[int, int]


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
class Intersection:
    """The `bearings` of the roads that meet, whether each allows `entry`, and the indices of the two taken."""

    location: tuple[float, float]
    bearings: list[int]
    entry: list[bool]
    in_index: int | None
    out_index: int | None
    classes: list[str]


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
class Leg:
    """The way from one waypoint to the next. It has a `geometry` with `overview="by_legs"`."""

    duration: float
    distance: float
    weight: float
    summary: str
    steps: list[Step]
    pieces: list[Piece]
    geometry: LineString | None


@dataclass(slots=True)
class Breakdown:
    """Where a route's distance is driven. A class is OSM's `highway` without `_link`, "ferry" or "other"."""

    toll_distance: float
    distance_by_road_class: dict[str, float]


@dataclass(slots=True)
class Route:
    """`weight` is what routes minimise: seconds or metres, plus the profile's preferences and penalties."""

    duration: float
    distance: float
    weight: float
    geometry: LineString | None = field(repr=False)
    legs: list[Leg] = field(repr=False)
    waypoints: list[Waypoint]
    breakdown: Breakdown | None
    alternatives: list["Route"]
    stats: Stats = field(repr=False, compare=False)


@dataclass(slots=True, eq=False)
class Routes(_OnDemand[Route | None]):
    """A sequence with a `Route` or None for each pair. Their `durations` and `distances` are infinite for None."""

    durations: NDArray[np.float64]
    distances: NDArray[np.float64]
    _route_at: Callable[[int], Route | None] = field(repr=False)

    def __len__(self) -> int:
        return len(self.durations)

    def _item(self, index: int) -> Route | None:
        return self._route_at(index)

    def __reduce__(self) -> tuple[object, ...]:
        return Routes, (self.durations, self.distances, list(self).__getitem__)


@dataclass(slots=True, eq=False)
class Table:
    """Matrices with a row for each source and a column for each destination. A cell without a route is infinite.

    `fallback_speed_cells` has the row and the column of each cell that is an estimate.
    """

    _durations: NDArray[np.float64] | None = field(repr=False)
    _distances: NDArray[np.float64] | None = field(repr=False)
    sources: Waypoints
    destinations: Waypoints
    fallback_speed_cells: NDArray[np.int64]
    stats: Stats

    def __post_init__(self) -> None:
        self.fallback_speed_cells = self.fallback_speed_cells.astype(np.int64)

    @property
    def durations(self) -> NDArray[np.float64]:
        """Seconds, if `annotations` asked for them."""
        if self._durations is None:
            raise AttributeError("This table has no durations: ask for annotations='duration,distance'.")
        return self._durations

    @property
    def distances(self) -> NDArray[np.float64]:
        """Metres, if `annotations` asked for them."""
        if self._distances is None:
            raise AttributeError("This table has no distances: ask for annotations='duration,distance'.")
        return self._distances


@dataclass(slots=True)
class Matching:
    """One unbroken drive, with a `confidence` from 0 to 1."""

    route: Route
    confidence: float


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
    """Microseconds to find the weight, and with the path. `mismatches` counts weights that are not Dijkstra's."""

    name: str
    mean_us: float
    p99_us: float
    mean_path_us: float
    mean_settled: float
    mismatches: int
    index: PartInfo
    ranks: list[RankFigures]


@dataclass(slots=True)
class Comparison:
    """How the algorithms did on the same queries."""

    profile: str
    queries: int
    algorithms: list[AlgorithmFigures]


@dataclass(slots=True)
class TrafficReport:
    """`unmatched` lists the rows that fit no road: by index, or in CSV by line. They are kept for a newer map."""

    version: int
    applied: int
    unmatched: list[int]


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


@dataclass(slots=True)
class DatasetInfo:
    """`version` is a hash of the content: equal datasets have equal versions."""

    format_version: int
    version: str
    built_at: str
    built_by: str
    sources: list[SourceInfo]
    profiles: list[ProfileInfo]


@dataclass(slots=True)
class SkippedRestriction:
    """A turn restriction that a profile could not apply."""

    profile: str
    relation_id: int
    reason: str


@dataclass(slots=True)
class BuildReport:
    """The new dataset, the numbers of ways and nodes that it uses, and what was amiss in the map."""

    dataset: DatasetInfo
    ways: int
    nodes: int
    skipped_restrictions: list[SkippedRestriction] = field(repr=False)
    warnings: list[str]
