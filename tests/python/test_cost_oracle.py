import numpy as np
import pytest
from sample import random_places

from waymark import Error, Router


@pytest.mark.parametrize("options", [{}, {"profile": "truck", "weight": 7.5, "depart_at": "2030-01-08T08:00Z"}])
def test_an_oracle_has_the_cells_of_the_table(router: Router, options: dict) -> None:
    places = random_places(150)
    table = router.table(places, annotations="duration,distance", **options)
    oracle = router.cost_oracle(places, **options)
    stops = np.arange(len(oracle))
    durations, distances = oracle.costs(stops[:, None], stops)
    assert np.array_equal(durations, table.durations) and np.array_equal(distances, table.distances)
    assert oracle.cost(3, np.int32(7)) == (table.durations[3, 7], table.distances[3, 7])
    assert np.array_equal(oracle.stops.locations, table.sources.locations)
    assert 0 < oracle.nbytes < 4000 * len(oracle)

    near = oracle.nearest(5)
    np.fill_diagonal(durations, np.inf)
    assert np.array_equal(near.durations, np.sort(durations)[:, :5])
    assert np.array_equal(np.take_along_axis(distances, near.stops, 1), near.distances)


def test_rows_with_too_few_neighbours_are_filled_up(router: Router) -> None:
    near = router.cost_oracle(random_places(2)).nearest(3)
    assert near.stops.tolist() == [[1, -1, -1], [0, -1, -1]]
    assert np.isinf(near.durations[:, 1:]).all()


def test_bad_stops_are_refused(router: Router) -> None:
    oracle = router.cost_oracle(random_places(3))
    for call, cause in [
        (lambda: oracle.cost(0, 3), "Index 3 is out of range"),
        (lambda: oracle.cost(-1, 0), "source"),
        (lambda: oracle.cost(None, 0), "None"),
        (lambda: oracle.costs([0, -1], 0), "sources: expected integers"),
        (lambda: oracle.costs(0, [0.5]), "destinations: expected integers"),
        (lambda: oracle.costs([0, 1], [0, 1, 2]), "shape"),
        (lambda: oracle.nearest(0), "1 to 1000"),
    ]:
        with pytest.raises(Error, match=cause):
            call()
    assert oracle.costs([], [])[0].shape == (0,)


def test_labels_join_a_comparison(router: Router) -> None:
    assert router.compare(algorithms="ch", queries=10).labels is None
    labels = router.compare(algorithms="ch", queries=10, labels=True).labels
    assert labels.mismatches == 0 and labels.mean_hubs > 2
