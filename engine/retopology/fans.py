"""Fan tokens. A fan is a centre and its ring in winding order; whatever the open edges imply is not written.

A *gate* is a directed edge (centre, last ring vertex) that waits for a triangle. Each token is the next ring vertex at
the current gate, or BORDER if nothing lies beyond it. When a fan ends, the oldest gate starts the next. Only when no
gate is left are a centre and a first ring vertex written out.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .grid import levels, voxels
from .shapes import Mesh

BORDER = -1

Edge = tuple[int, int]
Face = tuple[int, int, int]


def rotations(face: Face) -> tuple[Face, Face, Face]:
    a, b, c = face
    return face, (b, c, a), (c, a, b)


class Front:
    """The gates in waiting, oldest first."""

    def __init__(self) -> None:
        self.gates: dict[Edge, None] = {}
        self._spoke: Edge | None = None

    def gate(self) -> Edge | None:
        return self._spoke if self._spoke in self.gates else next(iter(self.gates), None)

    def advance(self, gate: Edge, vertex: int) -> None:
        if vertex == BORDER:
            self.gates.pop(gate, None)
            return
        for start, end, _ in rotations((*gate, vertex)):
            if (start, end) in self.gates:
                del self.gates[start, end]
            else:
                self.gates[end, start] = None
        self._spoke = gate[0], vertex


def fan_order(triangles: np.ndarray) -> Iterator[tuple[Edge, int, bool]]:
    """Each step's gate and vertex, and whether the gate must be written. Any triangles will do, manifold or not."""
    waiting = dict(enumerate(map(tuple, triangles.tolist())))
    beyond = defaultdict(list)
    for number, face in waiting.items():
        for start, end, apex in rotations(face):
            beyond[start, end].append((number, apex))
    front = Front()
    while waiting:
        implied = front.gate()
        gate = implied or next(iter(waiting.values()))[:2]
        number, vertex = next((each for each in beyond[gate] if each[0] in waiting), (-1, BORDER))
        waiting.pop(number, None)
        yield gate, vertex, implied is None
        front.advance(gate, vertex)


def tokenise(mesh: Mesh) -> np.ndarray:
    """A quantised mesh to (tokens, 2): each vertex's subvolume and voxel, or BORDER twice."""
    order = [each for gate, vertex, written in fan_order(mesh.triangles) for each in (*gate * written, vertex)]
    return np.vstack([levels(mesh.vertices), (BORDER, BORDER)])[order]


def detokenise(tokens: np.ndarray) -> Mesh:
    numbers: dict[tuple[int, ...], int] = {}
    stream = (
        BORDER if pair[0] == BORDER else numbers.setdefault(tuple(pair), len(numbers)) for pair in tokens.tolist()
    )
    front, triangles = Front(), []
    for vertex in stream:
        if (gate := front.gate()) is None:
            gate, vertex = (vertex, next(stream)), next(stream)
        if vertex != BORDER:
            triangles.append((*gate, vertex))
        front.advance(gate, vertex)
    return Mesh(voxels(np.array(list(numbers), int).reshape(-1, 2)), np.array(triangles, int).reshape(-1, 3))
