from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Literal, Unpack

from numpy.typing import NDArray

from . import _arguments, _core, results
from ._arguments import (
    Clock,
    Coordinate,
    Coordinates,
    Indices,
    Options,
    Path,
    RouteOptions,
    ServiceTimes,
    Snapping,
    Time,
    Vehicle,
    not_empty,
    words,
)
from ._cost_oracle import CostOracle
from ._open_dataset import OpenDataset
from ._searches import FlowField, Replanner, RouteSearch


class Router(OpenDataset):
    """Answers queries on one dataset.

    The services take the keyword arguments of `RouteOptions`, `Options` or `Vehicle` beside their own, and raise
    `Error` for a bad request. Any number of threads may share a router, and other threads run while it works. It does
    not survive a fork, but it can be pickled: each process then maps the same dataset.
    """

    def route(
        self,
        coordinates: Coordinates,
        *,
        alternatives: int = 0,
        waypoints: Indices | None = None,
        continue_straight: bool | None = None,
        algorithm: str | None = None,
        epsilon: float = 1,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        arrive_by: Time | None = None,
        clock: Clock | None = None,
        service_times: ServiceTimes | None = None,
        **options: Unpack[RouteOptions],
    ) -> results.Route | None:
        """The lightest legal route through two or more coordinates, in order. None if they are not connected.

        Args:
            alternatives: Up to so many more routes between two coordinates, at most 3.
            waypoints: The indices of the coordinates that end legs. The vehicle drives on through the others.
            continue_straight: Forbids turning round at stops. Without it, as the preset or the profile says.
            algorithm: "ch", "hpa", "alt", "parallel_alt", "astar", "bidijkstra" or "dijkstra". All find one weight.
            epsilon: Above 1, "astar" and "alt" hurry, and may give a legal route of so many times the least weight.
            snapping: "any" takes the nearest road, even a ferry or a small component. "stop" never takes a motorway, a
                slip road or a tunnel.
            depart_at, arrive_by: A datetime, a time of day, ISO 8601 or "now". Without a zone, it is the map's own.
            clock: "running" takes each road as it is when the vehicle gets there, "frozen" all as they are at the time
                given. Tables are frozen by default, and the rest run.
            service_times: The seconds that the vehicle stays at each stop on its way, or one value for all.
        """
        request = self._request(coordinates, options, RouteOptions) | _arguments.route_shape(alternatives, waypoints)
        request.update(continue_straight=continue_straight, algorithm=algorithm, epsilon=epsilon, snapping=snapping)
        request.update(_arguments.timing(depart_at=depart_at, arrive_by=arrive_by, clock=clock))
        request.update(service_times=_arguments.stays(service_times, coordinates))
        return _core.route(self._router, request)

    def route_many(
        self,
        origins: Coordinates,
        destinations: Coordinates,
        *,
        algorithm: str | None = None,
        epsilon: float = 1,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        arrive_by: Time | None = None,
        clock: Clock | None = None,
        **options: Unpack[RouteOptions],
    ) -> results.Routes:
        """The `route` from each origin to the destination at the same index, on all cores.

        A list for the points, such as `radiuses`, has two items: the origins' and the destinations'. A pair with
        a point that finds no road has no route. `overview=False` saves time if durations and distances are enough.
        """
        request = self._request([(0, 0), (0, 0)], options, RouteOptions)
        request.update(origins=_arguments.coordinates("origins", origins), threads=self._threads)
        request.update(destinations=_arguments.coordinates("destinations", destinations))
        request.update(algorithm=algorithm, epsilon=epsilon, snapping=snapping)
        request.update(_arguments.timing(depart_at=depart_at, arrive_by=arrive_by, clock=clock))
        return _core.route_many(self._router, request)

    def start_route(
        self,
        coordinates: Coordinates,
        *,
        alternatives: int = 0,
        waypoints: Indices | None = None,
        continue_straight: bool | None = None,
        algorithm: str | None = None,
        epsilon: float = 1,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        arrive_by: Time | None = None,
        clock: Clock | None = None,
        service_times: ServiceTimes | None = None,
        **options: Unpack[RouteOptions],
    ) -> RouteSearch:
        """Checks the request and snaps the coordinates as `route` does, and leaves the search to be done in slices."""
        request = self._request(coordinates, options, RouteOptions) | _arguments.route_shape(alternatives, waypoints)
        request.update(continue_straight=continue_straight, algorithm=algorithm, epsilon=epsilon, snapping=snapping)
        request.update(_arguments.timing(depart_at=depart_at, arrive_by=arrive_by, clock=clock))
        request.update(service_times=_arguments.stays(service_times, coordinates))
        return RouteSearch(_core.start_route(self._router, request))

    def replanner(
        self, destination: Coordinate, *, snapping: Snapping = "default", **options: Unpack[RouteOptions]
    ) -> Replanner:
        """Guides one vehicle to the destination, to which the points' options, such as `radiuses`, apply."""
        request = self._request([destination], options, RouteOptions)
        return Replanner(_core.replanner(self._router, request | {"snapping": snapping}))

    def flow_field(
        self, destination: Coordinate, *, snapping: Snapping = "default", **options: Unpack[RouteOptions]
    ) -> FlowField:
        """Finds the way from every road to the destination, to which the points' options, such as `radiuses`, apply."""
        request = self._request([destination], options, RouteOptions)
        return FlowField(_core.flow_field(self._router, request | {"snapping": snapping}))

    def table(
        self,
        coordinates: Coordinates,
        *,
        sources: Indices | None = None,
        destinations: Indices | None = None,
        annotations: str | Iterable[str] = "duration",
        fallback_speed: float | None = None,
        fallback_coordinate: Literal["input", "snapped"] = "input",
        scale_factor: float = 1,
        continue_straight: bool | None = None,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        clock: Clock | None = None,
        **options: Unpack[Options],
    ) -> results.Table:
        """The duration or distance of the route from each source to each destination, on all cores.

        Args:
            sources, destinations: The indices of the coordinates that are the rows and the columns. None for all.
            annotations: The matrices to compute: some of "duration", "distance" and "toll_distance".
            fallback_speed: Metres a second. Estimates the cells without a route along the great circle.
            fallback_coordinate: The places that such an estimate joins.
            scale_factor: Multiplies every duration.
            continue_straight: Passes each point in one direction, so that a tour's cells need no turning round.
        """
        request = self._request(coordinates, options)
        request.update(sources=not_empty("sources", sources), destinations=not_empty("destinations", destinations))
        request.update(annotations=annotations, scale_factor=scale_factor, snapping=snapping)
        request.update(fallback_speed=fallback_speed, fallback_coordinate=fallback_coordinate)
        request.update(continue_straight=continue_straight)
        request.update(_arguments.timing(depart_at=depart_at, clock=clock))
        return _core.table(self._router, request)

    def cost_oracle(
        self,
        coordinates: Coordinates,
        *,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        **options: Unpack[Options],
    ) -> CostOracle:
        """Prepares the coordinates on all cores, so that any cell of their `table` is known without a search.

        The clock is frozen at `depart_at`.
        """
        request = self._request(coordinates, options)
        request.update(_arguments.timing(depart_at=depart_at), snapping=snapping)
        return CostOracle(_core.cost_oracle(self._router, request))

    def nearest(
        self,
        coordinate: Coordinate,
        *,
        number: int = 1,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        **options: Unpack[Options],
    ) -> list[results.NearestRoad]:
        """Up to `number` roads, closest first, by default at any distance. Routes and tables use the first."""
        request = _arguments.request([coordinate], options, radius=None)
        request.update(number=number, snapping=snapping)
        request.update(_arguments.timing(depart_at=depart_at))
        return _core.nearest(self._router, request)

    def match(
        self,
        coordinates: Coordinates,
        *,
        timestamps: Sequence[float] | Sequence[datetime] | NDArray[Any] | None = None,
        gaps: Literal["split", "ignore"] = "split",
        tidy: bool = False,
        waypoints: Indices | None = None,
        **options: Unpack[RouteOptions],
    ) -> results.Match | None:
        """The drives that a GPS trace most likely recorded. None if no two of its points can be joined.

        Here a radius is the standard deviation of the point's error, by default 5 m. For the rest, see `route`.

        Args:
            timestamps: One for each coordinate, as seconds, datetimes or NumPy's times. They must not fall.
            gaps: Whether a long pause splits the trace, unless the vehicle waited or drove on.
            tidy: Of points that lie together, keeps only one.
        """
        request = _arguments.request(coordinates, options, RouteOptions, radius=None)
        if timestamps is not None:
            request.update(timestamps=[_arguments.unix_seconds(time) for time in timestamps])
        request.update(gaps=gaps, tidy=tidy)
        request.update(waypoints=not_empty("waypoints", waypoints))
        return _core.match(self._router, request)

    def match_logs(
        self,
        logs: Path | Iterable[Path],
        *,
        profile: str | None = None,
        accuracy: float = 5,
        encoding: str | None = None,
    ) -> results.MatchedLogs:
        """Cuts GPS logs into trips, and matches those on all cores.

        Args:
            logs: GPX files, or CSV files with a vehicle, a time, a longitude and a latitude. They may be gzipped.
            accuracy: The standard deviation of a fix, in metres.
            encoding: Of the CSV files, such as "windows-1250". None to detect it.
        """
        return _core.match_logs(
            self._router, dict(logs=_arguments.listed(logs), profile=profile, accuracy=accuracy, encoding=encoding)
        )

    def learn(
        self,
        logs: Path | Iterable[Path],
        output: Path,
        *,
        profile: str | None = None,
        accuracy: float = 5,
        encoding: str | None = None,
        totals: Path | Iterable[Path] = (),
        save_totals: Path | None = None,
    ) -> results.LearnReport:
        """Writes the typical speeds that GPS logs show, as a file for `build`. For the rest, see `match_logs`.

        Args:
            totals: Those that earlier runs have saved, to be added to the logs.
            save_totals: A file for all that a later run needs of this one.
        """
        files = dict(
            logs=_arguments.listed(logs), output=output, totals=_arguments.listed(totals), save_totals=save_totals
        )
        return _core.learn(self._router, {**files, "profile": profile, "accuracy": accuracy, "encoding": encoding})

    def trip(
        self,
        coordinates: Coordinates,
        *,
        roundtrip: bool = True,
        source: Literal["any", "first"] = "any",
        destination: Literal["any", "last"] = "any",
        continue_straight: bool | None = None,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        clock: Clock | None = None,
        service_times: ServiceTimes | None = None,
        **options: Unpack[RouteOptions],
    ) -> results.Trip | None:
        """A quick order for the coordinates, the best possible for up to 15, and its `route`. None if none joins all.

        Args:
            roundtrip: Returns to the start.
            source, destination: Whether the first coordinate must come first, and the last one last.
            continue_straight: Forbids turning round at stops, unless there is no other way on.
        """
        request = self._request(coordinates, options, RouteOptions)
        request.update(roundtrip=roundtrip, source=source, destination=destination, snapping=snapping)
        request.update(continue_straight=continue_straight)
        request.update(_arguments.timing(depart_at=depart_at, clock=clock))
        request.update(service_times=_arguments.stays(service_times, coordinates))
        return _core.trip(self._router, request)

    def isochrone(
        self,
        coordinate: Coordinate,
        *,
        seconds: float | Iterable[float] = (),
        meters: float | Iterable[float] = (),
        reverse: bool = False,
        snapping: Snapping = "default",
        depart_at: Time | None = None,
        arrive_by: Time | None = None,
        clock: Clock | None = None,
        **options: Unpack[Options],
    ) -> results.Isochrone:
        """The areas within each of up to 20 `seconds` or `meters` from the coordinate, or with `reverse` to it."""
        request = self._request([coordinate], options)
        request.update(seconds=seconds if isinstance(seconds, Iterable) else [seconds], reverse=reverse)
        request.update(meters=meters if isinstance(meters, Iterable) else [meters], snapping=snapping)
        request.update(_arguments.timing(depart_at=depart_at, arrive_by=arrive_by, clock=clock))
        return _core.isochrone(self._router, request)

    def tile(self, x: int, y: int, z: int, **vehicle: Unpack[Vehicle]) -> list[results.TileRoad]:
        """The vehicle's roads in a Web Mercator tile, the most important first. Below zoom 14, not the lesser ones."""
        return _core.tile(self._router, _arguments.vehicle(vehicle) | {"x": x, "y": y, "z": z})

    def compare(
        self,
        *,
        algorithms: str | Iterable[str] | None = None,
        queries: int = 1000,
        seed: int = 1,
        by_rank: bool = False,
        labels: bool = False,
        epsilon: float = 1,
        depart_at: Time | None = None,
        clock: Clock | None = None,
        **vehicle: Unpack[Vehicle],
    ) -> results.Comparison:
        """Times the algorithms on random queries, and checks their weights against Dijkstra's.

        Args:
            algorithms: Without them, all that the dataset supports.
            by_rank: Also measures trips to the vertex that Dijkstra settles 2^k-th, for each k.
            labels: Also measures the hub labels of a `cost_oracle`, made for the queries' ends.
            epsilon: For "astar" and "alt", as in `route`.
        """
        request = _arguments.vehicle(vehicle)
        request.update(algorithms=not_empty("algorithms", words(algorithms)), queries=queries)
        request.update(seed=seed, by_rank=by_rank, labels=labels, epsilon=epsilon)
        request.update(_arguments.timing(depart_at=depart_at, clock=clock))
        return _core.compare(self._router, request)
