"""Live speeds, in the form that the extension reads."""

import math
import operator
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeAlias

from numpy.typing import NDArray

from ._arguments import unix_seconds
from ._error import Error

Row: TypeAlias = Sequence[float | str] | Mapping[str, object]
Speeds: TypeAlias = Iterable[Row] | NDArray[Any] | bytes | str | os.PathLike[str]

_PAIR_COLUMNS = frozenset({"from", "to", "speed", "expires", "ttl"})
_WAY_COLUMNS = frozenset({"way", "direction", "speed", "expires", "ttl"})
_LONGEST_TTL = 1e9


def update(speeds: Speeds, ttl: float | None) -> dict[str, object]:
    try:
        expires = _expiry(ttl)
    except (TypeError, ValueError) as error:
        raise Error(str(error)) from None
    if isinstance(speeds, str | os.PathLike):
        try:
            with open(speeds, "rb") as file:
                speeds = file.read()
        except OSError as error:
            raise Error(f"cannot read the speeds: {error}", "Io") from error
    if isinstance(speeds, bytes):
        return {"csv": speeds, "expires": expires}
    rows = []
    for position, row in enumerate(speeds):
        try:
            rows.append((position, *_fields(row)))
        except (TypeError, ValueError) as error:
            raise Error(f"speeds, row {position}: {error}", "InvalidValue") from None
    return {"speeds": rows, "expires": expires}


def _fields(row: Any) -> tuple[int, int | str, float | None, object]:
    if not isinstance(row, Mapping):
        if isinstance(row, str | bytes) or len(row) != 3:
            raise ValueError(f"expected (from, to, speed), not {row!r:.60}")
        start, end, speed = row
        return _osm_id(start), _osm_id(end), _speed(speed), None
    row = {key: value for key, value in row.items() if value is not None}
    if unknown := row.keys() - (_WAY_COLUMNS if "way" in row else _PAIR_COLUMNS):
        raise ValueError(f"unexpected key {unknown.pop()!r}")
    expires = row.get("expires", _expiry(row.get("ttl")))
    if isinstance(expires, datetime) and expires.utcoffset() is None:
        raise ValueError("expires needs a time zone")
    if "way" in row:
        return _osm_id(row["way"]), str(row.get("direction", "both")), _speed(row.get("speed")), unix_seconds(expires)
    return _osm_id(row.get("from")), _osm_id(row.get("to")), _speed(row.get("speed")), unix_seconds(expires)


def _osm_id(value: Any) -> int:
    # An array that holds speeds too holds its ids as floats. Those of 64 bits are exact.
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"expected an OSM id, not {value!r:.60}") from None


def _speed(value: Any) -> float | None:
    if value == "clear":
        return None
    if value == "closed":
        return 0
    if value is None or isinstance(value, str | bool) or not 0 <= value < math.inf:
        raise ValueError(f"expected a speed in km/h, 'closed' or 'clear', not {value!r:.60}")
    return float(value)


def _expiry(ttl: Any) -> float | None:
    if ttl is None:
        return None
    if not 0 < ttl <= _LONGEST_TTL:
        raise ValueError(f"ttl: expected seconds above 0 and up to {_LONGEST_TTL:.0f}, not {ttl!r}")
    return time.time() + float(ttl)
