"""Examples on disk, in shards that depend on their number alone, so that a stopped run carries on."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from tqdm import trange

from ...engine.files import replacing
from ...engine.retopology.shapes import Mesh
from ...engine.retopology.surface import Surface
from .pairs import draw_pair
from .proposer_task import Example

SHARD = 50

Maker = Callable[[Surface, Mesh, np.random.Generator], Example | None]


def examples(folder: Path, count: int, meshes: Callable[[], Sequence[Mesh]], make: Maker) -> list[Example]:
    """Make the shards that the folder lacks, and read them all."""
    read: list[Example] = []
    for number in trange(-(-count // SHARD), desc=folder.name, mininterval=10):
        path = folder / f"{number}.npz"
        if not path.exists():
            rng = np.random.default_rng([number, *folder.name.encode()])
            made: list[Example] = []
            while len(made) < min(SHARD, count):
                if example := make(*draw_pair(rng, meshes()), rng):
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
