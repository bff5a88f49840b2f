"""Places on the sample map, and a map of two roads that do not meet."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
MAP = ROOT / "data/helsinki.osm.pbf"
DEPOT, SHOP, STATION = (24.944, 60.166), (24.950, 60.176), (24.940, 60.170)
BLOCK = [(24.949, 60.170), (24.953, 60.170), (24.953, 60.172), (24.949, 60.172)]  # On the way from DEPOT to SHOP.

WEST, WEST_END, EAST = (10.001, 50.0), (10.009, 50.0), (11.005, 50.0)


def write_islands(path: Path, **tags: str) -> Path:
    """The western road, way 1 from node 1 to node 2, has the tags."""
    extra = "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())
    path.write_text(f"""<osm version="0.6">
        <node id="1" lon="10.00" lat="50"/> <node id="2" lon="10.01" lat="50"/>
        <node id="3" lon="11.00" lat="50"/> <node id="4" lon="11.01" lat="50"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/>{extra}</way>
        <way id="2"><nd ref="3"/><nd ref="4"/><tag k="highway" v="primary"/></way></osm>""")
    return path


def random_places(count: int, seed: int = 1) -> NDArray[np.float64]:
    return np.random.default_rng(seed).uniform((24.936, 60.165), (24.953, 60.178), (count, 2))
