"""Reads each format that the program writes into the values of JSON, so that one comparison serves them all."""

import ast
import json
import math
import re
import struct
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

_LABELS_THAT_VARY = {"le", "version", "built_at"}
_LOGGED_REQUEST = re.compile(r"\S+ (\w+) request (.*)")


def decode(data: bytes, content_type: str = "") -> Any:
    """Prose, which is not promised word for word, becomes "<text>"."""
    if "protobuf" in content_type or "vector-tile" in content_type:
        return _vector_tile(data)
    if "version=0.0.4" in content_type:
        return _metrics(data.decode())
    if data.startswith(b"\x93NUMPY"):
        return _npy(data)
    if data.startswith(b"<?xml"):
        return _xml(ElementTree.fromstring(data))
    if data.startswith(b"{"):
        return json.loads(data)
    return "<text>" if data else ""


def logged_requests(log: str) -> list[dict[str, Any]]:
    requests = []
    for line in log.splitlines():
        if line.startswith("{") and "request_id" in (fields := json.loads(line)):
            requests.append({"json": fields})
        elif match := _LOGGED_REQUEST.fullmatch(line):
            requests.append({"text": {"level": match[1], **dict(re.findall(r'(\w+)=("[^"]*"|\S+)', match[2]))}})
    return requests


def _metrics(text: str) -> dict[str, Any]:
    """Each metric's type and the values of its labels. As keys, so that more of them may come."""
    metrics: dict[str, Any] = {name: {"type": kind} for name, kind in re.findall(r"(?m)^# TYPE (\w+) (\w+)", text)}
    for name, labels in re.findall(r"(?m)^(\w+?)(?:_bucket|_count|_sum)?\{(.*)\}", text):
        for label, value in re.findall(r'(\w+)="([^"]*)"', labels):
            values = metrics[name].setdefault(label, {})
            if label not in _LABELS_THAT_VARY:
                values[value] = True
    return metrics


def _npy(data: bytes) -> dict[str, Any]:
    start = 10 + int.from_bytes(data[8:10], "little")
    header = ast.literal_eval(data[10:start].decode())
    cells = [round(cell, 2) if math.isfinite(cell) else str(cell) for (cell,) in struct.iter_unpack("<f", data[start:])]
    return {**header, "shape": list(header["shape"]), "cells": cells}


def _xml(element: ElementTree.Element) -> Any:
    if len(element) == 0 and not element.attrib:
        return element.text
    content: dict[str, Any] = dict(element.attrib)
    for child in element:
        content.setdefault(child.tag.rpartition("}")[2], []).append(_xml(child))
    return content


def _vector_tile(data: bytes) -> dict[str, Any]:
    """The properties of each layer's features. The numbers are the field tags of vector_tile.proto."""
    layers = {}
    for layer in map(_message, _message(data).get(3, [])):
        keys = [key.decode() for key in layer.get(3, [])]
        values = [_tile_value(_message(value)) for value in layer.get(4, [])]
        tags = (list(_varints(iter(_message(feature)[2][0]))) for feature in layer.get(2, []))
        features = [{keys[k]: values[v] for k, v in zip(pairs[::2], pairs[1::2], strict=True)} for pairs in tags]
        layers[layer[1][0].decode()] = {"extent": layer[5][0], "features": features}
    return layers


def _tile_value(fields: dict[int, list[Any]]) -> Any:
    [(tag, [value])] = fields.items()
    if tag in (2, 3):
        return struct.unpack("<f" if tag == 2 else "<d", value)[0]
    return value.decode() if tag == 1 else bool(value) if tag == 7 else value


def _message(data: bytes) -> dict[int, list[Any]]:
    fields: dict[int, list[Any]] = {}
    stream = iter(data)
    numbers = _varints(stream)
    for key in numbers:
        tag, wire_type = divmod(key, 8)
        value = {1: 8, 5: 4}.get(wire_type) or next(numbers)  # The size, unless it is the value itself.
        fields.setdefault(tag, []).append(bytes(next(stream) for _ in range(value)) if wire_type else value)
    return fields


def _varints(stream: Iterator[int]) -> Iterator[int]:
    value = shift = 0
    for byte in stream:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield value
            value = shift = 0
