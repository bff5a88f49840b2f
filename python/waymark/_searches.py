"""The searches that outlast a call. Each keeps its router's data alive, and none survives a fork."""

from . import _core, results
from ._arguments import USUAL_RADIUS_M, Coordinate, coordinates


class RouteSearch:
    """A route that is searched for in slices, on the data and traffic of the moment of `Router.start_route`.

    Using it while another thread does raises RuntimeError.
    """

    def __init__(self, search: "_core.Handle") -> None:
        self._search = search

    def advance(self, vertices: int) -> bool:
        """Settles at most so many more vertices, and tells if the search is over. "ch" pauses only between legs."""
        return _core.search_advance(self._search, {"vertices": vertices})

    @property
    def route(self) -> results.Route | None:
        """What `Router.route` gives. Raises `Error` until the search is over."""
        return _core.search_route(self._search, {})

    @property
    def stats(self) -> results.Stats:
        """The work so far."""
        return _core.search_stats(self._search, {})


class Replanner:
    """From `Router.replanner`. Follows one vehicle, and repairs one search as it moves and as the traffic changes.

    Using it while another thread does raises RuntimeError.
    """

    def __init__(self, replanner: "_core.Handle") -> None:
        self._replanner = replanner

    def route_from(
        self, point: Coordinate, bearing: tuple[float, float] | None = None, radius: float | None = None
    ) -> results.Route | None:
        """The lightest legal route from where the vehicle is, under the traffic now in force. None if there is no way.

        A vehicle within 20 m of its last route, and within `radius` and `bearing`, is taken to have driven along it. So
        restrictions that began behind it hold, and it turns round on the spot only as a last resort.

        Args:
            bearing: The heading as (degrees, range).
            radius: How many metres the point may move to a road: by default 10,000, and `math.inf` for any distance.
        """
        return _core.replanner_route_from(self._replanner, _position(point, bearing, radius))

    def forget_route(self) -> None:
        """Makes the next point start a new trip, wherever it is. The search is kept."""
        _core.replanner_forget_route(self._replanner, {})


class FlowField:
    """The way from every road to one destination, on the data and traffic of the moment of `Router.flow_field`.

    Any number of threads may share it. `bearing` and `radius` are those of `Replanner.route_from`.
    """

    def __init__(self, field: "_core.Handle") -> None:
        self._field = field

    def at(
        self, point: Coordinate, bearing: tuple[float, float] | None = None, radius: float | None = None
    ) -> results.Flow | None:
        """Looks up the time and the next turn, without a search. None if there is no way.

        It cannot obey a restriction that began on an earlier road, so to drive, use `route_from`.
        """
        return _core.field_at(self._field, _position(point, bearing, radius))

    def route_from(
        self, point: Coordinate, bearing: tuple[float, float] | None = None, radius: float | None = None
    ) -> results.Route | None:
        """Follows the turns all the way. The route has the weight of `Router.route`'s."""
        return _core.field_route_from(self._field, _position(point, bearing, radius))

    @property
    def destination(self) -> results.Waypoint:
        """Where the destination met the road."""
        return _core.field_destination(self._field, {})

    @property
    def stats(self) -> results.Stats:
        """Of making it. Its versions tell when it is out of date."""
        return _core.field_stats(self._field, {})


def _position(point: Coordinate, bearing: object, radius: float | None) -> dict[str, object]:
    radius = USUAL_RADIUS_M if radius is None else radius
    return {"point": coordinates("point", [point]), "bearing": bearing, "radius": radius}
