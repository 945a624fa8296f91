import json
import signal
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

import mansard
from mansard.cli import main
from mansard.engine.catalogue import IS_OFFICIAL
from mansard.engine.networks.backend import NUMPY
from mansard.engine.networks.cuda import CompiledBackend
from mansard.engine.networks.torch_backend import TorchBackend
from mansard.engine.networks.transformer import Cache, Transformer
from mansard.engine.paper import tokens
from mansard.engine.paper.network import PaperConstraints, PaperDecoder, PaperNetwork, Prefix, paper_architecture
from mansard.engine.pipeline.loading import load_model
from mansard.training import loop
from mansard.training.dataset import read_records, write_shards
from mansard.training.paper import batch_loss, paper_task, read_examples, sequence_of

FEATURES = np.ones((3, 8), np.float32)
# Training alone, with no text encoder to load.
SCRIPT = """
import sys
from collections import defaultdict
from pathlib import Path
import numpy as np
from mansard.engine.paper.network import PaperNetwork, paper_architecture
from mansard.training import loop, paper
loop.has_fast_bfloat16 = lambda device: False
task = paper.paper_task(list(paper.read_examples(Path(sys.argv[1]))), defaultdict(lambda: np.ones((3, 8))), "rar", 2)
loop.fit(PaperNetwork, loop.Schedule(paper_architecture(64, 1, 8, True), 12, 1e-2, 4), lambda: task, Path(sys.argv[2]))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Building files with captions given each way, and four that cannot be used."""
    made = tmp_path_factory.mktemp("buildings")
    for seed in range(4):
        mansard.save(
            mansard.generate("small simple cottage, one storey", seed, source="grammar").building, made / f"{seed}.json"
        )
    elements = json.loads((made / "0.json").read_bytes())["elements"]
    (made / "0.json").write_text(json.dumps({"elements": elements, "caption": "hut"}))
    (made / "1.TXT").write_text("Cafe\u0301\r\n", "utf-8-sig")
    (made / "cut.json").write_text(json.dumps({"elements": elements})[:99])
    (made / "mute.json").write_text(json.dumps({"elements": elements}))
    (made / "empty.json").write_text(json.dumps({"elements": [], "prompt": "hut"}))
    mansard.save(mansard.generate("skyscraper, 15 storeys", source="grammar").building, made / "tall.json")
    return made


