# Run by Godot as it imports a file of Mansard's. glTF itself cannot say from how far a mesh is drawn.
@tool
extends EditorScenePostImport


func _post_import(scene: Node) -> Object:
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		var extras: Dictionary = node.get_meta("extras", {})
		if extras.has("mansard_lightmap"):
			node.mesh.lightmap_size_hint = Vector2i.ONE * int(extras.mansard_lightmap)
		if extras.has("mansard_motion"):
			node.gi_mode = GeometryInstance3D.GI_MODE_DYNAMIC
		if extras.get("mansard_level", 0) > 0:
			switch_to(node, extras.get("mansard_distance", 0))
		elif extras.has("mansard_distance"):
			node.visibility_range_end = extras.mansard_distance
	return scene


# The near level is drawn only while the camera is too close for the far one.
func switch_to(far: MeshInstance3D, distance: float) -> void:
	far.visible = true
	far.visibility_range_begin = distance
	for near in far.get_parent().get_children():
		if near.get_meta("extras", {}).get("mansard_level", -1) == 0:
			near.visibility_parent = near.get_path_to(far)
