"""The weaver on the left-out packs, beside Decimate and QuadriFlow. Results are kept in FOLDER, so a run resumes.

python benchmarks/retopology.py ARCHIVE FOLDER tokens
python benchmarks/retopology.py ARCHIVE FOLDER weaver decimate quadriflow [--count N] [--sheet PICTURE]
"""

import argparse
import pickle
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from mansard.engine.errors import MansardError
from mansard.engine.networks.backend import NUMPY
from mansard.engine.retopology.fans import tokenise
from mansard.engine.retopology.grid import quantised
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold, self_intersections, topology_score
from mansard.engine.retopology.model import load_retopology_model
from mansard.engine.retopology.pipeline import BeyondTolerance, retopology_steps
from mansard.engine.retopology.refinement import Refiner
from mansard.engine.retopology.settings import WeaveSettings
from mansard.engine.retopology.shapes import Mesh
from mansard.engine.steps import finish
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.library import read_library
from mansard.training.retopology.modelling import capped, modified, remeshed
from mansard.training.retopology.wireframes import write_wireframes

RESOLUTION = 128
CLOUD_POINTS = 100_000
QUADRIFLOW_SECONDS = 30
PICTURED = 16


def tokens(library):
    meshes = [artwork.mesh for artwork in library]
    apart = [[part for part in map(quantised, mesh.components()) if len(part.triangles)] for mesh in meshes]
    sound = np.array([is_manifold(mesh) for mesh in meshes])
    shares = {
        "as drawn": sound,
        "quantised whole": np.array([is_manifold(quantised(mesh)) for mesh in meshes]),
        "quantised by component": np.array([all(map(is_manifold, parts)) for parts in apart]),
    }
    for name, manifold in shares.items():
        print(f"Not manifold {name}: {1 - manifold.mean():.1%} of {len(meshes)};", end=" ")
        print(f"{1 - manifold[sound].mean():.1%} of the {sound.sum()} that were drawn manifold")
    counts = np.array([np.sum([(len(tokenise(p)), len(p.triangles)) for p in parts], axis=0) for parts in apart])
    ratio = np.mean(counts[:, 0] / (9 * counts[:, 1]))
    print(f"L/(9N): {ratio:.3f} with a vertex as one token, {2 * ratio:.3f} with one for each level")


@cache
def model_with(untrained):
    model = load_retopology_model()
    for name in untrained:
        from mansard.training.loop import initial_weights

        kind, architecture = type(getattr(model, name)), getattr(model, name).architecture
        weights = {key: weight.numpy() for key, weight in initial_weights(kind, architecture).items()}
        model = model._replace(**{name: kind(architecture, weights, NUMPY)})
    return model


def timed(stage, seconds):
    def steps(*arguments):
        start = time.process_time()
        yield from stage(*arguments)
        seconds.append(time.process_time() - start)

    return steps


def by_weaver(source, _faces, untrained=(), **settings):
    """A refused attempt is measured like any other."""
    sampling, start = [], time.process_time()
    try:
        with patch.multiple(Refiner, begin=timed(Refiner.begin, sampling), refine=timed(Refiner.refine, sampling)):
            result = finish(retopology_steps(source, WeaveSettings(**settings), model_with(untrained)))
    except BeyondTolerance as refusal:
        result = refusal.attempt
    except MansardError:
        result = None
    if not result:
        return None, {"refused": True}
    refused = result.largest_deviation > WeaveSettings.tolerance
    return result.mesh, {
        "sampled": result.sampled,
        "sampling": sum(sampling),
        "in all": time.process_time() - start,
        "refused": refused,
        "flawed": bool(result.flaws),
    }


def decimate(dense, faces):
    return modified(dense, DECIMATE={"ratio": faces / len(dense.triangles)}), {}


