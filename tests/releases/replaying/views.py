"""Reduces a reply to what is promised of it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from . import formats

Places = Mapping[str, tuple[float, float]]

# Wording, clocks, sizes, the effort of a search and the matcher's estimates. Only the type of their values is compared.
_UNPROMISED = {
    *("message", "error", "creator", "request_id"),
    *("time", "ms", "microseconds", "updated", "mean_us", "p99_us", "mean_path_us", "median_us", "speed_up"),
    *("traffic_version", "index_bytes", "preprocessing_seconds"),
    *("settled", "peak_queue", "mean_settled", "visits", "confidence", "alternatives_count"),
}
_TYPE_NAMES = {str: "<text>", int: "<number>", float: "<number>", list: "<list>"}


def promised(view: list[str], data: bytes, headers: Mapping[str, str], places: Places) -> Any:
    """`view` is the words of a `|` line, or empty."""
    kind, *names = view or ["all"]
    if kind == "headers":
        return {name: headers.get(name) for name in names}
    if kind == "lines":
        return data.decode().split("\n")
    content = formats.decode(data, headers.get("content-type", ""))
    match kind:
        case "all":
            return masked(content, places)
        case "keep" | "about":
            return {name: list(_select(content, name)) for name in names}
        case "distinct":
            return {name: sorted(set(_flattened(list(_select(content, name))))) for name in names}
        case "count":
            return {name: [len(items) for items in _select(content, name)] for name in names}
        case "has":
            return {name: any(item is not None for item in _select(content, name)) for name in names}
    raise ValueError(f"there is no view {kind}")


def masked(value: Any, places: Places) -> Any:
    if isinstance(value, list):
        return [masked(item, places) for item in value]
    if not isinstance(value, dict):
        return value
    # An isochrone's outline follows a grid that may change. What it covers may not.
    if value.get("type") == "MultiPolygon":
        rings = [ring for polygon in value["coordinates"] for ring in polygon]
        return {"type": "MultiPolygon", "covers": [name for name, place in places.items() if _inside(place, rings)]}
    return {
        key: _TYPE_NAMES.get(type(item), item) if key in _UNPROMISED else masked(item, places)
        for key, item in value.items()
    }


def _select(value: Any, path: str) -> Iterator[Any]:
    """The values at a path such as `routes.legs.distance`, through every list on the way."""
    key, _, rest = path.partition(".")
    if not path:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _select(item, path)
    elif isinstance(value, dict) and key in value:
        yield from _select(value[key], rest)


def _flattened(value: Any) -> list[Any]:
    return [leaf for item in value for leaf in _flattened(item)] if isinstance(value, list) else [value]


def _inside(place: tuple[float, float], rings: list[list[list[float]]]) -> bool:
    x, y = place
    sides = (side for ring in rings for side in pairwise(ring))
    crossings = sum((y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in sides)
    return crossings % 2 == 1
