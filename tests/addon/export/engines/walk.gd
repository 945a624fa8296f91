# Prints one line of JSON about building.glb: what Godot made of it, and where a player gets to.
extends SceneTree

const RADIUS := 0.3
const HEIGHT := 1.8

var scene: Node3D = load("building.glb").instantiate()


func _initialize() -> void:
	root.add_child(scene)
	var land := StaticBody3D.new()
	add_shape(land, BoxShape3D.new()).size = Vector3(80, 1, 80)
	land.position.y = -0.5
	scene.add_child(land)
	await physics_frame
	var meshes := {}
	for each: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		meshes[each.name] = {
			"surfaces": each.mesh.get_surface_count(),
			"lightmap": each.mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_TEX_UV2 != 0,
			"from": each.visibility_range_begin,
			"to": each.visibility_range_end,
			"visible": each.visible,
			"gives_way": not each.visibility_parent.is_empty(),
			"solid": not each.find_children("*", "StaticBody3D").is_empty(),
		}
	var map := await navigation()
	var start: Vector3 = scene.find_children("*_entrance_1")[0].global_position + Vector3.BACK * 6
	var reached := {}
	for room: Node3D in scene.find_children("*_room_*"):
		var path := NavigationServer3D.map_get_path(map, start, room.global_position, false)
		var feet := await walked(path)
		reached[room.name] = absf(feet.y - room.global_position.y) < 0.3 and feet.distance_to(room.global_position) < 2
	print(JSON.stringify({"meshes": meshes, "reached": reached}))
	quit()


func add_shape(body: Node, shape: Shape3D) -> Shape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	return shape


func navigation() -> RID:
	var region := NavigationRegion3D.new()
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.filter_baking_aabb = AABB(Vector3(-20, -1, -20), Vector3(40, 20, 40))
	mesh.agent_radius = RADIUS
	mesh.agent_height = HEIGHT
	mesh.cell_size = 0.1
	mesh.cell_height = 0.05
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, scene)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var map := scene.get_world_3d().navigation_map
	NavigationServer3D.map_set_cell_size(map, mesh.cell_size)
	NavigationServer3D.map_set_cell_height(map, mesh.cell_height)
	region.navigation_mesh = mesh
	root.add_child(region)
	while NavigationServer3D.map_get_iteration_id(map) == 0 or NavigationServer3D.map_get_closest_point(map, Vector3.ONE * 15) == Vector3.ZERO:
		await physics_frame
	return map


# Where the feet of a character that cannot jump come to rest.
func walked(path: PackedVector3Array) -> Vector3:
	var player := CharacterBody3D.new()
	var capsule: CapsuleShape3D = add_shape(player, CapsuleShape3D.new())
	capsule.radius = RADIUS
	capsule.height = HEIGHT
	player.position = path[0] + Vector3.UP * HEIGHT / 2
	scene.add_child(player)
	for corner in path:
		for frame in 240:
			var ahead := Vector3(corner.x - player.position.x, 0, corner.z - player.position.z)
			if ahead.length() < 0.15:
				break
			player.velocity = ahead.normalized() * 5 + Vector3.UP * (0.0 if player.is_on_floor() else player.velocity.y - 0.16)
			player.move_and_slide()
			await physics_frame
	var feet := player.position - Vector3.UP * HEIGHT / 2
	player.free()
	return feet
