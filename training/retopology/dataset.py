"""Examples on disk, in shards that depend on their number alone, so that a stopped run carries on."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from tqdm import trange

from ...engine.files import replacing
from ...engine.retopology.shapes import Mesh
from .weaver_examples import Example, weaver_example

SHARD = 20


def examples(folder: Path, count: int, meshes: Callable[[], Sequence[Mesh]]) -> list[Example]:
    """Make the shards that the folder lacks, and read them all."""
    read: list[Example] = []
    for number in trange(-(-count // SHARD), desc=folder.name, mininterval=10):
        path = folder / f"{number}.npz"
        if not path.exists():
            rng = np.random.default_rng([number, *folder.name.encode()])
            made: list[Example] = []
            while len(made) < min(SHARD, count):
                if example := weaver_example(meshes()[rng.integers(len(meshes()))], rng):
                    made.append(example)
            with replacing(path) as scratch:
                np.savez(scratch, **{f"{n}.{name}": each[name] for n, each in enumerate(made) for name in each})
        shard: dict[str, Example] = {}
        with np.load(path, allow_pickle=False) as arrays:
            for key, array in arrays.items():
                place, name = key.split(".")
                shard.setdefault(place, {})[name] = array
        read += shard.values()
    return read
