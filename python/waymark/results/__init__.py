"""What `build` and a `Router` return. Durations are in seconds, distances in metres, places (longitude, latitude).

Later releases may add fields anywhere, so read them by name and do not construct these classes.
"""

# results.cpp and reports.cpp fill each class's fields in the order that they are declared.

from ._arrays import Neighbours, Routes, Table, Waypoints
from ._geometry import LineString, MultiPolygon, Waypoint
from ._logs import (
    CommonContradiction,
    LearnReport,
    LoggedTrip,
    LogReport,
    MatchedLogs,
    PredictionFigures,
    SkippedRows,
    Stand,
)
from ._reports import (
    AlgorithmFigures,
    BuildReport,
    Comparison,
    DatasetInfo,
    EventReport,
    LabelFigures,
    PartInfo,
    ProfileInfo,
    RankFigures,
    SkippedRestriction,
    SourceInfo,
    TrafficInfo,
    TrafficReport,
    UnreadTag,
)
from ._route import Breakdown, Intersection, Lane, Leg, Maneuver, Piece, Route, Stats, Step, TimedRestriction
from ._services import (
    Contour,
    Contradiction,
    Flow,
    Isochrone,
    Match,
    Matching,
    NearestRoad,
    TileRoad,
    Tracepoint,
    Trip,
    Turn,
)

__all__ = [
    "AlgorithmFigures",
    "Breakdown",
    "BuildReport",
    "CommonContradiction",
    "Comparison",
    "Contour",
    "Contradiction",
    "DatasetInfo",
    "EventReport",
    "Flow",
    "Intersection",
    "Isochrone",
    "LabelFigures",
    "Lane",
    "LearnReport",
    "Leg",
    "LineString",
    "LogReport",
    "LoggedTrip",
    "Maneuver",
    "Match",
    "MatchedLogs",
    "Matching",
    "MultiPolygon",
    "NearestRoad",
    "Neighbours",
    "PartInfo",
    "Piece",
    "PredictionFigures",
    "ProfileInfo",
    "RankFigures",
    "Route",
    "Routes",
    "SkippedRestriction",
    "SkippedRows",
    "SourceInfo",
    "Stand",
    "Stats",
    "Step",
    "Table",
    "TileRoad",
    "TimedRestriction",
    "Tracepoint",
    "TrafficInfo",
    "TrafficReport",
    "Trip",
    "Turn",
    "UnreadTag",
    "Waypoint",
    "Waypoints",
]

# Pickles name this module, so they do not depend on the file that a class is in.
for _name in __all__:
    globals()[_name].__module__ = __name__
