"""The package's keyword arguments are the options that the table lists, no more and no fewer."""

import inspect
import typing

import pytest

from waymark import Router, _arguments, _core

# What the other front ends give as a part of the path, or as a flag of one command.
NO_OPTIONS = {"profile", "queries", "seed", "by_rank", "labels"}
OF_TABLES_ALONE = {"sources", "destinations", "annotations", "scale_factor", "continue_straight", "clock"}
OF_TABLES_ALONE |= {"fallback_speed", "fallback_coordinate"}


def keywords_of(method: typing.Any) -> set[str]:
    names = set()
    for parameter in inspect.signature(method).parameters.values():
        if parameter.kind == parameter.KEYWORD_ONLY:
            names.add(parameter.name)
        elif parameter.kind == parameter.VAR_KEYWORD:
            names |= typing.get_args(parameter.annotation)[0].__annotations__.keys()
    return names - NO_OPTIONS


@pytest.mark.parametrize(
    ("method", "service", "left_out"),
    [
        (Router.route, "route", set()),
        (Router.start_route, "route", set()),
        (Router.route_many, "route", {"alternatives", "waypoints", "continue_straight", "service_times"}),
        (Router.table, "table", set()),
        (Router.cost_oracle, "table", OF_TABLES_ALONE),
        (Router.nearest, "nearest", set()),
        (Router.match, "match", {"snapping"}),  # Only OSRM's protocol has it there, and it changes nothing.
        (Router.trip, "trip", set()),
        (Router.isochrone, "isochrone", set()),
        (Router.tile, "tile", set()),
        (Router.compare, "compare", set()),
        (Router.replanner, "destination", set()),
        (Router.flow_field, "destination", set()),
    ],
)
def test_a_method_takes_the_options_of_its_service(method: typing.Any, service: str, left_out: set[str]) -> None:
    assert keywords_of(method) == set(_core.keywords(service)) - left_out


def test_a_preset_a_zone_and_a_traffic_update_take_theirs() -> None:
    assert _arguments.Zone.__annotations__.keys() == set(_core.keywords("zone"))
    assert _arguments.Preset.__annotations__.keys() - NO_OPTIONS == set(_core.keywords("preset"))
    assert keywords_of(Router.update_traffic) - {"profiles", "merge", "encoding"} == set(_core.keywords("traffic"))
