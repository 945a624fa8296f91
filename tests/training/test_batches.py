import numpy as np

from mansard.training.batches import LengthBuckets


def test_batches_are_of_like_length_and_size_and_every_token_weighs_the_same():
    rng = np.random.default_rng(0)
    lengths = np.geomspace(50, 5000, 2000).astype(int)
    buckets, weights = LengthBuckets(lengths, 16), np.zeros(len(lengths))
    for drawn in (buckets.draw(rng) for _ in range(4000)):
        assert lengths[drawn].max() <= 1.2 * lengths[drawn].min() and len(set(drawn)) == len(drawn)
        assert lengths[drawn].min() < 300 or 0.7 < lengths[drawn].sum() / (16 * lengths.mean()) < 1.3
        weights[drawn] += lengths[drawn] / lengths[drawn].sum() / 4000
    by_quarter = weights.reshape(4, -1).sum(axis=1)
    np.testing.assert_allclose(by_quarter, lengths.reshape(4, -1).sum(axis=1) / lengths.sum(), rtol=0.2)
