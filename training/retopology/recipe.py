"""`mansard train-weaver`: the recipe for the shipped weaver, and its ablation."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from matplotlib.figure import Figure

from ...engine.files import replacing
from ...engine.networks.model_file import Network
from ...engine.networks.transformer import Architecture
from ...engine.retopology.model import STORED_PROPOSER, RetopologyModel, save_retopology_model
from ...engine.retopology.network import Weaver
from ...engine.retopology.vertex_proposer import VertexProposer
from ..loop import Schedule, fit, network_of, read_checkpoint
from ..tasks import Task
from .dataset import Maker, examples
from .library import read_library
from .pairs import targets
from .proposer_task import Example, proposer_example, proposer_task
from .weaver_examples import weaver_example
from .weaver_task import weaver_task

PROPOSER = Schedule(Architecture(48, 2, 1, 64, window=1), steps=6000, learning_rate=4e-3)
WEAVER = Schedule(Architecture(96, 2, 3, 256, window=32, prefix=16), steps=3600, learning_rate=3e-3)
_EXAMPLES = {STORED_PROPOSER: {"training": 600, "validation": 50}, "weaver": {"training": 1800, "validation": 100}}
_ABLATION_STEPS = 240


class _WithoutEncoder(Weaver):
    voxel_features = cross_attention = False


class _EncoderAlone(Weaver):
    triangle_geometry = False


class _LanguageModel(_WithoutEncoder, _EncoderAlone):
    pass


_VARIANTS = {
    "neither": _LanguageModel,
    "voxel features and cross-attention": _EncoderAlone,
    "triangle geometry": _WithoutEncoder,
    "both, as shipped": Weaver,
}


class Run:
    """A folder of examples and checkpoints. Whatever it lacks is made when first needed."""

    def __init__(self, archive: Path, folder: Path, length: float = 1.0) -> None:
        self._folder, self._length = folder, length
        self._targets = cache(lambda: targets(read_library(archive)))

    def _scaled(self, count: int) -> int:
        return max(1, round(count * self._length))

    def _examples(self, name: str, make: Maker) -> dict[str, list[Example]]:
        return {
            split: examples(self._folder / f"{name}-{split}", self._scaled(count), partial(self._meshes, split), make)
            for split, count in _EXAMPLES[name].items()
        }

    def _meshes(self, split: str) -> list:
        return self._targets()[split]

    def _fit(
        self, name: str, kind: type[Network], schedule: Schedule, task: Callable[[], Task]
    ) -> tuple[Network, list]:
        """The network, and its (step, training loss, validation loss) history."""
        schedule, checkpoint = replace(schedule, steps=self._scaled(schedule.steps)), self._folder / f"{name}.pt"
        fit(kind, schedule, task, checkpoint)
        state = read_checkpoint(checkpoint, schedule)
        assert state
        return network_of(kind, state), state["history"]

    def _proposer(self) -> VertexProposer:
        def task() -> Task:
            return proposer_task(self._examples(STORED_PROPOSER, proposer_example))

        return self._fit(STORED_PROPOSER, VertexProposer, PROPOSER, task)[0]

    def _weaver_task(self) -> Task:
        return weaver_task(self._examples("weaver", partial(weaver_example, self._proposer())))

    def train(self) -> Path:
        path = self._folder / "weaver.npz"
        save_retopology_model(
            RetopologyModel(self._proposer(), self._fit("weaver", Weaver, WEAVER, self._weaver_task)[0]), path
        )
        return path

    def ablate(self) -> Path:
        """Short runs on the same batches, with and without each source of geometry."""
        figure, task = Figure(figsize=(10, 3.8), layout="constrained"), cache(self._weaver_task)
        panels = figure.subplots(1, 2, sharey=True)
        for number, (label, kind) in enumerate(_VARIANTS.items()):
            history = self._fit(f"ablation-{number}", kind, replace(WEAVER, steps=_ABLATION_STEPS), task)[1]
            steps, *curves = zip(*history, strict=True)
            for axes, title, losses in zip(panels, ("training", "validation packs"), curves, strict=True):
                axes.plot(steps, losses, label=f"{label}: {losses[-1]:.2f}")
                axes.set(title=title, xlabel="step", ylabel="nats a vertex", ylim=(0, 4))
                axes.legend(fontsize=8)
        with replacing(path := self._folder / "ablation.png") as scratch:
            figure.savefig(scratch, dpi=90)
        return path
