"""Places, lines and areas."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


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
class Waypoint:
    """Where a coordinate met the road, the `distance` that it moved, and the road's name."""

    location: tuple[float, float]
    distance: float
    name: str

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Point", "coordinates": list(self.location)}
