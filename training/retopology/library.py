"""The artists' meshes: read from their archives, freed of duplicates, and split by family."""

import re
import tarfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np

from ...engine.errors import MansardError
from ...engine.retopology.shapes import Mesh, length
from .modelling import triangulated

# A family's split is drawn from these by a hash of its name. Later ones win a mesh that two share.
_SPLITS = ("training",) * 5 + ("validation",) + ("test",) * 4


class Artwork(NamedTuple):
    name: str
    split: str
    mesh: Mesh


def split_of(name: str) -> str:
    """A family is all that share a last word: dining_chair_02 goes with office_chair."""
    family = ["", *re.findall("[a-z]{2,}", name.lower())][-1]
    return _SPLITS[zlib.crc32(family.encode()) % len(_SPLITS)]


def _read_obj(text: str) -> Mesh:
    lines = [line.split() for line in text.splitlines()]
    vertices = np.array([line[1:4] for line in lines if line[:1] == ["v"]], float)
    faces = [[int(corner.split("/")[0]) - 1 for corner in line[1:]] for line in lines if line[:1] == ["f"]]
    # OBJ has y up.
    upright = vertices[:, [0, 2, 1]] * (1, -1, 1)
    are_triangles = all(len(face) == 3 for face in faces)
    mesh = (Mesh(upright, np.array(faces)) if are_triangles else triangulated(upright, map(np.array, faces))).welded()
    # Some packs hold each face twice.
    return mesh.only(np.sort(np.unique(np.sort(mesh.triangles, axis=1), axis=0, return_index=True)[1]))


def _signature(mesh: Mesh) -> tuple[float, ...]:
    """The same for copies that are moved, turned, mirrored or scaled."""
    radii = length(mesh.vertices - mesh.vertices.mean(axis=0))
    return len(mesh.triangles), *np.round([mesh.area / radii.max() ** 2, radii.mean() / radii.max()], 2).tolist()


def read_library(archives: Iterable[Path]) -> list[Artwork]:
    """From tar files of OBJ meshes. Of a mesh that two splits share, the left-out copy is kept."""
    found = []
    for archive in archives:
        try:
            with tarfile.open(archive) as tar:
                for member in tar:
                    path = PurePosixPath(member.name)
                    if path.suffix == ".obj" and (file := tar.extractfile(member)):
                        found.append(Artwork(path.stem, split_of(path.stem), _read_obj(file.read().decode("latin1"))))
        except (OSError, tarfile.TarError, ValueError, IndexError) as error:
            raise MansardError(f"Cannot read OBJ meshes from {archive}: {error}") from error
    found.sort(key=lambda each: (_SPLITS.index(each.split), each.name))
    return sorted({_signature(each.mesh): each for each in found}.values(), key=lambda each: each.name)