def quadriflow(dense, faces):
    """In a process of its own, since it can hang or crash."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "mesh.npz")
        np.savez(path, *dense)
        command = [sys.executable, Path(__file__).with_name("quadriflow.py"), path, str(faces)]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=QUADRIFLOW_SECONDS)
        except subprocess.SubprocessError:
            return None, {}
        with np.load(path) as arrays:
            return Mesh(*arrays.values()), {}


METHODS = {
    "artist": None,
    "weaver": by_weaver,
    "decimate": decimate,
    "quadriflow": quadriflow,
    "one-sample": partial(by_weaver, effort=0, samples=1),
    "untrained-weaver": partial(by_weaver, untrained=("weaver",)),
    "untrained-weaver-one-sample": partial(by_weaver, untrained=("weaver",), effort=0, samples=1),
    "untrained-both": partial(by_weaver, untrained=("weaver", "proposer")),
    "cloud": by_weaver,
}


def kept(path, make):
    if not path.exists():
        made = pickle.dumps(make())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(made)
    return pickle.loads(path.read_bytes())


class Case:
    """The input is a voxel remesh of the artist's mesh with its holes filled; for `cloud`, points on it as drawn."""

    def __init__(self, artwork, folder):
        self.artist, self.folder = artwork.mesh, folder / artwork.name
        self.dense = kept(self.folder / "input", lambda: remeshed(capped(self.artist), RESOLUTION))
        self._references = Reference(self.dense), Reference(self.artist)

    def result(self, method):
        return kept(self.folder / method, partial(self._run, method))

    def _run(self, method):
        faces = len(self.artist.triangles)
        if method in ("decimate", "quadriflow"):
            faces = self.result("weaver").get("faces", faces)
        source = self.artist.sample(CLOUD_POINTS) if method == "cloud" else self.dense
        start = time.perf_counter()
        mesh, facts = (self.artist, {}) if method == "artist" else METHODS[method](source, faces)
        facts |= {"mesh": mesh, "seconds": time.perf_counter() - start}
        if mesh is None or not len(mesh.triangles):
            return facts
        parts = mesh.components()
        return facts | {
            **self._references[method == "cloud"].closeness(mesh)._asdict(),
            "to artist": self._references[1].closeness(mesh).chamfer,
            "faces": len(mesh.triangles),
            "face ratio": len(mesh.triangles) / len(self.artist.triangles),
            "vertices": len(mesh.vertices),
            "manifold": is_manifold(mesh),
            "boundary": boundary_edge_ratio(mesh),
            "closed input": not boundary_edge_ratio(self.artist if method == "cloud" else self.dense),
            "topology": topology_score(mesh),
            "pierced": sum(self_intersections(part).sum() for part in parts) / len(mesh.triangles),
        }


def column(results):
    made = [result for result in results if "faces" in result]

    def values(name):
        return np.array([result[name] for result in made])

    rows = {
        "Gave a mesh": f"{len(made)} of {len(results)}",
        "Manifold, of all inputs": f"{values('manifold').sum() / len(results):.1%}",
        "Boundary edge ratio for closed inputs, mean": f"{values('boundary')[values('closed input')].mean():.4f}",
        "Chamfer, median": f"{np.median(values('chamfer')):.3f}%",
        "Chamfer, mean": f"{values('chamfer').mean():.3f}%",
        "Chamfer to the artist's mesh, median": f"{np.median(values('to artist')):.3f}%",
        "Hausdorff, median": f"{np.median(values('hausdorff')):.2f}%",
        "Hausdorff over 5%": f"{np.mean(values('hausdorff') > 5):.1%}",
        "Normal consistency, mean": f"{values('normal_consistency').mean():.3f}",
        "Topology score, mean": f"{values('topology').mean():.3f}",
        "Meshes that intersect themselves": f"{np.mean(values('pierced') > 0):.1%}",
        "Faces that do, mean": f"{values('pierced').mean():.2%}",
        "Faces over the artist's, median": f"{np.median(values('face ratio')):.2f}",
        "Over twice the artist's faces": f"{np.mean(values('face ratio') > 2):.1%}",
        "Seconds, median": f"{np.median(values('seconds')):.1f}",
    }
    if "sampled" in made[0]:
        rows["Refused"] = f"{np.mean([result['refused'] for result in results]):.1%}"
        rows["Delivered with a warning"] = f"{(values('flawed') & ~values('refused')).sum() / len(results):.1%}"
        rows["Vertices a CPU second, while sampling"] = f"{values('sampled').sum() / values('sampling').sum():.0f}"
        rows["Vertices a CPU second, end to end"] = f"{values('sampled').sum() / values('in all').sum():.0f}"
        rows["Distinct vertices delivered a CPU second"] = f"{values('vertices').sum() / values('in all').sum():.0f}"
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("methods", nargs="+", choices=["tokens", *METHODS])
    parser.add_argument("--split", default="test", choices=["test", "validation"])
    parser.add_argument("--count", type=int, help="only so many, from a fixed shuffle")
    parser.add_argument("--sheet", type=Path, help=f"draw the first {PICTURED}")
    options = parser.parse_args()
    library = kept(options.folder / "library", lambda: read_library(options.archive))
    if "tokens" in options.methods:
        return tokens(library)
    artworks = [artwork for artwork in library if artwork.split == options.split]
    results = []
    for number in np.random.default_rng(0).permutation(len(artworks))[: options.count]:
        case = Case(artworks[number], options.folder)
        if len(case.dense.triangles):
            results.append({method: case.result(method) for method in options.methods})
        else:
            print(f"Left out: the remesher makes nothing of {artworks[number].name}")
    columns = {method: column([each[method] for each in results]) for method in options.methods}
    print("| |", " | ".join(columns), "|\n|" + "---|" * (len(columns) + 1))
    for row in max(columns.values(), key=len):
        print(f"| {row} |", " | ".join(each.get(row, "") for each in columns.values()), "|")
    if options.sheet:
        groups = [
            [
                (f"{method}: {result.get('faces', 'failed')}" + ", refused" * result.get("refused", 0), result["mesh"])
                for method, result in each.items()
            ]
            for each in results[:PICTURED]
        ]
        write_wireframes(options.sheet, groups, across=8 // len(options.methods))


if __name__ == "__main__":
    main()
