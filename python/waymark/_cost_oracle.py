import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, results
from ._error import Error


class CostOracle:
    """The cells of a table that is too large to hold, on the data and traffic of the moment of `Router.cost_oracle`.

    A stop is an index into the coordinates. Any number of threads may share an oracle. It does not survive a fork.
    """

    def __init__(self, oracle: "_core.Handle") -> None:
        self._oracle = oracle
        self._stops = _core.oracle_stops(oracle, {})

    def __len__(self) -> int:
        return len(self._stops)

    @property
    def stops(self) -> results.Waypoints:
        """Where the coordinates met the road."""
        return self._stops

    @property
    def nbytes(self) -> int:
        """The memory that it holds, beside the dataset and the vehicle's hierarchy."""
        return _core.oracle_bytes(self._oracle, {})

    def cost(self, source: int, destination: int) -> tuple[float, float]:
        """Seconds and metres from one stop to another. Both are infinite if there is no route."""
        if source is None or destination is None:
            raise Error("A stop must be an integer, not None.")
        return _core.oracle_cost(self._oracle, {"source": source, "destination": destination})

    def costs(self, sources: ArrayLike, destinations: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The durations and the distances of many pairs, on all cores. The arrays broadcast, as in NumPy's sums."""
        ends = _indices("sources", sources), _indices("destinations", destinations)
        try:
            starts, finishes = np.broadcast_arrays(*ends)
        except ValueError:
            raise Error(f"Sources of shape {ends[0].shape} do not fit destinations of {ends[1].shape}.") from None
        durations, distances = _core.oracle_costs(
            self._oracle, {"sources": starts.flatten(), "destinations": finishes.flatten()}
        )
        return durations.reshape(starts.shape), distances.reshape(starts.shape)

    def nearest(self, count: int) -> results.Neighbours:
        """For each stop, the `count` others that it reaches soonest. At most 1,000."""
        return _core.oracle_nearest(self._oracle, {"count": count})


def _indices(name: str, values: ArrayLike) -> NDArray[np.uint64]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise Error(f"{name}: expected lists of one length") from None
    if array.size > 0 and (array.dtype.kind not in "iu" or array.min() < 0):
        raise Error(f"{name}: expected integers from 0 on")
    return array.astype(np.uint64)
