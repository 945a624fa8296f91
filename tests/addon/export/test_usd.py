"""As USD's own library composes the file."""

import numpy as np
import pytest

import mansard
from mansard.addon.scene.evaluated import triangles_of


def opened(path):
    from pxr import Usd

    return Usd.Stage.Open(str(path))


def meshes_of(stage):
    from pxr import Usd

    return [prim for prim in stage.Traverse(Usd.TraverseInstanceProxies()) if prim.GetTypeName() == "Mesh"]


def test_like_pieces_are_instances_in_their_places_with_their_materials(bpy, cottage, tmp_path):
    pieces = [each for each in mansard.place(cottage, bpy.context.scene).children if each.data.vertices]
    mansard.save(cottage, tmp_path / "a.usdc")
    from pxr import UsdGeom, UsdShade

    meshes = meshes_of(stage := opened(tmp_path / "a.usdc"))
    assert (
        len(meshes) == len(pieces)
        and sum(prim.IsInstanceProxy() for prim in meshes) > 2 * len(stage.GetPrototypes()) > 0
    )
    assert all(UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0] for prim in meshes)
    box = UsdGeom.BBoxCache(0, ["default"]).ComputeWorldBound(stage.GetPseudoRoot()).ComputeAlignedRange()
    assert box.GetSize() == pytest.approx(np.ptp(triangles_of(*pieces)[0], axis=0), abs=0.05)


@pytest.mark.parametrize(("options", "levels"), [({"lods": True}, 3), ({"engine": "unity"}, 2)])
def test_one_level_shows_at_a_time(bpy, cottage, tmp_path, options, levels):
    mansard.save(cottage, tmp_path / "a.usdc", **options)
    stage = opened(tmp_path / "a.usdc")
    (variants,) = (prim.GetVariantSet("LOD") for prim in stage.Traverse() if prim.HasVariantSets())
    assert variants.GetVariantSelection() == "LOD0" and len(variants.GetVariantNames()) == levels
    for name in variants.GetVariantNames():
        variants.SetVariantSelection(name)
        assert {prim.GetName()[-4:] for prim in meshes_of(stage) if "LOD" in prim.GetName()} == {name}
