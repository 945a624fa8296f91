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
from mansard.engine.retopology.grid import Frame
from mansard.engine.retopology.model import load_retopology_model
from mansard.engine.retopology.network import Weaver
from mansard.engine.retopology.shapes import Mesh
from mansard.engine.retopology.surface import Surface
from mansard.engine.steps import finish
from mansard.training.loop import initial_weights
from mansard.training.retopology import pairs
from mansard.training.retopology import weaver_task as task_module
from mansard.training.retopology.flex import FlexBackend
from mansard.training.retopology.library import LEFT_OUT, read_library
from mansard.training.retopology.modelling import boundary
from mansard.training.retopology.weaver_examples import UNOFFERED, weaver_example


def on_torch(weaver, backend=None):
    weights = {name: torch.tensor(weight) for name, weight in weaver.weights.items()}
    return Weaver(weaver.architecture, weights, backend or TorchBackend("cpu"))


@pytest.fixture(scope="module")
def example():
    nut = boundary(Manifold.cylinder(0.6, 1, 1, 6) - Manifold.cylinder(1, 0.6, 0.6, 8))
    frame = Frame.around(nut.vertices, 40)
    target = Mesh(frame.to_grid(nut.vertices), nut.triangles)
    return weaver_example(
        load_retopology_model().proposer, finish(Surface.sampling(nut, frame)), target, np.random.default_rng(0)
    )


def test_the_shipped_weaver_has_learned(example):
    assert example["answers"].shape == (2, 56) and (example["answers"] != UNOFFERED).all()
    task, trained = (
        task_module.weaver_task({"training": [example], "validation": [example]}),
        load_retopology_model().weaver,
    )
    untrained = Weaver(trained.architecture, initial_weights(Weaver, trained.architecture), TorchBackend("cpu"))
    learned, guessed = (task(each, np.random.default_rng(0), True) for each in (on_torch(trained), untrained))
    assert learned < 0.8 and guessed > 2


def test_pruning_subvolumes_estimates_the_whole_loss(example, monkeypatch):
    architecture = load_retopology_model().weaver.architecture
    weaver = Weaver(architecture, initial_weights(Weaver, architecture), TorchBackend("cpu"))
    batch = task_module._batch([example], 56, np.random.default_rng(0))
    monkeypatch.setattr(task_module, "_KEPT_SUBVOLUMES", 15)
    pruned = [task_module.batch_loss(weaver, batch, np.random.default_rng(seed)).item() for seed in range(30)]
    assert np.ptp(pruned) > 0.01
    assert np.mean(pruned) == pytest.approx(task_module.batch_loss(weaver, batch, None).item(), abs=np.std(pruned))


@pytest.mark.filterwarnings("ignore:flex_attention called without")
def test_cached_numpy_steps_match_whole_sequences_on_torch_and_flex_attention():
    weaver = load_retopology_model().weaver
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
        f"a/{LEFT_OUT['test'][0]}/cone.obj": held_out,
        "a/pack/copy.obj": held_out.scale((3, 3, 3)).rotate((90, 0, 0)),
        "a/pack/box.obj": Manifold.cube((4, 1, 1)),
        f"a/{LEFT_OUT['validation'][0]}/post.obj": Manifold.cylinder(6, 1, 1, 6),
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
    splits = {artwork.name.split("/")[1]: artwork.split for artwork in read_library(archive)}
    assert splits == {"cone": "test", "box": "training", "post": "validation"}


def test_the_command_trains_a_model_and_plots_the_ablation(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(pairs, "kit_pieces", list)
    command = ["train-weaver", str(archive), "-o", str(tmp_path), "--length", "0.001"]
    assert main(command) == 0
    weaver = load_retopology_model(tmp_path / "weaver.npz").weaver
    assert not np.allclose(
        weaver.weights["stitch_input"], initial_weights(Weaver, weaver.architecture)["stitch_input"].half()
    )
    archive.unlink()  # the examples are kept
    assert main([*command, "--ablation"]) == 0 and (tmp_path / "ablation.png").exists()
    assert main(["train-weaver", str(archive), "-o", str(tmp_path / "other")]) == 2
