import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mansard import depth_first_order
from mansard.engine.building.contact import touching_pairs
from mansard.engine.graph import components


def touches(centres, halves):
    return (np.abs(centres[:, None] - centres) <= halves[:, None] + halves + 2).all(axis=2)


def test_the_order_is_depth_first_from_the_lower_corner(cottage):
    ordered = cottage.pieces[depth_first_order(cottage.pieces)]
    assert len(ordered) == len(cottage.pieces)
    assert min(ordered.positions[:, ::-1].tolist()) == ordered.positions[0, ::-1].tolist()
    touching, stack = touches(ordered.positions, ordered.half_extents()), [0]
    for piece in range(1, len(ordered)):
        while not touching[stack[-1], piece]:
            assert not touching[stack.pop(), piece:].any(), "backed up from a piece with neighbours left"
        stack.append(piece)


def test_the_order_given_does_not_matter(cottage):
    shuffled = cottage.pieces[np.random.default_rng(0).permutation(len(cottage.pieces))]
    assert shuffled[depth_first_order(shuffled)] == cottage.pieces[depth_first_order(cottage.pieces)]


@given(st.integers(0, 999))
def test_hashing_finds_the_same_pairs_and_parts_as_brute_force(seed):
    rng = np.random.default_rng(seed)
    centres, halves = rng.uniform(-1200, 1200, (60, 3)), rng.choice([20, 100, 200, 400], (60, 3))
    touching = touches(centres, halves)
    first, second = touching_pairs(centres, halves)
    assert np.column_stack([first, second]).tolist() == np.argwhere(np.triu(touching, 1)).tolist()
    reachable = np.linalg.matrix_power(touching.astype(float), 60) > 0
    assert components(60, first, second).tolist() == reachable.argmax(axis=1).tolist()
