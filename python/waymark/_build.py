import os
from collections.abc import Callable, Iterable

from . import _core
from ._arguments import Path, listed
from .results import BuildReport


def build(
    inputs: Path | Iterable[Path],
    output: Path,
    *,
    profiles: Path | Iterable[Path] = (),
    landmarks: int = 16,
    threads: int = 0,
    progress: Callable[[str, float], object] | None = None,
    country: str = "",
    timezone: Path = "",
    holidays: Path | None = None,
    speeds: Path | None = None,
    patches: Path | Iterable[Path] = (),
) -> BuildReport:
    """Makes a dataset. An existing one is replaced in one step, and stays whole if this fails or Ctrl-C stops it.

    Args:
        inputs: OSM files, which are merged, or the two files of a DIMACS graph.
        output: The dataset's folder.
        profiles: "car", "truck", "bike", "foot", or paths of profile files. Without any, the car.
        landmarks: For the algorithm "alt": 0 to 64.
        threads: 0 for one on each core. The dataset does not depend on it.
        progress: Called with a stage's name and the fraction of it that is done, at its start and then up to ten times
            a second. An exception from it stops the build.
        country: A code such as "DE" or "GB-SCT". Its speed limits hold on the roads whose tags name no country.
        timezone: A name such as "Europe/Berlin". Schedules, and times without an offset, are in this zone. For a map
            of several zones, a GeoJSON file of their polygons.
        holidays: A file with the date of a public holiday on each line.
        speeds: A CSV file of typical speeds through the week.
        patches: Corrections that win over the map, as .osm, .osc or .toml files.
    """
    paths: dict[str, object] = {"inputs": listed(inputs), "output": output, "profiles": listed(profiles)}
    paths.update(holidays=holidays, speeds=speeds, patches=listed(patches))
    settings = {"landmarks": landmarks, "threads": threads, "country": country, "timezone": os.fsdecode(timezone)}
    return _core.build({**paths, **settings}, progress)
