"""The part of a `Router` that opens a dataset, and keeps its traffic and events."""

import hashlib
import json
import os
import pickle
import weakref
from collections.abc import Iterable, Mapping
from typing import Any

from . import _arguments, _core, _events, _traffic, results
from ._arguments import Coordinates, Options, Path, Preset, Zone, not_empty, words
from ._error import Error

# A worker gets the same router with each task, and opens it once for as long as it holds on to it.
_unpickled: "weakref.WeakValueDictionary[tuple[object, ...], OpenDataset]" = weakref.WeakValueDictionary()


class OpenDataset:
    def __init__(
        self,
        dataset: Path,
        *,
        threads: int = 0,
        presets: Mapping[str, Preset] | None = None,
        zones: Mapping[str, Zone] | None = None,
        vehicle_cache_mb: int = 1024,
        traffic_store: Path | None = None,
        save_traffic: bool = True,
        mmap: bool = False,
    ) -> None:
        """Opens a dataset that `build` made.

        Args:
            threads: The most that one call uses. 0 for one on each core.
            presets: Vehicles by name, such as {"van": {"profile": "truck", "weight": 7.5}}.
            zones: Areas by name, such as {"centre": {"area": ring, "rule": "destination_only"}}.
            vehicle_cache_mb: Memory for what is prepared for requests' own vehicles and areas.
            traffic_store: The folder that keeps live speeds. Without one, the dataset's path plus ".traffic".
            save_traffic: If false, stored speeds are read, but updates live in memory alone.
            mmap: Reads the dataset where it lies in its files, so that all processes share one copy.
        """
        self._open(
            dict(
                dataset=dataset,
                threads=threads,
                presets=[_arguments.vehicle(each, Preset) | {"name": name} for name, each in (presets or {}).items()],
                zones=[_arguments.zone(name, each) for name, each in (zones or {}).items()],
                vehicle_cache_mb=vehicle_cache_mb,
                traffic_store=traffic_store,
                save_traffic=save_traffic,
                mmap=mmap,
            )
        )

    def _open(self, options: dict[str, Any]) -> None:
        self._router = _core.open_router(options)
        paths = {name: os.path.abspath(options[name]) for name in ("dataset", "traffic_store") if options[name]}
        self._options = options | paths
        self._presets_with_radius = {each["name"] for each in options["presets"] if each.get("radiuses") is not None}
        self._has_unsaved_updates = False
        cores = len(os.sched_getaffinity(0))
        self._threads = min(options["threads"] or cores, cores)

    def __reduce__(self) -> tuple[object, ...]:
        if self._has_unsaved_updates:
            raise pickle.PicklingError("This Router has traffic or events in memory alone, which a copy would lack.")
        options = pickle.dumps(self._options | {"mmap": True, "save_traffic": False})
        return _unpickle, (type(self), options, self.info().version, self._live_state())

    def _live_state(self) -> object:
        """Differs after any update of the traffic or the events."""
        versions = tuple(self.traffic(each.name).version for each in self.info().profiles)
        return versions, hashlib.sha256(_core.events(self._router, {}).encode()).digest()

    def _request(self, places: Coordinates, given: Mapping[str, Any], kind: type = Options) -> dict[str, object]:
        has_own = isinstance(given.get("profile"), str) and given["profile"] in self._presets_with_radius
        return _arguments.request(places, given, kind, None if has_own else _arguments.USUAL_RADIUS_M)

    def update_traffic(
        self,
        speeds: _traffic.Speeds,
        *,
        profiles: str | Iterable[str] | None = None,
        merge: bool = False,
        ttl: float | None = None,
        encoding: str | None = None,
    ) -> results.TrafficReport:
        """Replaces the live speeds, so none clears them. Each query sees all of the update or none of it.

        Args:
            speeds: Rows, the path of a CSV file, or such a file's bytes. A row is (from, to, speed) with two OSM nodes,
                or a mapping with the CSV's columns: "from" and "to", or "way" and perhaps "direction"; "speed"; and
                perhaps "expires" (a datetime with its zone, or Unix seconds) or "ttl". A speed is km/h, 0 or "closed",
                or "clear" to take back an earlier one.
            profiles: Those that it binds, with their presets. None for all.
            merge: Keeps the speeds of the roads that this update does not name.
            ttl: Seconds until the rows without an expiry of their own end.
            encoding: Of a CSV file, such as "windows-1250". None to detect it.
        """
        update = _traffic.update(speeds, ttl)
        update.update(profiles=not_empty("profiles", words(profiles)), merge=merge, encoding=encoding)
        report = _core.update_traffic(self._router, update)
        self._has_unsaved_updates = not self._options["save_traffic"]
        return report

    def traffic(self, profile: str | None = None) -> results.TrafficInfo:
        """The live speeds in force for a profile, by default the first."""
        return _core.traffic(self._router, {"profile": profile})

    def live_speeds(self, profile: str | None = None) -> list[dict[str, Any]]:
        """The rows in force for a profile, as `update_traffic` takes them."""
        return _core.live_speeds(self._router, {"profile": profile})

    def update_events(
        self, events: _events.Events = (), *, remove: str | Iterable[str] = (), replace: bool = False
    ) -> results.EventReport:
        """Adds, changes or removes road events. Each query sees all of the update or none of it.

        Args:
            events: Mappings with the keys of the manual's JSON, GeoJSON features, or a JSON file's path or bytes.
                A time may be a datetime, and a line or an area a Shapely geometry. Each replaces the one with its id.
            remove: The ids of events to remove.
            replace: Removes all other events.
        """
        ids = [remove] if isinstance(remove, str) else list(remove)
        update: dict[str, object] = {"events": _events.as_json(events), "remove": ids, "replace": replace}
        report = _core.update_events(self._router, update)
        self._has_unsaved_updates = not self._options["save_traffic"]
        return report

    def events(self) -> list[dict[str, Any]]:
        """All road events as GeoJSON features, with the roads that each binds."""
        return list(json.loads(_core.events(self._router, {}))["features"])

    def info(self) -> results.DatasetInfo:
        """The dataset's version, sources and profiles."""
        return _core.info(self._router, {})

    def reload(self) -> None:
        """Switches to the dataset now at the same path, with the live speeds. If it raises, nothing has changed."""
        _core.reload(self._router, {})


def _unpickle(kind: type[OpenDataset], options: bytes, version: str, live_state: object) -> OpenDataset:
    key = (kind, os.getpid(), options, version, live_state)
    copy = _unpickled.get(key)
    if copy is None or copy._has_unsaved_updates:
        copy = kind.__new__(kind)
        copy._open(pickle.loads(options))
        if copy.info().version != version:
            raise Error(f"{copy._options['dataset']} has been built again since this Router opened it.")
        _unpickled[key] = copy
    return copy
