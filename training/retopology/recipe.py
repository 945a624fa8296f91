"""`mansard train-weaver`: the recipe for the shipped weaver, and its ablation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from matplotlib.figure import Figure

from ...engine.errors import MansardError
from ...engine.files import replacing
from ...engine.networks.transformer import Architecture
from ...engine.retopology.model import save_retopology_model
from ...engine.retopology.network import Weaver
from ...engine.retopology.shapes import Mesh
from ..batches import Task
from ..loop import Schedule, fit, network_of, read_checkpoint
from .dataset import examples
from .library import read_library
from .weaver_task import weaver_task

WEAVER = Schedule(Architecture(48, 1, 2, 96, window=8, prefix=4), steps=1500, learning_rate=4e-3)
_EXAMPLES = {"training": 140, "validation": 20}
_ABLATION_STEPS = 300
# A patch of a larger mesh is like any other, and is slower to make.
_FEWEST_FACES, _MOST_FACES = 200, 5000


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

    def __init__(self, archives: Sequence[Path], folder: Path, length: float = 1.0) -> None:
        self._folder, self._length = folder, length
        self._library = cache(partial(read_library, archives))
        self._task = cache(self._make_task)

    def _scaled(self, count: int) -> int:
        return max(1, round(count * self._length))

    def _meshes(self, split: str) -> list[Mesh]:
        """Those of a thousand triangles or more come up three times as often."""
        meshes = [each.mesh for each in self._library() if each.split == split]
        if not (meshes := [mesh for mesh in meshes if _FEWEST_FACES <= len(mesh.triangles) <= _MOST_FACES]):
            raise MansardError(
                f"The archives have no {split} mesh of {_FEWEST_FACES} to {_MOST_FACES:,} triangles; add more families"
            )
        return meshes + 2 * [mesh for mesh in meshes if len(mesh.triangles) >= 1000]

    def _make_task(self) -> Task:
        folder = self._folder / "patches"  # apart from the examples of another kind that a run of 0.1 has
        return weaver_task(
            {
                split: examples(folder / f"weaver-{split}", self._scaled(count), partial(self._meshes, split))
                for split, count in _EXAMPLES.items()
            }
        )

    def _fit(self, name: str, kind: type[Weaver], schedule: Schedule) -> tuple[Weaver, list]:
        """The network, and its (step, training loss, validation loss) history."""
        schedule, checkpoint = replace(schedule, steps=self._scaled(schedule.steps)), self._folder / f"{name}.pt"
        fit(kind, schedule, self._task, checkpoint)
        state = read_checkpoint(checkpoint, schedule)
        assert state
        return network_of(kind, state), state["history"]

    def train(self) -> Path:
        save_retopology_model(self._fit("weaver", Weaver, WEAVER)[0], path := self._folder / "weaver.npz")
        return path

    def ablate(self) -> Path:
        """Short runs on the same batches, with and without each source of geometry."""
        figure = Figure(figsize=(10, 3.8), layout="constrained")
        panels = figure.subplots(1, 2, sharey=True)
        for number, (label, kind) in enumerate(_VARIANTS.items()):
            history = self._fit(f"ablation-{number}", kind, replace(WEAVER, steps=_ABLATION_STEPS))[1]
            steps, *curves = zip(*history, strict=True)
            for axes, title, losses in zip(panels, ("training", "validation families"), curves, strict=True):
                axes.plot(steps, losses, label=f"{label}: {losses[-1]:.2f}")
                axes.set(title=title, xlabel="step", ylabel="loss")
                axes.legend(fontsize=8)
        with replacing(path := self._folder / "ablation.png") as scratch:
            figure.savefig(scratch, dpi=90)
        return path
