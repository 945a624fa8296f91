import os
from pathlib import Path

import pytest
from hypothesis import settings

import mansard

# Each worker has a core. This must come before NumPy and torch are imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def cottage():
    return mansard.generate("small two-storey cottage, lots of windows", 1).building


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
    from mansard.engine.pipeline import generation

    def plant(report_of):
        def checking_steps(pieces):
            yield
            return report_of(pieces)

        monkeypatch.setattr(generation, "checking_steps", checking_steps)

    return plant


@pytest.fixture(scope="session")
def samples(root):
    """A file of each stored format, in its first version."""
    return root / "tests/samples/1"
