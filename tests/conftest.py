import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

import mansard

# Each worker has a core. This must come before NumPy and torch are imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SLOWEST = ("test_real_blender.py", "test_random_session.py", "test_paper.py", "test_training.py", "test_extension.py")


def pytest_collection_modifyitems(items):
    """The long files go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.name not in SLOWEST)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def by_rules():
    """A sound building of the given blocks, which stays the same whatever the weights."""
    from mansard.engine.massing import Block, Massing
    from mansard.engine.massing.blocks import named
    from mansard.engine.procedural import fill_slots
    from mansard.engine.procedural.design import make_design
    from mansard.engine.slots.rooms import with_rooms

    def build(prompt, kit, grid, *blocks, **wishes):
        rng, blocks = Random(1), named(Block("body", "", *block) for block in blocks)
        order, states = fill_slots(Massing.of(blocks), make_design(wishes | {"design": "simple"}, rng), rng)
        pieces = order.pieces(states)[0]
        assert mansard.check(pieces, grid).sound
        return mansard.Building(
            pieces, prompt, 1, kit, with_rooms(replace(order.massing, blocks=blocks), pieces), grid=grid
        )

    return build


@pytest.fixture(scope="session")
def cottage(by_rules):
    """Its cells are wider than they are high, and neither size is a whole step of the meshes."""
    import numpy as np

    from mansard.engine.catalogue import CLASS_INDEX, Tag, tagged

    grid, main, wing = mansard.Grid.even(3.05, 2.85), (2, -2, 2, -1, 1, "gabled_x"), (2, 0, 2, 0, 3, "hipped")
    made = by_rules(
        "two-storey cottage, lots of windows", "timber", grid, main, wing, type="cottage", windows="lots of"
    )
    # It has just two kinds of outer wall, however façades are composed.
    classes = made.pieces.classes
    others = tagged(Tag.WINDOW)[classes] & (classes != CLASS_INDEX["window_wall"])
    return replace(made, pieces=replace(made.pieces, classes=np.where(others, CLASS_INDEX["wall"], classes)))


@pytest.fixture(scope="session")
def inn(cottage):
    """Painted and dressed, with a sign, lanterns, an antenna, and a tavern's barrels."""
    parts = [{"kind": "sign", "text": "Swan"}, *({"kind": kind} for kind in ("lantern", "antenna"))]
    plain = replace(cottage, brief={"type": "tavern", "parts": parts})
    return mansard.restyle(plain, style="medieval", walls="plaster", density=1)


@pytest.fixture
def bpy():
    """Blender with the add-on enabled, on an empty file."""
    import bpy

    bpy.ops.wm.read_factory_settings(use_empty=True)
    mansard.register()
    yield bpy
    mansard.unregister()


@pytest.fixture
def census(bpy):
    kinds = ("objects", "collections", "meshes", "materials", "images", "scenes", "worlds", "cameras", "lights")
    return lambda: {kind: sorted(getattr(bpy.data, kind).keys()) for kind in kinds}


@pytest.fixture
def plant_check(monkeypatch):
    """Has generation take its reports from a function of the pieces."""
    from mansard.engine.pipeline import finishing

    def plant(report_of):
        def checking_steps(pieces, grid):
            yield
            return report_of(pieces)

        monkeypatch.setattr(finishing, "checking_steps", checking_steps)

    return plant


@pytest.fixture(scope="session")
def samples(root):
    """A file of each stored format, in its first version."""
    return root / "tests/samples/1"


@pytest.fixture(scope="session")
def home(cottage):
    """Its rooms have purposes, and are furnished."""
    from mansard.engine.rooms.assigning import give_purposes

    house = mansard.restyle(replace(cottage, brief={"type": "house"}), style="victorian", density=1)
    return mansard.restyle(give_purposes(house), furniture=1)


@pytest.fixture
def on_device_only():
    """With torch's meta device for a GPU: no operation may take a tensor of the host's, but for an upload.

    That device has no values, so it raises by itself on whatever would wait for one.
    """
    import numpy as np
    import torch
    from torch.utils._python_dispatch import TorchDispatchMode
    from torch.utils._pytree import tree_leaves

    from mansard.engine.networks.torch_backend import TorchBackend
    from mansard.training.optimiser import Muon

    class OnDeviceOnly(TorchDispatchMode):
        def __init__(self, uploads=True):
            super().__init__()
            self.allowed = (torch.ops.aten._to_copy.default, torch.ops.aten.lift_fresh.default) * uploads

        def __torch_dispatch__(self, operation, _types, arguments=(), options=None):
            tensors = [each for each in tree_leaves((arguments, options)) if isinstance(each, torch.Tensor)]
            assert operation in self.allowed or all(each.is_meta for each in tensors), operation
            return operation(*arguments, **options or {})

        @classmethod
        def train(cls, kind, architecture, task):
            """A batch's loss, its gradients and a step of Muon."""
            backend, shapes = TorchBackend("meta"), kind.weight_shapes(architecture)
            weights = {name: torch.empty(shape, device="meta", requires_grad=True) for name, shape in shapes.items()}
            with cls():
                batch = task.draw(np.random.default_rng(0), False, 0.0)
                task.loss(kind(architecture, weights, backend), batch).backward()
                Muon([each for each in weights.values() if each.ndim == 2], 0.1, 0.1, torch.bfloat16).step()

    return OnDeviceOnly
