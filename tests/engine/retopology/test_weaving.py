"""That the network chooses the triangles, and that the masks hold whatever it chooses."""

import numpy as np
import pytest
from manifold3d import Manifold

from mansard import Mesh, WeaveSettings, retopologise
from mansard.engine.retopology.mesh_sampler import MeshSampler
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold
from mansard.engine.retopology.model import load_retopology_model, save_retopology_model
from mansard.engine.retopology.network import Weaver
from mansard.engine.retopology.placing import placing
from mansard.engine.retopology.refinement import weave_all
from mansard.engine.retopology.shapes import Surface
from mansard.engine.steps import finish
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.modelling import boundary

BENT = boundary(Manifold.sphere(0.1, 40).slice(0).translate((0.35, 0)).revolve(80, 250))


def zeroed():
    weaver = load_retopology_model()
    return Weaver(weaver.architecture, {name: 0 * each for name, each in weaver.weights.items()}, weaver.backend)


def faces_of(mesh):
    return set(map(frozenset, mesh.triangles.tolist()))


def test_the_shipped_weights_give_a_far_closer_mesh_than_zeros(tmp_path):
    save_retopology_model(zeroed(), tmp_path / "zeros.npz")
    settings, reference = WeaveSettings(faces=500, effort=0, symmetry="ignore", tolerance=100), Reference(BENT)
    shipped, blind = (
        reference.closeness(retopologise(BENT, settings, model).mesh).chamfer
        for model in (None, tmp_path / "zeros.npz")
    )
    assert shipped < 0.8 * blind


def test_even_a_bad_weavers_triangles_replace_the_scaffolds_and_stay_manifold():
    rng = np.random.default_rng(0)
    draft = finish(placing(Surface(BENT, np.zeros(len(BENT.triangles), int)), (), 500, 1, rng))
    scaffold, error = Mesh(*map(np.copy, draft.mesh)), draft.error
    list(weave_all(draft, MeshSampler(zeroed(), draft, rng), rng))
    assert draft.woven.all() and draft.error > 1.2 * error
    assert len(faces_of(draft.mesh) - faces_of(scaffold)) > 200
    assert is_manifold(draft.mesh) and not boundary_edge_ratio(draft.mesh)


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_stored_model_weaves_with_its_own_weights(samples, version):
    """They are random."""
    settings = WeaveSettings(faces=200, effort=1)
    stored, shipped = (
        retopologise(BENT, settings, model) for model in (samples.with_name(version) / "weaver.npz", None)
    )
    assert is_manifold(stored.mesh) and not stored.unwoven and stored.mesh.volume == pytest.approx(BENT.volume, rel=0.1)
    assert not np.array_equal(stored.mesh.corners, shipped.mesh.corners)
