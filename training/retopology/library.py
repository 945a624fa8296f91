"""The artists' meshes: read from their archive, freed of duplicates, and split by pack."""

import tarfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np

from ...engine.errors import MansardError
from ...engine.retopology.shapes import Mesh, length
from .modelling import triangulated

MAX_FACES = 800
LEFT_OUT = {
    "test": ("fantasy-town-kit-1.0", "kenney_graveyardkit_3", "KayKit-Furniture-Bits-1.0", "carkit_v1.4"),
    "validation": ("castle-kit-1.0", "kenney_holidaypack", "KayKit-City-Builder-Bits-1.0"),
}


class Artwork(NamedTuple):
    name: str
    split: str
    mesh: Mesh


def _read_obj(text: str) -> Mesh:
    lines = [line.split() for line in text.splitlines()]
    vertices = np.array([line[1:4] for line in lines if line[:1] == ["v"]], float)
    faces = [[int(corner.split("/")[0]) - 1 for corner in line[1:]] for line in lines if line[:1] == ["f"]]
    # OBJ has y up.
    upright = vertices[:, [0, 2, 1]] * (1, -1, 1)
    mesh = triangulated(upright, map(np.array, faces)).welded()
    # Some packs hold each face twice.
    return mesh.only(np.sort(np.unique(np.sort(mesh.triangles, axis=1), axis=0, return_index=True)[1]))


def signature(mesh: Mesh) -> tuple[float, ...]:
    """The same for copies that are moved, turned, mirrored or scaled."""
    radii = length(mesh.vertices - mesh.vertices.mean(axis=0))
    return len(mesh.triangles), *np.round([mesh.area / radii.max() ** 2, radii.mean() / radii.max()], 2).tolist()


def read_library(archive: Path) -> list[Artwork]:
    """The archive holds AUTHOR/PACK/…/NAME.obj. Of a mesh that two splits share, the left-out copy is kept."""
    found = []
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                path = PurePosixPath(member.name)
                if path.suffix == ".obj" and (file := tar.extractfile(member)):
                    split = next((name for name, packs in LEFT_OUT.items() if path.parts[1] in packs), "training")
                    found.append(
                        Artwork(f"{path.parts[1]}/{path.stem}", split, _read_obj(file.read().decode("latin1")))
                    )
    except (OSError, tarfile.TarError, ValueError, IndexError) as error:
        raise MansardError(f"Cannot read OBJ meshes from {archive}: {error}") from error
    found.sort(key=lambda each: (["training", "validation", "test"].index(each.split), each.name))
    distinct = {signature(each.mesh): each for each in found if len(each.mesh.triangles) <= MAX_FACES}
    return sorted(distinct.values(), key=lambda each: each.name)
