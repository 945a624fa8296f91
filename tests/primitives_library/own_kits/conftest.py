from pathlib import Path

import pytest

from mansard.primitives_library.own_kits.survey import guessed_kit
from mansard.tests import small_kits


@pytest.fixture(scope="session")
def own_kits():
    """By name: the mapping that is guessed, and its meshes."""
    kits = {}
    for name in ("village", "town", "keep"):
        packs = {"": getattr(small_kits, name)(), "furniture": small_kits.furniture()}
        packs = {pack: small_kits.specimens(each) for pack, each in packs.items()}
        kits[name] = guessed_kit(Path(name), packs), {each.name: each for own in packs.values() for each in own}
    return kits
