"""The weaver on left-out families, beside Decimate and meshoptimizer. Results are kept in FOLDER, so a run resumes.

python benchmarks/retopology.py ARCHIVE FOLDER weaver decimate meshoptimizer [--count N]
python benchmarks/retopology.py ARCHIVE FOLDER --release FOLDER_WITH_ANOTHER_MANSARD --count 10
python benchmarks/retopology.py ARCHIVE FOLDER --sheet PICTURE --count 12
"""

import argparse
import os
import pickle
import subprocess
import sys
import time
from functools import cache, cached_property, partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import retopology_peers as peers
from retopology_sheet import write_sheet

from mansard.engine.retopology import pipeline
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold, self_intersections, topology_score
from mansard.engine.retopology.model import load_retopology_model
from mansard.engine.retopology.settings import WeaveSettings
from mansard.engine.retopology.shapes import Cloud
from mansard.engine.steps import finish
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.library import read_library
from mansard.training.retopology.pairs import KINDS, densified

CLOUD_POINTS = 100_000
PEERS = ("decimate", "meshoptimizer", "scaffold")


@cache
def weaver_of(model=None, zeroed=False):
    weaver = load_retopology_model(model)
    weights = {name: weight * (not zeroed) for name, weight in weaver.weights.items()}
    return type(weaver)(weaver.architecture, weights, weaver.backend)


def by_weaver(source, faces, **choice):
    """A refused attempt is measured like any other."""
    try:
        return finish(pipeline.retopology_steps(source, WeaveSettings(faces=faces), weaver_of(**choice)))
    except pipeline.BeyondTolerance as refusal:
        return refusal.attempt


def by_scaffold(source, faces):
    """The scaffold's own triangles, fitted as often."""

    def only_fit(draft, _sampler, rng):
        yield pipeline.fit(draft, rng)

    with patch.multiple(pipeline, weave_all=lambda *_: (step for step in ()), refine=only_fit):
        return by_weaver(source, faces)


METHODS = {
    "weaver": by_weaver,
    "decimate": peers.decimate,
    "meshoptimizer": peers.meshoptimizer,
    "scaffold": by_scaffold,
    "zeroed": partial(by_weaver, zeroed=True),
    "cloud": lambda dense, faces: by_weaver(Cloud(dense.sample(CLOUD_POINTS).points), faces),
    "oriented-cloud": lambda dense, faces: by_weaver(dense.sample(CLOUD_POINTS), faces),
}


def kept(path, make):
    if not path.exists():
        made = pickle.dumps(make())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(made)
    return pickle.loads(path.read_bytes())


class Case:
    """Every method is asked for the artist's number of triangles."""

    def __init__(self, artwork, number, folder):
        self.artist, self.folder, self.kind = artwork.mesh, folder / artwork.name, KINDS[number % len(KINDS)]
        self.faces, self._rng = len(artwork.mesh.triangles), np.random.default_rng(number)

    @cached_property
    def dense(self):
        return kept(self.folder / "input", lambda: densified(self.artist, self.kind, self._rng))

    @cached_property
    def _reference(self):
        return Reference(self.dense.true)

    def result(self, method):
        return kept(self.folder / method, partial(self._run, method))

    def _run(self, method):
        dense, faces, start = self.dense.given, self.faces, time.process_time()
        mesh = made = METHODS[method](dense, faces)
        facts = {"seconds": time.process_time() - start}
        if isinstance(made, pipeline.Retopology):
            mesh = made.mesh
            facts |= {
                "refused": made.largest_deviation > WeaveSettings.tolerance,
                "flawed": bool(made.flaws),
                "mirrored": bool(made.mirrors),
                "unwoven": made.unwoven / len(mesh.triangles),
                "quads": len(made.faces.quads) / len(made.polygons(True)),
            }
        return facts | {
            **self._reference.closeness(mesh)._asdict(),
            "mesh": mesh,
            "faces": len(mesh.triangles),
            "on budget": abs(len(mesh.triangles) / faces - 1) <= 0.1,
            "manifold": is_manifold(mesh),
            "topology": topology_score(mesh),
            "new rims": boundary_edge_ratio(mesh) > 0 and not boundary_edge_ratio(dense),
            "pierced": sum(self_intersections(part).sum() for part in mesh.components()) / len(mesh.triangles),
        }

    def against(self, release):
        """Its triangles, seconds and refusal, and our seconds for as many triangles."""
        np.savez(path := self.folder / "input.npz", *self.dense.given)

        def run():
            command, environment = [sys.executable, peers.__file__, path], os.environ | {"PYTHONPATH": str(release)}
            return list(map(float, subprocess.check_output(command, env=environment).split()))

        faces, seconds, refused = kept(self.folder / "release", run)
        weaver_of()
        start = time.process_time()
        by_weaver(self.dense.given, int(faces))
        return faces, seconds, refused, time.process_time() - start


