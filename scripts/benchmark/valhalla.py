"""Times Valhalla's truck matrix through its Node.js binding, which opens no port."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmark.engines import BuildCost

TIME_MATRIX = """
const [folder, config, request] = process.argv.slice(1);
const actor = new (require(folder).Actor)(config);
(async () => {
  let best = Infinity;
  for (let run = 0; run < 2; run++) {
    const start = performance.now();
    await actor.actor.matrix(request, false);
    best = Math.min(best, performance.now() - start);
  }
  console.log(best);
})();
"""


class Valhalla:
    def __init__(self, folder: Path, package: Path) -> None:
        self.folder = folder
        self.package = package.resolve()

    def truck_table_ms(self, source: Path, points: Sequence[str], depart_at: str = "") -> float:
        """With the better of its two matrix algorithms, and its tiles in memory."""
        defaults = subprocess.check_output([sys.executable, self.package / "valhalla_build_config"], text=True)
        config = json.loads(defaults.replace("/data/valhalla", str(self.folder / "valhalla")))
        config["service_limits"]["truck"]["max_matrix_location_pairs"] = len(points) ** 2
        config["service_limits"]["max_timedep_distance_matrix"] = 500_000 if depart_at else 0  # Else it drops the time.
        file = self.folder / "valhalla.json"
        file.write_text(json.dumps(config))
        BuildCost().add_step(next(self.package.glob("linux/*/valhalla_build_tiles")), "-c", file, source)

        places = [dict(zip(("lon", "lat"), map(float, point.split(",")), strict=True)) for point in points]
        when = {"date_time": {"type": 1, "value": depart_at}} if depart_at else {}
        request = json.dumps({"sources": places, "targets": places, "costing": "truck", "verbose": False, **when})
        times = []
        for algorithm in ("costmatrix", "timedistancematrix"):
            config["thor"]["source_to_target_algorithm"] = algorithm
            command = ["node", "-e", TIME_MATRIX, str(self.package), json.dumps(config), request]
            times.append(float(subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).splitlines()[-1]))
        return min(times)
