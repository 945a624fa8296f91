import pytest

from mansard.addon.scene.retopology_objects import read_source, source_of
from mansard.addon.ui.retopology import MANSARD_OT_retopologize


@pytest.mark.parametrize("kind", ["collection", "nodes"])
def test_instances_are_retopologised_from_a_scene_and_from_a_file(bpy, add_cube, add_instancer, tmp_path, kind):
    bpy.context.view_layer.objects.active = instancer = add_instancer(kind, add_cube("cube"))
    instancer.scale = (-2, 1, 1)
    instancer.select_set(True)
    assert not MANSARD_OT_retopologize.obstacle(bpy.context) and source_of([instancer]).volume == pytest.approx(4)
    add_cube("hidden").hide_set(True)
    bpy.context.scene.unit_settings.scale_length = 0.5
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    assert read_source(tmp_path / "a.blend").volume == pytest.approx(4 / 8)
