"""The weaver's data, its loss and its training command."""

import io
import tarfile

import numpy as np
import pytest
import torch
from manifold3d import Manifold

from mansard.cli import main
from mansard.engine.networks.torch_backend import TorchBackend
from mansard.engine.networks.transformer import Cache
from mansard.engine.retopology.model import load_retopology_model
from mansard.engine.retopology.network import Weaver
from mansard.training.loop import initial_weights
from mansard.training.retopology.flex import FlexBackend
from mansard.training.retopology.library import read_library, split_of
from mansard.training.retopology.modelling import boundary
from mansard.training.retopology.weaver_examples import weaver_example
from mansard.training.retopology.weaver_task import weaver_task


def on_torch(weaver, backend=None):
    weights = {name: torch.tensor(weight) for name, weight in weaver.weights.items()}
    return Weaver(weaver.architecture, weights, backend or TorchBackend("cpu"))


def test_the_shipped_weaver_has_learned():
    nut = boundary((Manifold.cylinder(0.6, 1, 1, 24) - Manifold.cylinder(1, 0.6, 0.6, 32)).refine(2))
    task = weaver_task({"validation": [weaver_example(nut, np.random.default_rng(0))]})
    batch, trained = task.draw(np.random.default_rng(0), True, 1.0), load_retopology_model()
    untrained = Weaver(trained.architecture, initial_weights(Weaver, trained.architecture), TorchBackend("cpu"))
    assert task.loss(on_torch(trained), batch) < 0.5 * task.loss(untrained, batch)


@pytest.mark.filterwarnings("ignore:flex_attention called without")
def test_cached_numpy_steps_match_whole_sequences_on_torch_and_flex_attention():
    weaver = load_retopology_model()
    architecture = weaver.architecture
    x = np.random.default_rng(0).normal(size=(1, 130, architecture.width)).astype(np.float32)
    cache = Cache(architecture, weaver.backend, 1)
    stepped = [weaver.hidden(part, cache) for part in np.split(x, range(architecture.prefix, 130), axis=1)]
    for backend in (TorchBackend("cpu"), FlexBackend(architecture, "cpu")):
        whole = on_torch(weaver, backend).hidden(torch.tensor(x))
        np.testing.assert_allclose(whole, np.concatenate(stepped, axis=1), atol=1e-3)
    x[:, architecture.prefix - 1] += 1
    assert np.abs(weaver.hidden(x)[:, 0] - stepped[0][:, 0]).max() > 1e-3, "the prefix is bidirectional"


@pytest.fixture
def archive(tmp_path):
    held_out = Manifold.cylinder(1, 1, 0.5, 5)
    shapes = {
        "post_01.obj": held_out,
        "cone.obj": held_out.scale((3, 3, 3)).rotate((90, 0, 0)),
        "box.obj": Manifold.cylinder(2, 1, 1.5, 60),
        "crate.obj": Manifold.cylinder(3, 1, 1, 60),
    }
    with tarfile.open(path := tmp_path / "meshes.tar", "w") as tar:
        for name, shape in shapes.items():
            vertices, triangles = boundary(shape)
            lines = [f"v {x} {y} {z}" for x, y, z in vertices] + [f"f {a} {b} {c}" for a, b, c in triangles + 1]
            member, text = tarfile.TarInfo(name), "\n".join(lines).encode()
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text))
    return path


def test_a_copy_of_a_left_out_mesh_is_not_trained_on(archive):
    splits = {artwork.name: artwork.split for artwork in read_library([archive])}
    assert splits == {"post_01": "test", "box": "training", "crate": "validation"}
    assert split_of("large_post_02") == "test"


def test_the_command_trains_a_model_and_plots_the_ablation(archive, tmp_path):
    command = ["train-weaver", str(archive), "-o", str(tmp_path), "--length", "0.001"]
    assert main(command) == 0
    weaver = load_retopology_model(tmp_path / "weaver.npz")
    assert not np.allclose(
        weaver.weights["stitch_input"], initial_weights(Weaver, weaver.architecture)["stitch_input"].half()
    )
    archive.unlink()  # the examples are kept
    assert main([*command, "--ablation"]) == 0 and (tmp_path / "ablation.png").exists()
    assert main(["train-weaver", str(archive), "-o", str(tmp_path / "other")]) == 2
