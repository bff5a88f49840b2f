"""Decides whether a reply keeps the promise that a recorded one made."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from .transcript import Action, Check, Reply, Transcript

# Starts with the service or the command, and leaves out the indices of lists.
KeyPath = tuple[str, ...]

_ROUGH_TOLERANCE = 0.002


def known_keys(transcripts: Iterable[Transcript]) -> set[KeyPath]:
    """Every key that the release sent. Such a key must stay away where it was left out; any other may be added."""
    steps = (step for transcript in transcripts for step in transcript.steps)
    recorded = {(_subject(action), id(check)): check.reply for action, check in steps if check and check.reply}
    return {path for (subject, _), reply in recorded.items() for path in _paths(reply.content, (subject,))}


def difference(action: Action, check: Check, reply: Reply, known: set[KeyPath]) -> str | None:
    """The first way in which the reply departs from the recorded one, if any."""
    if check.reply is None:
        return "no reply is recorded"
    if reply.status != check.reply.status:
        return f"the status is {reply.status}, not {check.reply.status}: {json.dumps(reply.content)}"
    tolerance = _ROUGH_TOLERANCE if check.view[:1] == ["about"] else 0

    def compare(old: Any, new: Any, path: KeyPath) -> Iterator[str]:
        name = ".".join(path)
        if isinstance(old, dict) and isinstance(new, dict):
            yield from (f"{name} lacks {key}" for key in old if key not in new)
            yield from (f"{name} should not have {key}" for key in new if key not in old and (*path, key) in known)
            for key in filter(new.__contains__, old):
                yield from compare(old[key], new[key], (*path, key))
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for old_item, new_item in zip(old, new, strict=True):
                yield from compare(old_item, new_item, path)
        elif path[-1] == "access-control-allow-headers" and old and new:
            yield from (f"{name} lacks {header}" for header in old.split(", ") if header not in new.split(", "))
        elif not _same(old, new, tolerance):
            yield f"{name} is {json.dumps(new):.200}, not {json.dumps(old):.200}"

    return next(compare(check.reply.content, reply.content, (_subject(action),)), None)


def _same(old: Any, new: Any, tolerance: float) -> bool:
    if {type(old), type(new)} <= {int, float}:
        return math.isclose(old, new, rel_tol=tolerance)
    return type(old) is type(new) and old == new


def _subject(action: Action) -> str:
    if action.text.startswith("/"):
        return action.text.replace("?", "/").split("/")[1]
    return next((word for word in action.text.split() if "=" not in word), action.verb)


def _paths(value: Any, path: KeyPath) -> Iterator[KeyPath]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield (*path, key)
            yield from _paths(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from _paths(item, path)
