"""The GPU's way of decoding. Without a GPU, a tape of the step's operations stands in for its CUDA graph."""

import weakref

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from mansard import Sampler
from mansard.engine.networks import cuda, fixed_step
from mansard.engine.networks.backend import NUMPY, Backend
from mansard.engine.networks.cuda import GraphBackend
from mansard.engine.networks.decoding import decode, sample_each
from mansard.engine.networks.transformer import Cache
from mansard.engine.paper.network import PaperConstraints, PaperDecoder, PaperNetwork, Prefix, paper_architecture
from mansard.training.loop import initial_weights

TEXT = np.random.default_rng(0).standard_normal((9, 8), np.float32)
TOKENS = np.random.default_rng(0).integers(200, size=170).tolist()
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))]


class Rerun(GraphBackend):
    """Its steps are run afresh each time."""

    recordings = 0
    compiler = staticmethod(lambda layer: layer)

    def attend_cached(self, *arguments, **cache):
        """A CPU would lay out a 16-bit cache in another way."""
        kind = Backend if self.device.type == "cpu" else GraphBackend
        return kind.attend_cached(self, *arguments, **cache)

    def fixed_step(self):
        return fixed_step.FixedStep(self.captured, self.compiler)

    def captured(self, step):
        self.recordings += 1
        return step


class Tape(TorchDispatchMode):
    def __torch_dispatch__(self, operation, _types, arguments=(), options=None):
        output = operation(*arguments, **options or {})
        if isinstance(output, torch.Tensor):
            self.calls.append((operation, arguments, options or {}, output))
        return output


class Traced(Rerun):
    """As with a CUDA graph, the same operations run on the same memory, and the step's Python never runs again."""

    def captured(self, step):
        with Tape() as tape:
            tape.calls = []
            result = step()

        def replay():
            for operation, arguments, options, output in tape.calls:
                output.copy_(operation(*arguments, **options))
            return result

        return replay


def network_on(backend, rar=False, layers=2):
    architecture = paper_architecture(128, layers, 8, rar)
    weights = initial_weights(PaperNetwork, architecture)
    return PaperNetwork(
        architecture, {name: backend.weight(name, 2 * w.numpy()) for name, w in weights.items()}, backend
    )


def stepped(network, ends):
    """The logits up to each of `ends` in turn. A lower one goes back, as SlowFast does."""
    decoder, sequence, found = PaperDecoder(network, TEXT, 2), PaperConstraints(TOKENS), []
    for first, last in zip([0, *ends], ends, strict=False):
        found.append(decoder.logits([sequence], min(first, last - 1), last)[:, 0])
    return np.concatenate(found, axis=1)


@pytest.fixture(autouse=True)
def short_spans_and_dirty_memory(monkeypatch):
    empty = torch.empty
    monkeypatch.setattr(fixed_step, "SPAN", 128)
    monkeypatch.setattr(torch, "empty", lambda *shape, **how: dirtied(empty(*shape, **how)))

    def dirtied(tensor):
        return tensor.fill_(torch.nan) if tensor.ndim == 6 else tensor


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(("precision", "tolerance", "rar"), [("full", 1e-3, True), ("half", 0.1, False)])
def test_a_replayed_step_equals_the_ordinary_one(device, precision, tolerance, rar):
    ends = [1, 2, 3, 6, 14, 9, 10, *range(100, 108), 140, 171] if rar else [30, 31, 32, 33]
    backend = (GraphBackend if device == "cuda" else Traced)(device, precision)
    expected = stepped(network_on(NUMPY, rar), ends)
    assert np.abs(stepped(network_on(backend, rar), ends) - expected).max() < tolerance < expected.std() / 5


@pytest.mark.parametrize("device", DEVICES)
def test_batches_beams_and_drafts_write_what_numpy_does(device):
    def written(backend):
        network, sampler = network_on(backend, layers=1), Sampler(2, 1, lookahead=12)
        batch, rngs = [PaperConstraints((), most) for most in (10, 25, 15)], map(np.random.default_rng, range(3))
        list(sample_each(batch, PaperDecoder(network, TEXT, 2), sampler, list(rngs)))
        beam, drafted, rng = PaperConstraints((), 15), PaperConstraints((), 30), np.random.default_rng(0)
        list(decode(beam, PaperDecoder(network, TEXT, 2), Sampler(2, method="beam"), rng))
        draft = PaperDecoder(network, TEXT[:3], 2).as_draft(sampler)
        list(decode(drafted, PaperDecoder(network, TEXT, 2), sampler, rng, draft))
        return [each.tokens for each in (*batch, beam, drafted)]

    assert written((GraphBackend if device == "cuda" else Rerun)(device)) == written(NUMPY)


def test_a_step_is_recorded_once_for_each_span_and_freed_with_its_decoder():
    network = network_on(backend := Rerun("cpu"), layers=1)
    decoder, sequence = PaperDecoder(network, TEXT, 2), PaperConstraints(TOKENS)
    for place in range(90, 120):
        decoder.logits([sequence], place, place + 1)
    # One that was left to the garbage collector might be destroyed while another is captured, which CUDA forbids.
    recorded = weakref.ref(decoder.cache.fixed_step)
    del decoder
    assert backend.recordings == 2 and recorded() is None


def test_the_layer_compiles_with_no_graph_break_and_once_for_every_span(monkeypatch):
    graphs = []

    def compiler(graph, _inputs):
        graphs.append(graph)
        return graph

    torch.compiler.reset()
    monkeypatch.setattr(fixed_step, "SPAN", 64)
    compiling, ends = Rerun("cpu"), [90, 91, 160, 161]
    compiling.compiler = torch.compile(fullgraph=True, backend=compiler)
    found, expected = (stepped(network_on(backend), ends) for backend in (compiling, NUMPY))
    assert np.abs(found - expected).max() < 1e-3 and len(graphs) == 1 and "complex" not in graphs[0].code


def test_a_layer_that_cannot_be_compiled_runs_as_it_is(monkeypatch):
    def no_triton(_graph, _inputs):
        tried.append(True)
        raise RuntimeError("Cannot find a working triton installation")

    tried, compile = [], torch.compile
    monkeypatch.setattr(torch, "compile", lambda function: compile(function, backend=no_triton))
    assert cuda.CompiledBackend("cpu").compiled(lambda x: x + 1)(torch.ones(1)) == 2 and tried


def test_a_step_reads_nothing_from_the_host_and_sends_nothing_back(on_device_only):
    """Either would break a capture."""

    class Watched(Rerun):
        def captured(self, step):
            with on_device_only(uploads=False):
                step()
            return super().captured(step)

    network = network_on(backend := Watched("meta", "half"))
    cache, prefix = Cache(network.architecture, backend, 2, 100), Prefix.of([TEXT] * 2, [False, True])
    for first, steps in ((0, 4), (5, 1), (6, 5)):
        logits = network.logits(prefix, np.zeros((2, steps), int), first, cache)
    assert backend.recordings == 2 and logits.shape == (2, 5, 214)
