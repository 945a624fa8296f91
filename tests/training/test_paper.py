import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import torch

import mansard
from mansard.cli import main
from mansard.engine.networks.backend import NUMPY
from mansard.engine.networks.model import load_model
from mansard.engine.paper import tokens
from mansard.engine.paper.network import PaperNetwork, PaperReader, PaperScript, Prefix, paper_architecture
from mansard.training import loop
from mansard.training.paper import paper_task, read_examples, sequence_of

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
task = paper.paper_task(list(paper.read_examples(Path(sys.argv[1]))), defaultdict(lambda: np.ones((3, 8))), "rar", 1)
loop.fit(PaperNetwork, loop.Schedule(paper_architecture(64, 1, 8, True), 12, 1e-2, 4), lambda: task, Path(sys.argv[2]))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Official files with captions given each way, and four that cannot be used."""
    made = tmp_path_factory.mktemp("buildings")
    for seed in range(4):
        mansard.save(
            mansard.generate("small simple cottage, one storey", seed, source="grammar").building, made / f"{seed}.json"
        )
    elements = json.loads((made / "0.json").read_bytes())["elements"]
    (made / "0.json").write_text(json.dumps({"elements": elements, "caption": "hut"}))
    (made / "1.txt").write_text("Shed\r\n", "utf-8-sig")
    (made / "cut.json").write_text(json.dumps({"elements": elements})[:99])
    (made / "mute.json").write_text(json.dumps({"elements": elements}))
    (made / "empty.json").write_text(json.dumps({"elements": [], "prompt": "hut"}))
    mansard.save(mansard.generate("skyscraper, 15 storeys", source="grammar").building, made / "tall.json")
    return made


def test_bad_files_are_named_and_the_run_goes_on(folder, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("mansard.training.convert.STRUCTURED_PROMPTS", [])
    monkeypatch.setattr("mansard.engine.paper.generation.PaperScript", lambda start: PaperScript(start, 50))
    options = "--layout paper --preset tiny --length 0.002 --samples 1"
    assert main(["train", str(folder), "-o", str(tmp_path), *options.split()]) == 0
    skipped = [line for line in capsys.readouterr().err.splitlines() if "skipping" in line]
    assert len(skipped) == 4 and all(
        f"{name}.json" in line for name, line in zip(("cut", "empty", "mute", "tall"), skipped, strict=True)
    )
    assert set(load_model(tmp_path / "model.npz").known) == {"hut", "shed", "small simple cottage, one storey"}


def test_the_orders(folder):
    example, rng = next(read_examples(folder)), np.random.default_rng(0)

    def pieces(order, progress=1):
        sequence, places = sequence_of(example, order, rng, progress)
        assert tokens.decode(sequence.tolist()).same_set_as(example.pieces) and sequence[-1] == tokens.END
        return tokens.decode(sequence.tolist()), places[:-1:5]

    def mean_step(some):
        return np.linalg.norm(np.diff(some.positions, axis=0), axis=1).mean()

    assert pieces("raw")[0] == example.pieces and pieces("dfs")[0] != pieces("dfs")[0]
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
    reader = PaperReader(network, FEATURES, 1)
    np.testing.assert_allclose(
        [reader.logits([PaperScript(sequence)], n, n + 1)[0, 0, 0] for n in range(11)], trained, atol=1e-4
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


def test_two_processes_match_one_that_was_killed_and_resumed(folder, tmp_path):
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


def test_fine_tuning_learns_from_bare_files_and_leaves_the_text_network(folder, tmp_path, capsys):
    assert main(["train", str(folder), "-o", str(tmp_path), "--length", "0.01", "--samples", "1"]) == 0
    assert "Fine-tuning on 6 buildings" in capsys.readouterr().out
    shipped, tuned = load_model(), load_model(tmp_path / "model.npz")
    for name, changes in (("text", False), ("massing", True), ("pieces", True)):
        change = np.abs(getattr(shipped, name).weights["output"] - getattr(tuned, name).weights["output"]).max()
        assert (change > 0) == changes and change < 0.1
    assert mansard.generate("cottage", model=tmp_path / "model.npz").report.sound
