from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import Error

UNREACHABLE: Final = 10**10
"""What `as_integers` gives for no route. A sum of 900 million of them still fits in 64 bits."""


def as_integers(values: ArrayLike, *, scale: float = 1) -> NDArray[np.int64]:
    """Durations or distances for a solver that takes only integers, such as OR-Tools or PyVRP.

    Each is multiplied by `scale` and rounded to the nearest. Infinity becomes `UNREACHABLE`.
    """
    if not 0 < scale < np.inf:
        raise Error(f"scale: expected a number above 0, not {scale!r}")
    numbers = np.asarray(values, dtype=np.float64)
    scaled = np.rint(numbers * scale)
    if not np.all((np.abs(scaled) < UNREACHABLE) | (numbers == np.inf)):
        raise Error(f"At a scale of {scale}, not every value is a number below UNREACHABLE ({UNREACHABLE}).")
    return np.asarray(np.minimum(scaled, UNREACHABLE), dtype=np.int64, order="C")
