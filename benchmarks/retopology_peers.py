"""The peers of benchmarks/retopology.py. As a script, it times the Mansard on its path, on the mesh in an .npz."""

import sys
import time

import numpy as np

import mansard


def decimate(dense, faces):
    from mansard.training.retopology.modelling import modified

    return modified(dense, DECIMATE={"ratio": faces / len(dense.triangles)})


def meshoptimizer(dense, faces):
    """With no limit on the error, so that the count alone stops it."""
    from meshoptimizer import simplify

    indices = np.ascontiguousarray(dense.triangles, np.uint32).ravel()
    kept = np.zeros_like(indices)
    count = simplify(kept, indices, dense.vertices.astype(np.float32), target_index_count=3 * faces, target_error=1e9)
    return mansard.Mesh(dense.vertices, kept[:count].reshape(-1, 3).astype(int)).only()


def main():
    """Prints the triangles, the CPU seconds and whether it refused. One sample is enough, so as not to flatter us."""
    with np.load(sys.argv[1]) as arrays:
        dense, retopologise = mansard.Mesh(*arrays.values()), mansard.retopologise
    start, refused = time.process_time(), False
    try:
        result = retopologise(dense, mansard.WeaveSettings(samples=1))
    except mansard.MansardError as refusal:
        result, refused = getattr(refusal, "attempt", None), True
    print(len(result.mesh.triangles) if result else 0, time.process_time() - start, int(refused))


if __name__ == "__main__":
    main()
