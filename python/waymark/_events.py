"""Road events, in the form that the extension reads."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, TypeAlias

from ._error import Error

Events: TypeAlias = Mapping[str, Any] | Iterable[Mapping[str, Any]] | bytes | str | os.PathLike[str]


def as_json(events: Events) -> bytes:
    if isinstance(events, bytes):
        return events
    if isinstance(events, str | os.PathLike):
        try:
            with open(events, "rb") as file:
                return file.read()
        except OSError as error:
            raise Error(f"cannot read the events: {error}", "Io") from error
    try:
        return json.dumps(events, default=_plain, allow_nan=False).encode()
    except (TypeError, ValueError) as error:
        raise Error(f"events: {error}", "InvalidValue") from None


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    if hasattr(value, "tolist"):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else list(value)
