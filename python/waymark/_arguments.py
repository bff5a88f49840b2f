"""The options that services share, and how the many forms of an argument become the one that the extension reads."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, time
from numbers import Real
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._error import Error


class GeoInterface(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Coordinate: TypeAlias = Sequence[float] | NDArray[Any]
Coordinates: TypeAlias = Sequence[Coordinate] | NDArray[Any]
Indices: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Area: TypeAlias = GeoInterface | Mapping[str, Any] | Coordinates
Approach: TypeAlias = Literal["unrestricted", "curb", "opposite"]
Snapping: TypeAlias = Literal["default", "any", "stop"]
Time: TypeAlias = datetime | time | np.datetime64 | str
Clock: TypeAlias = Literal["running", "frozen"]
ServiceTimes: TypeAlias = float | Sequence[float | None] | NDArray[Any]

# Without a limit, points with longitude and latitude swapped all meet one far road, and their table is all zeros.
USUAL_RADIUS_M = 10_000


class Vehicle(TypedDict, total=False):
    """The keyword arguments that say what is driving. None is the same as leaving one out.

    Attributes:
        profile: A profile or preset. Without one, the dataset's first profile.
        height, width, length: Metres, in place of the profile's.
        weight, axle_load: Tonnes.
        hazmat: Keeps off roads with any ban on hazardous goods.
        tunnel_code: The load's ADR code, "B" to "E". Like `hazmat`, but opens tunnels of the categories before it.
        exclude: Any of "toll", "motorway", "ferry", "tunnel" and "unpaved".
        avoid: An area to keep out of, or several. Each is a ring of coordinates, GeoJSON with polygons, or an object
            with such a `__geo_interface__`.
        speeds: Without a time, "weekday" takes the dataset's typical speeds, averaged over working hours.
        top_speed: In km/h.
        duration_factor: Multiplies the time on every road and turn, but not on ferries.
        factors: Multiply the weight, never the duration, of road classes and of "toll", "tunnel", "unpaved" and
            "truck_route". Such as {"residential": 3}.
        area_factors: The same for the roads in areas, as pairs of an area and its factor.
        destination_only: Areas, given like `avoid`, that only trips which start or end inside may enter.
    """

    profile: str | None
    height: float | None
    width: float | None
    length: float | None
    weight: float | None
    axle_load: float | None
    hazmat: bool | None
    tunnel_code: Literal["B", "C", "D", "E"] | None
    exclude: str | Iterable[str] | None
    avoid: Area | Iterable[Area] | None
    speeds: Literal["free", "weekday"] | None
    top_speed: float | None
    duration_factor: float | None
    factors: Mapping[str, float] | None
    area_factors: Iterable[tuple[Area, float]] | None
    destination_only: Area | Iterable[Area] | None


class Options(Vehicle, total=False):
    """The `Vehicle`'s keyword arguments and the points'. Those take one value for all, or a list with one or None each.

    Attributes:
        radiuses: How many metres a point may move to a road: by default 10,000, and `math.inf` for any distance.
        bearings: The heading as (degrees, range): 0 to 360 from north, give or take 0 to 180.
        approaches: The side of a two-way road that a point must be on: "unrestricted", "curb" or "opposite".
        streets: The name or number of a point's street, which is preferred to nearer roads if it is close by.
    """

    radiuses: float | Sequence[float | None] | NDArray[Any] | None
    bearings: tuple[float, float] | Sequence[tuple[float, float] | None] | NDArray[Any] | None
    approaches: Approach | Sequence[Approach | None] | None
    streets: str | Sequence[str | None] | None


class RouteOptions(Options, total=False):
    """The `Options`, and the keyword arguments that say what a route holds.

    Attributes:
        overview: The route's geometry, by default "full". "by_legs" gives each leg its own instead; False gives none.
        steps: Fills each leg's `steps` and `summary`.
        annotations: Fills each leg's `pieces`.
        breakdown: Fills the `breakdown` of the route and of each leg.
    """

    overview: Literal["full", "simplified", "by_legs", False]
    steps: bool
    annotations: bool
    breakdown: bool


class Preset(Vehicle, total=False):
    """A vehicle that requests name in place of a profile. These keys serve the requests and points that have none."""

    approaches: Approach | None
    radiuses: float | None
    snapping: Snapping | None
    continue_straight: bool | None
    depart_at: Time | None
    clock: Clock | None


class Zone(TypedDict, total=False):
    """An area that binds every request, and that a breakdown reports by its name.

    Attributes:
        area: Given like `avoid`.
        rule: With "none" and no factor, the zone is only reported.
        factor: Multiplies the weight of its roads.
        hours: When the rule and the factor hold, such as "Mo-Fr 07:00-19:00". Without a time, they always do.
        profiles: The profiles and presets that it binds. Without any, all.
    """

    area: Area | Iterable[Area]
    rule: Literal["avoid", "destination_only", "none"]
    factor: float
    hours: str
    profiles: str | Iterable[str]


def vehicle(given: Mapping[str, Any], kind: type = Vehicle) -> dict[str, object]:
    """Refuses the keys that `kind` lacks, since a misspelt limit would give an illegal route."""
    if unknown := given.keys() - kind.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    arguments = dict(given)
    for name in given.keys() & {"exclude", "profiles"}:
        names = words(given[name])
        arguments[name] = list(names) if isinstance(names, Iterable) else names
    for name in given.keys() & {"avoid", "destination_only", "area"}:
        arguments[name] = None if given[name] is None else list(_polygons(name, given[name]))
    if given.get("area_factors") is not None:
        arguments["area_factors"] = _area_factors(given["area_factors"])
    return arguments | timing(**{name: given[name] for name in ("depart_at", "clock") if name in given})


def zone(name: str, given: Zone) -> dict[str, object]:
    arguments = vehicle(given, Zone)
    if "rule" not in given and "factor" not in given:
        raise Error(f"the zone {name} needs a rule or a factor")
    return arguments | {"name": name}


def timing(**times: object) -> dict[str, object]:
    """The extension reads times as ISO 8601."""

    def text(value: object) -> object:
        if isinstance(value, np.datetime64):
            return str(value.astype("datetime64[s]"))
        return value.isoformat(timespec="seconds") if isinstance(value, datetime | time) else value

    return {name: text(value) for name, value in times.items()}


def stays(service_times: ServiceTimes | None, coordinates: Coordinates) -> object:
    return [service_times] * len(coordinates) if _is_number(service_times) else service_times


def request(
    places: Coordinates, given: Mapping[str, Any], kind: type = Options, radius: float | None = USUAL_RADIUS_M
) -> dict[str, object]:
    """`radius` serves the points that have none."""
    arguments = vehicle(given, kind)
    arguments["coordinates"] = array = coordinates("coordinates", places)
    singles = {"radiuses": _is_number, "bearings": _is_position, "approaches": _is_word, "streets": _is_word}
    for name, is_single in singles.items():
        if name in given and is_single(given[name]):
            arguments[name] = [given[name]] * len(array)
        elif isinstance(given.get(name), Iterator):  # The extension goes through it twice.
            arguments[name] = list(given[name])
    if (radiuses := arguments.get("radiuses")) is None:
        arguments["radiuses"] = [radius] * len(array)
    elif isinstance(radiuses, Iterable) and not _is_word(radiuses):
        arguments["radiuses"] = [radius if own is None else own for own in radiuses]
    return arguments


def route_shape(alternatives: int, waypoints: Indices | None) -> dict[str, object]:
    count = 1 if alternatives is True else alternatives or 0
    return {"alternatives": count, "waypoints": not_empty("waypoints", waypoints)}


def coordinates(name: str, places: object) -> NDArray[np.float64]:
    if isinstance(places, np.ma.MaskedArray) and np.any(places.mask):
        raise Error(f"{name}: some are masked; leave their rows out")
    try:
        array = np.ascontiguousarray(places, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise Error(f"{name}: expected pairs of longitude and latitude ({error})") from None
    if array.shape != (0,) and array.shape[1:] != (2,):
        raise Error(f"{name}: expected pairs of longitude and latitude, not the shape {array.shape}")
    return array


def listed(paths: Path | Iterable[Path]) -> Iterable[Path]:
    return [paths] if isinstance(paths, str | bytes | os.PathLike) else paths


def words(value: str | Iterable[str] | None) -> Iterable[str] | None:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def not_empty(name: str, items: Iterable[object] | None) -> object:
    """The engine takes an empty list for all, which is not what a filter that found nothing means."""
    if isinstance(items, Iterable) and not (items := list(items)):
        raise Error(f"{name}: expected at least one, or None for all")
    # NumPy before 2.3 lets its booleans pass for the indices 0 and 1.
    if isinstance(items, list) and np.bool_ in map(type, items):
        raise Error(f"{name}: expected an integer, not a boolean; numpy.flatnonzero turns a mask into indices")
    return items


def unix_seconds(moment: object) -> object:
    if isinstance(moment, np.datetime64):
        moment = moment - np.datetime64(0, "s")
    if isinstance(moment, np.timedelta64):
        return moment / np.timedelta64(1, "s")
    return moment.timestamp() if isinstance(moment, datetime) else moment


def _is_number(value: object) -> bool:
    return isinstance(value, Real)


def _is_word(value: object) -> bool:
    return isinstance(value, str)


def _is_position(value: object) -> bool:
    return isinstance(value, Sequence | np.ndarray) and len(value) > 0 and _is_number(value[0])


def _area_factors(pairs: Any) -> list[tuple[object, object]]:
    pairs = list(pairs) if isinstance(pairs, Iterable) else [pairs]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 and _is_number(pair[1]) for pair in pairs):
        raise Error("area_factors: expected a list of (area, factor)")
    return [(list(_polygons("area_factors", area)), factor) for area, factor in pairs]


def _polygons(name: str, area: Any) -> Iterator[list[NDArray[np.float64]]]:
    area = getattr(area, "__geo_interface__", area)
    if isinstance(area, Mapping):
        yield from _geojson_polygons(name, area)
    elif isinstance(area, str | bytes) or not isinstance(area, Iterable):
        raise Error(f"{name}: expected rings of coordinates, or polygons, not {area!r:.60}")
    elif (parts := list(area)) and _is_position(parts[0]):
        yield [coordinates(name, parts)]
    else:
        for part in parts:
            yield from _polygons(name, part)


def _geojson_polygons(name: str, area: Mapping[str, Any]) -> Iterator[list[NDArray[np.float64]]]:
    match area:
        case {"type": "Polygon", "coordinates": rings}:
            if len(rings) > 0:
                yield [coordinates(name, [corner[:2] for corner in ring]) for ring in rings]
        case {"type": "MultiPolygon", "coordinates": polygons}:
            yield from _polygons(name, [{"type": "Polygon", "coordinates": rings} for rings in polygons])
        case {"geometry": parts} | {"features": parts} | {"geometries": parts}:
            yield from _polygons(name, parts)
        case _:
            raise Error(f"{name}: expected a Polygon or MultiPolygon with coordinates, not {area!r:.60}")
