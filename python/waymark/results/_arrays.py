"""Results in bulk, which make no object for a cell, a point or a route until it is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ._geometry import Waypoint
from ._route import Route, Stats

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
class Neighbours:
    """Matrices with a row for each stop, and in it the others that it reaches soonest, the soonest first.

    If a stop reaches too few, its row ends in -1 for `stops` and in infinity for the rest.
    """

    stops: NDArray[np.int64]
    durations: NDArray[np.float64]
    distances: NDArray[np.float64]

    def __post_init__(self) -> None:
        self.stops = self.stops.astype(np.int64)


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
    _toll_distances: NDArray[np.float64] | None = field(default=None, repr=False)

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

    @property
    def toll_distances(self) -> NDArray[np.float64]:
        """The metres with a toll, if `annotations` asked for them."""
        if self._toll_distances is None:
            raise AttributeError("This table has no toll distances: add 'toll_distance' to its annotations.")
        return self._toll_distances
