"""Exact routes, travel-time tables, trips, map matching and isochrones on OpenStreetMap roads.

`build` makes a dataset of a map, and a `Router` answers queries on it with the classes of `waymark.results`.
Coordinates are (longitude, latitude). Units are metres, seconds and tonnes; live speeds are in km/h.
"""

from . import _core, results
from ._arguments import Options, Preset, RouteOptions, Vehicle, Zone
from ._build import build
from ._cost_oracle import CostOracle
from ._error import Error
from ._integers import UNREACHABLE, as_integers
from ._router import Router
from ._searches import FlowField, Replanner, RouteSearch

__version__: str = _core.version
__all__ = [
    "UNREACHABLE",
    "CostOracle",
    "Error",
    "FlowField",
    "Options",
    "Preset",
    "Replanner",
    "RouteOptions",
    "RouteSearch",
    "Router",
    "Vehicle",
    "Zone",
    "as_integers",
    "build",
    "results",
]