def test_bad_files_are_named_and_the_run_goes_on(folder, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("mansard.training.convert.STRUCTURED_PROMPTS", [])
    monkeypatch.setattr("mansard.engine.paper.generation.PaperConstraints", lambda start: PaperConstraints(start, 50))
    options = "--layout paper --preset tiny --order sorted --length 0.001 --samples 1"
    assert main(["train", str(folder), "-o", str(tmp_path), *options.split()]) == 0
    skipped = [line for line in capsys.readouterr().err.splitlines() if "skipping" in line]
    assert len(skipped) == 4 and all(
        f"{name}.json" in line for name, line in zip(("cut", "empty", "mute", "tall"), skipped, strict=True)
    )
    model = load_model(tmp_path / "model.npz").model
    assert set(model.known) == {"hut", "caf\u00e9", "small simple cottage, one storey"} and model.order == "sorted"


def test_the_orders(folder):
    example, rng = next(read_examples(folder)), np.random.default_rng(0)

    def pieces(order, progress=1):
        sequence, places = sequence_of(example, order, rng, progress)
        assert tokens.decode(sequence.tolist()).same_set_as(example.pieces) and sequence[-1] == tokens.END
        return tokens.decode(sequence.tolist()), places[:-1:5]

    def mean_step(some):
        return np.linalg.norm(np.diff(some.positions, axis=0), axis=1).mean()

    assert pieces("raw")[0] == example.pieces and pieces("dfs")[0] != pieces("dfs")[0]
    assert (rising := pieces("sorted")[0].positions[:, ::-1].tolist()) == sorted(rising)
    shuffled, places = pieces("rar", 0.4)
    assert (
        mean_step(pieces("dfs")[0]) < mean_step(pieces("bfs")[0])
        and mean_step(shuffled[np.argsort(places)]) < mean_step(shuffled) / 1.5
    )
    shares = [
        np.mean([(np.diff(pieces("rar", progress)[1]) < 0).any() for _ in range(60)]) for progress in (0.5, 0.625, 0.75)
    ]
    assert shares[0] == 1 and 0.3 < shares[1] < 0.7 and shares[2] == 0


def test_a_rar_model_is_told_its_target_and_decodes_as_it_trained():
    architecture = paper_architecture(64, 1, 8, rar=True)
    network = PaperNetwork(
        architecture, {k: v.numpy() for k, v in loop.initial_weights(PaperNetwork, architecture).items()}, NUMPY
    )
    sequence, prefix = [3, 40, 100, 130, 210] * 2, Prefix.of([FEATURES], [False])
    trained = network.logits(prefix, np.array([sequence]))[0]
    decoder = PaperDecoder(network, FEATURES, 1)
    np.testing.assert_allclose(
        [decoder.logits([PaperConstraints(sequence)], n, n + 1)[0, 0, 0] for n in range(11)], trained, atol=1e-4
    )
    other = network.logits(prefix, np.array([sequence]), places=np.array([[0] * 5 + [7] * 5 + [2]]))[0]
    assert np.abs(other - trained).max(axis=1).astype(bool).tolist() == [False] * 5 + [True] * 6


@pytest.mark.parametrize("mixed", [False, True], ids=["float32", "bfloat16"])
def test_the_loss_falls_and_dropped_captions_train_the_guidance_row(folder, tmp_path, monkeypatch, mixed):
    monkeypatch.setattr(loop, "has_fast_bfloat16", lambda device: mixed)
    monkeypatch.setattr(loop, "_CHECKPOINTS", 2)
    examples = list(read_examples(folder))
    schedule = loop.Schedule(paper_architecture(64, 1, 8), 30, 3e-2)
    task = paper_task(examples, {example.caption: FEATURES for example in examples}, "dfs", 1)
    loop.fit(PaperNetwork, schedule, lambda: task, tmp_path / "a.pt")
    state, name = loop.read_checkpoint(tmp_path / "a.pt", schedule), "cls_embedding.uncond_embedding"
    assert state["history"][-1][2] < 0.8 * np.log(tokens.VOCABULARY)
    assert not torch.equal(state["weights"][name], loop.initial_weights(PaperNetwork, schedule.architecture)[name])


@pytest.mark.parametrize("order", ["dfs", "rar"])
def test_a_batch_has_the_loss_and_gradients_of_its_rows_alone_and_needs_no_mask(folder, monkeypatch, order):
    architecture, rng = paper_architecture(128, 2, 8, rar=order == "rar"), np.random.default_rng(0)
    weights = {name: each.requires_grad_() for name, each in loop.initial_weights(PaperNetwork, architecture).items()}
    network, example = PaperNetwork(architecture, weights, TorchBackend("cpu")), next(read_examples(folder))
    cut = [replace(example, pieces=example.pieces[:count], tokens=example.tokens[:count]) for count in (9, 14, 1, 11)]
    sequences, dropped = [sequence_of(each, order, rng, 0) for each in cut], [False, False, False, True]
    features = [rng.standard_normal((length, 8), np.float32) for length in (1, 24, 7, 12)]

    def alone(row):
        """Under the mask that decoding uses, with the cache left unwritten, as it takes no gradient."""
        (sequence, places), prefix = sequences[row], Prefix.of(features[row : row + 1], dropped[row : row + 1])
        logits = network.logits(prefix, sequence[None, :-1], 0, Cache(architecture, NUMPY, 1), places[None])
        return cross_entropy(logits[0], torch.tensor(sequence), reduction="sum")

    with monkeypatch.context() as patch:
        patch.setattr(TorchBackend, "attend_cached", lambda self, *qkv, visible, **_: self.attend(*qkv, visible))
        expected = sum(map(alone, range(4))) / sum(len(sequence) for sequence, _ in sequences)
    monkeypatch.delattr(Transformer, "_visible")
    found = batch_loss(network, Prefix.of(features, dropped), sequences)
    torch.testing.assert_close(found, expected)
    for ours, theirs in zip(
        *(torch.autograd.grad(loss, list(weights.values())) for loss in (found, expected)), strict=True
    ):
        assert theirs.abs().max() > 0 and (ours - theirs).abs().max() < 1e-4 * theirs.abs().max()


def test_a_step_leaves_nothing_on_the_host_and_waits_for_nothing(folder, on_device_only):
    task = paper_task(list(read_examples(folder)), defaultdict(lambda: FEATURES), "rar", 2)
    on_device_only.train(PaperNetwork, paper_architecture(64, 1, 8, rar=True), task)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_a_compiled_layer_has_the_same_gradients_and_serves_every_length(device, monkeypatch):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    architecture, rng, graphs = paper_architecture(128, 1, 8), np.random.default_rng(0), []
    first = loop.initial_weights(PaperNetwork, architecture)
    weights = {name: torch.nn.Parameter(weight.to(device)) for name, weight in first.items()}
    if device == "cpu":
        whole = torch.compile(fullgraph=True, backend=lambda graph, _: graphs.append(graph) or graph)
        monkeypatch.setattr("mansard.engine.networks.cuda._compiled", whole)
    torch.compiler.reset()
    for rows, length in ((2, 11), (3, 16), (5, 31)):
        sequences = [(rng.integers(200, size=length - n), np.zeros(length - n, int)) for n in range(rows)]
        prefix = Prefix.of([FEATURES] * rows, np.arange(rows) == 1)
        networks = (PaperNetwork(architecture, weights, kind(device)) for kind in (CompiledBackend, TorchBackend))
        gradients = (torch.autograd.grad(batch_loss(n, prefix, sequences), [*weights.values()]) for n in networks)
        torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)
    assert len(graphs) == 2 * (device == "cpu"), "one for the first shape, and one for all the rest"


def test_two_processes_match_one_that_was_killed_and_resumed(folder, tmp_path, monkeypatch):
    # Each process would want a GPU of its own.
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    (script := tmp_path / "script.py").write_text(SCRIPT)
    one = [sys.executable, script, folder, tmp_path / "one.pt"]
    with subprocess.Popen(one) as process:
        while not (tmp_path / "one.pt").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert 0 < torch.load(tmp_path / "one.pt")["step"] < 12
    subprocess.run(one, check=True)
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr",
        "127.0.0.1",
        "--nproc-per-node",
        "2",
    ]
    subprocess.run([*torchrun, script, folder, tmp_path / "two.pt"], check=True)
    alone, together = (torch.load(tmp_path / name) for name in ("one.pt", "two.pt"))
    assert alone["step"] == together["step"] == 12 and alone["history"][-1][2] < alone["history"][0][2]
    torch.testing.assert_close(alone["weights"], together["weights"], atol=1e-4, rtol=0)


def test_a_data_set_is_read_in_the_official_classes(tmp_path):
    write_shards(tmp_path, [], 1, buildings=6, massings=0, seed=0, max_pieces=200)
    assert not all(IS_OFFICIAL[record.pieces.classes].all() for record in read_records(tmp_path, "buildings"))
    decoded = [tokens.decode(example.tokens.ravel().tolist()) for example in read_examples(tmp_path)]
    assert len(decoded) == 6 and all(mansard.check(pieces).sound for pieces in decoded)