def column(results, peers_results):
    values = {name: np.array([each[name] for each in results]) for name in results[0] if name != "mesh"}
    rows = {
        "Within 10% of the count": f"{values['on budget'].mean():.0%}",
        "Manifold": f"{values['manifold'].mean():.0%}",
        "Closed input, open result": f"{values['new rims'].mean():.0%}",
        "Chamfer, median; mean": f"{np.median(values['chamfer']):.4f}; {values['chamfer'].mean():.4f}",
        "Hausdorff, median; mean": f"{np.median(values['hausdorff']):.3f}; {values['hausdorff'].mean():.3f}",
        "Normal consistency, mean": f"{values['normal_consistency'].mean():.3f}",
        "Topology score, mean": f"{values['topology'].mean():.3f}",
        "A part cuts itself: meshes; faces": f"{np.mean(values['pierced'] > 0):.0%}; {values['pierced'].mean():.2%}",
        "CPU seconds, median": f"{np.median(values['seconds']):.2f}",
    }
    if "refused" in values:
        rows["Refused; with a warning"] = f"{values['refused'].mean():.0%}; {values['flawed'].mean():.0%}"
        rows["Mirrored"] = f"{values['mirrored'].mean():.0%}"
        rows["Quads among the faces, median"] = f"{np.median(values['quads']):.0%}"
        rows["Faces not woven, mean"] = f"{values['unwoven'].mean():.2%}"
        for peer, others in peers_results.items():
            chamfers, hausdorffs = (np.array([each[name] for each in others]) for name in ("chamfer", "hausdorff"))
            rows[f"Median Chamfer over {peer}'s"] = f"{np.median(values['chamfer']) / np.median(chamfers):.2f}"
            rows[f"Chamfer no worse than {peer}'s"] = f"{np.mean(values['chamfer'] <= chamfers):.0%}"
            rows[f"Hausdorff no worse than {peer}'s"] = f"{np.mean(values['hausdorff'] <= hausdorffs):.0%}"
    return rows


def compare(cases, methods):
    by_case = [{method: case.result(method) for method in methods} for case in cases]
    results = {method: [each[method] for each in by_case] for method in methods}
    columns = {
        method: column(results[method], {peer: results[peer] for peer in PEERS if peer in methods})
        for method in methods
    }
    print("| |", " | ".join(columns), "|\n|" + "---|" * (len(columns) + 1))
    for row in max(columns.values(), key=len):
        print(f"| {row} |", " | ".join(each.get(row, "") for each in columns.values()), "|")
    if "weaver" in methods and (peers_run := [peer for peer in PEERS[:2] if peer in methods]):
        wins = [all(each["weaver"]["hausdorff"] <= each[peer]["hausdorff"] for peer in peers_run) for each in by_case]
        print(f"Hausdorff no worse than any peer's: {sum(wins)} of {len(wins)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("methods", nargs="*", help=", ".join(METHODS))
    parser.add_argument("--split", default="test", choices=["test", "validation"])
    parser.add_argument("--count", type=int, default=100, help="so many, from a fixed shuffle")
    parser.add_argument("--sheet", type=Path, help="paint the inputs, press the button, and render both")
    parser.add_argument("--release", type=Path, help="time the Mansard in this folder, and ours at its face counts")
    options = parser.parse_args()
    library = kept(options.folder / "library", lambda: read_library([options.archive]))
    artworks = [artwork for artwork in library if artwork.split == options.split]
    order = np.random.default_rng(0).permutation(len(artworks))[: options.count]
    cases = (Case(artworks[n], number, options.folder) for number, n in enumerate(order))
    if options.sheet:
        write_sheet(options.sheet, [(case.folder.name, case.kind, case.dense.given, case.faces) for case in cases])
    elif options.release:
        faces, theirs, refused, ours = np.array([case.against(options.release) for case in cases]).T
        ratios = (theirs / ours)[faces > 0]
        print(
            f"Medians: {np.median(faces):.0f} triangles in {np.median(theirs):.1f} s, and {np.median(ours):.2f} s now"
        )
        print(
            f"Times as fast: median {np.median(ratios):.1f}, least {ratios.min():.1f}. It refused {refused.sum():.0f}"
        )
    else:
        compare(cases, options.methods)


if __name__ == "__main__":
    main()
