"""Plots how often each piece class and each phrase occurs among a data set's whole buildings.

python benchmarks/histograms.py runs/data docs/images/histograms.png
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from mansard.engine.brief.traits import caption
from mansard.engine.catalogue import CLASS_NAMES
from mansard.training.dataset import read_records

if __name__ == "__main__":
    classes, sizes, real = np.zeros(len(CLASS_NAMES)), [], 0
    phrases: Counter[str] = Counter()
    for record in read_records(Path(sys.argv[1]), "buildings"):
        assert record.pieces
        classes += np.bincount(record.pieces.classes, minlength=len(CLASS_NAMES))
        phrases.update(caption(record.traits).split(", "))
        sizes.append(len(record.pieces))
        real += "outline" in record.traits
    print(f"{len(sizes)} buildings, {real} on real outlines; pieces: {np.percentile(sizes, [0, 50, 100])}")

    figure = Figure(figsize=(13, 0.16 * len(phrases)), layout="constrained")
    by_class, by_phrase, by_size = figure.subplots(1, 3)
    order = np.argsort(classes)[-np.count_nonzero(classes) :]  # rules place the other classes
    by_class.barh(np.array(CLASS_NAMES)[order], classes[order], log=True)
    by_class.set_xlabel("pieces")
    by_phrase.barh(*zip(*reversed(phrases.most_common()), strict=True))
    by_phrase.set_xlabel("captions")
    by_size.hist(sizes, 40)
    by_size.set(xlabel="pieces in a building", ylabel="buildings")
    figure.savefig(sys.argv[2], dpi=85)
