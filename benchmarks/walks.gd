# Run by walks.py. For each job in jobs.json, prints how much of a level's indoor floor a player gets to.
extends SceneTree

const RADIUS := 0.3
const HEIGHT := 1.8
const SPEED := 5.0
const NEAR := 0.75  # metres from a point, that count as being there
const CEILING := 2.1
const ELBOWS := 0.6

var level: Node3D
var land: StaticBody3D
var solids := NavigationMeshSourceGeometryData3D.new()
var query := NavigationPathQueryParameters3D.new()


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("jobs.json")):
		var world := SubViewport.new()
		world.own_world_3d = true
		root.add_child(world)
		level = load(job.scene).instantiate() if job.has("scene") else body_of(job.solids)
		world.add_child(level)
		land = body_of(job.land)
		level.add_child(land)
		await physics_frame
		NavigationServer3D.parse_source_geometry_data(agent(), solids, level)
		query.map = level.get_world_3d().navigation_map
		query.path_postprocessing = NavigationPathQueryParameters3D.PATH_POSTPROCESSING_EDGECENTERED
		query.path_search_max_polygons = job.get("search", 4096)
		var nodes := level.find_children("*_building")
		nodes.sort_custom(func(one, other): return str(one.name) < str(other.name))
		for number in job.buildings.size():
			var walked := await walk(job.buildings[number])
			print(JSON.stringify(walked.merged({"draw_calls": draw_calls(nodes[number]) if nodes else 0})))
		world.free()
	quit()


func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func listed(point: Vector3) -> Array:
	return [point.x, point.y, point.z]


func with_shape(body: PhysicsBody3D, shape: Shape3D) -> PhysicsBody3D:
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	return body


func body_of(triangles: String) -> StaticBody3D:
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(FileAccess.get_file_as_bytes(triangles).to_vector3_array())
	return with_shape(StaticBody3D.new(), shape)


func walk(building: Dictionary) -> Dictionary:
	var box := AABB(vector(building.low), Vector3.ZERO).expand(vector(building.high))
	var start := vector(building.start)
	var region := await navigation(box.grow(6).expand(start + Vector3.ONE * 2).expand(start - Vector3.ONE * 2))
	var points := indoor_floor(box, PackedVector2Array(building.outline.map(func(at): return Vector2(at[0], at[1]))))
	var lost := []
	var way := PackedVector3Array([start])
	var top := -INF
	for point in points:
		top = maxf(top, point.y)
		var path := path_between(start, point)
		if path.is_empty() or path[-1].distance_to(point) >= NEAR:
			lost.append(listed(point))
		elif way.size() == 1 or path[-1].y > way[-1].y:
			way = path
	var polygons := region.navigation_mesh.get_polygon_count()
	region.free()
	var feet := await follow(way)
	return {
		"floor": points.size(),
		"lost": lost,
		"has_path": way[-1].y > top - 1,
		"arrived": feet.distance_to(way[-1]) < NEAR,
		"feet": listed(feet),
		"polygons": polygons,
	}


# For Godot's default agent, which climbs 0.25 m and 45 degrees.
func agent() -> NavigationMesh:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.agent_radius = RADIUS
	mesh.agent_height = HEIGHT
	mesh.cell_size = 0.1
	mesh.cell_height = 0.05
	return mesh


func navigation(box: AABB) -> NavigationRegion3D:
	var mesh := agent()
	mesh.filter_baking_aabb = box
	NavigationServer3D.bake_from_source_geometry_data(mesh, solids)
	var map := level.get_world_3d().navigation_map
	NavigationServer3D.map_set_cell_size(map, mesh.cell_size)
	NavigationServer3D.map_set_cell_height(map, mesh.cell_height)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	level.add_child(region)
	while NavigationServer3D.map_get_iteration_id(map) == 0 or NavigationServer3D.map_get_closest_point_owner(map, box.position) != region.get_rid():
		await physics_frame
	return region


func path_between(start: Vector3, end: Vector3) -> PackedVector3Array:
	var found := NavigationPathQueryResult3D.new()
	query.start_position = start
	query.target_position = end
	NavigationServer3D.query_path(query, found)
	return found.path


# Of the near shell and the outer doors. Inner ones have a range.
func draw_calls(building: Node) -> int:
	var count := 0
	for each: MeshInstance3D in building.find_children("*", "MeshInstance3D"):
		if each.name.ends_with("_shell_LOD0") or ("_door_" in each.name and each.visibility_range_end == 0):
			count += each.mesh.get_surface_count()
	return count


func cast(from: Vector3, to: Vector3) -> Dictionary:
	return level.get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


# A point for each square metre, on every storey.
func indoor_floor(box: AABB, outline: PackedVector2Array) -> PackedVector3Array:
	var points := PackedVector3Array()
	for x in range(box.position.x, box.end.x):
		for z in range(box.position.z, box.end.z):
			var bottom := Vector3(x + 0.37, box.position.y - 1, z + 0.37)
			if not Geometry2D.is_point_in_polygon(Vector2(bottom.x, bottom.z), outline):
				continue
			var hit := cast(Vector3(bottom.x, box.end.y + 1, bottom.z), bottom)
			while hit and hit.collider != land:
				if hit.normal.y > 0.99 and is_covered(hit.position) and is_roomy(hit.position):
					points.append(hit.position)
				hit = cast(hit.position + Vector3.DOWN * 0.05, bottom)
	return points


func is_covered(point: Vector3) -> bool:
	var hit := cast(point + Vector3.UP * 0.02, point + Vector3.UP * 200)
	return not hit.is_empty() and hit.position.y >= point.y + CEILING


# Whether the floor runs on, level and with nothing on it, to the corners of a square about a point.
func is_roomy(point: Vector3) -> bool:
	for corner in 4:
		var reach := Vector3(ELBOWS, 0, ELBOWS).rotated(Vector3.UP, corner * PI / 2)
		var hand := point + Vector3.UP + reach
		var below := cast(hand, hand + Vector3.DOWN * 1.2)
		if below.is_empty() or absf(below.position.y - point.y) > 0.1 or cast(hand, hand - 2 * reach):
			return false
	return true


# Where the feet of a character that cannot jump end up. It gives up on a corner that it is slow to reach.
func follow(way: PackedVector3Array) -> Vector3:
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT
	var player: CharacterBody3D = with_shape(CharacterBody3D.new(), capsule)
	player.position = way[0] + Vector3.UP * HEIGHT / 2
	level.add_child(player)
	for corner in way:
		var patience := 120 + 180 * (corner - player.position).slide(Vector3.UP).length() / SPEED
		while patience > 0 and (corner - player.position).slide(Vector3.UP).length() > 0.15:
			await physics_frame
			var falling := 0.0 if player.is_on_floor() else player.velocity.y - 9.8 / 60
			player.velocity = (corner - player.position).slide(Vector3.UP).normalized() * SPEED + Vector3.UP * falling
			player.move_and_slide()
			patience -= 1
		if patience <= 0:
			break
	var feet := player.position + Vector3.DOWN * HEIGHT / 2
	player.free()
	return feet
