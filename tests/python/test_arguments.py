"""What users pass is read as they mean it, or refused by name."""

import os
import pickle
import re
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from sample import DEPOT, MAP, SHOP, WEST, WEST_END, random_places

import waymark
from waymark import Router


def test_arrays_of_any_type_and_stride(router: Router) -> None:
    places = random_places(4).astype(np.float32).astype(np.float64)
    expected = router.table(places.tolist()).durations
    wide = np.zeros((8, 5))
    wide[::-2, 3:0:-2] = places
    for array in (wide[::-2, 3:0:-2], np.asfortranarray(places), *map(places.astype, ("f4", ">f8", "g", "O"))):
        assert np.array_equal(router.table(array).durations, expected)
    assert router.nearest(np.array([25, 60], np.int8)) == router.nearest((25.0, 60.0))


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ({"coordinates": [24.9, 60.1]}, "InvalidOptions", "coordinates: expected pairs"),
        ({"coordinates": np.zeros((2, 3))}, "InvalidOptions", "not the shape (2, 3)"),
        ({"coordinates": [DEPOT, (1,)]}, "InvalidOptions", "coordinates: expected pairs"),
        ({"coordinates": []}, "InvalidOptions", "at least one coordinate"),
        ({"coordinates": [DEPOT, (np.nan, 60)]}, "InvalidValue", "Coordinate 1"),
        ({"coordinates": np.ma.masked_equal([DEPOT, SHOP], SHOP[0])}, "InvalidOptions", "some are masked"),
        ({"profile": "tram"}, "InvalidValue", "car, truck"),
        ({"profile": "\udcff"}, "InvalidOptions", "profile: expected a string"),
        ({"height": "4"}, "InvalidOptions", "height: expected a number, not '4'"),
        ({"height": -1}, "InvalidOptions", "height is in metres"),
        ({"hazmat": "false"}, "InvalidOptions", "hazmat: expected True or False"),
        ({"exclude": "tolls"}, "InvalidOptions", "exclude: expected one of 'toll', 'motorway'"),
        ({"avoid": "here"}, "InvalidOptions", "avoid: expected rings"),
        ({"avoid": {"type": "Point", "coordinates": DEPOT}}, "InvalidOptions", "avoid: expected a Polygon"),
        ({"sources": []}, "InvalidOptions", "sources: expected at least one"),
        ({"sources": [-1]}, "InvalidOptions", "sources: expected an integer"),
        ({"sources": [0.5]}, "InvalidOptions", "sources: expected an integer"),
        ({"sources": [True, False]}, "InvalidOptions", "sources: expected an integer"),
        ({"sources": np.array([True, False])}, "InvalidOptions", "sources: expected an integer"),
        ({"sources": [2]}, "InvalidOptions", "out of range"),
        ({"radiuses": [5]}, "InvalidOptions", "radiuses: there are 1 for 2"),
        ({"bearings": [(1, 2, 3), None]}, "InvalidOptions", "bearings: expected (degrees, range)"),
    ],
)
def test_a_bad_argument_is_named(router: Router, options: dict[str, Any], code: str, message: str) -> None:
    with pytest.raises(waymark.Error, match=re.escape(message)) as caught:
        router.table(**{"coordinates": [DEPOT, SHOP], **options})
    assert caught.value.code == code


def test_a_generator_serves_as_a_list(router: Router) -> None:
    with pytest.raises(waymark.Error, match="bearing of coordinate 1"):
        router.table([DEPOT, SHOP], bearings=(bearing for bearing in (None, (400, 10))))


def test_swapped_coordinates_do_not_give_zeros(router: Router) -> None:
    swapped = [DEPOT[::-1], SHOP[::-1]]
    for service in (router.table, router.route, router.trip):
        for radiuses in (None, [None, None]):
            with pytest.raises(waymark.Error, match="longitude come first") as caught:
                service(swapped, radiuses=radiuses)
            assert caught.value.points == [0, 1]
    assert list(router.route_many(swapped, swapped[::-1])) == [None, None]
    assert router.table(swapped, radiuses=np.inf).sources.distances.min() > 1e6
    assert router.nearest(swapped[0])[0].distance > 1e6


def test_a_misspelt_keyword_is_not_ignored(router: Router, dataset: Path) -> None:
    with pytest.raises(TypeError, match="hieght"):
        router.route([DEPOT, SHOP], hieght=4)
    with pytest.raises(TypeError, match="bearings"):
        Router(dataset, presets={"van": {"bearings": (0, 90)}})


def test_a_batch_names_its_bad_pair(router: Router) -> None:
    places = random_places(100)
    with pytest.raises(waymark.Error, match="100 origins for 99"):
        router.route_many(places, places[1:])
    places[70] = (200, 0)
    with pytest.raises(waymark.Error, match="Pair 70"):
        router.route_many(places, random_places(100))


def test_errors_carry_their_code_and_points(router: Router, tmp_path: Path) -> None:
    with pytest.raises(waymark.Error) as caught:
        router.table([(0, 0), DEPOT, (1, 1)], radiuses=100)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, copy.points, str(copy)) == ("NoSegment", [0, 2], str(caught.value))
    for code, call in (
        ("TooBig", lambda: router.route([DEPOT, SHOP], alternatives=4)),
        ("BadDataset", lambda: Router(tmp_path)),
        ("BadInput", lambda: waymark.build(__file__, tmp_path / "dataset")),
        ("Io", lambda: waymark.build(MAP, Path(__file__) / "dataset")),
    ):
        with pytest.raises(waymark.Error) as caught:
            call()
        assert caught.value.code == code


def test_names_and_paths_that_are_not_utf8(tmp_path: Path) -> None:
    def field(number: int, content: bytes) -> bytes:
        assert len(content) < 128
        return bytes([number << 3 | 2, len(content)]) + content

    def block(kind: bytes, content: bytes) -> bytes:
        blob = field(1, content)
        header = field(1, kind) + bytes([3 << 3, len(blob)])
        return len(header).to_bytes(4) + header + blob

    # XML cannot hold such a name, so this is a PBF of one road. Its granularity is a hundredth of a degree.
    strings = b"".join(field(1, text) for text in (b"", b"highway", b"primary", b"name", b"Stra\xdfe"))
    nodes = field(2, field(1, b"\x02\x02") + field(8, b"\x90\x4e\x00") + field(9, b"\xd0\x0f\x02"))
    way = field(3, b"\x08\x01" + field(2, b"\x01\x03") + field(3, b"\x02\x04") + field(8, b"\x02\x02"))
    data = field(1, strings) + field(2, nodes) + field(2, way) + b"\x88\x01\x80\xad\xe2\x04"
    folder = tmp_path / os.fsdecode(b"\xff")
    folder.mkdir()
    source = folder / os.fsdecode(b"\xfe.pbf")
    source.write_bytes(block(b"OSMHeader", field(4, b"OsmSchema-V0.6")) + block(b"OSMData", data))

    assert waymark.build(source, folder / "dataset").dataset.sources[0].name == "\ufffd.pbf"
    router = Router(os.fsencode(folder / "dataset"))
    assert router.route([WEST, WEST_END], steps=True).legs[0].steps[0].name == "Stra\ufffde"
    assert router.table([WEST]).sources[0].name == "Stra\ufffde"
    with pytest.raises(waymark.Error, match="missing"):
        Router(folder / "missing")
