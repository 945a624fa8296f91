import pytest


@pytest.fixture
def add_cube(bpy):
    def add(name, location=(0, 0, 0), size=1, parent=None):
        bpy.ops.mesh.primitive_cube_add(size=size, location=location)
        cube = bpy.context.object
        cube.name, cube.parent = name, parent
        return cube

    return add


@pytest.fixture
def add_instancer(bpy):
    """An object that shows another, which leaves the scene, as an instance at its own origin and 3 m above."""

    def add(kind, source, location=(0, 0, 0), parent=None):
        source.users_collection[0].objects.unlink(source)
        (collection := bpy.data.collections.new(kind)).objects.link(source)
        collection.objects.link(upper := source.copy())
        upper.location.z += 3
        made = bpy.data.objects.new(kind, None if kind == "collection" else bpy.data.meshes.new(kind))
        if kind == "collection":
            made.instance_type, made.instance_collection = "COLLECTION", collection
        else:
            tree = made.modifiers.new("", "NODES").node_group = bpy.data.node_groups.new(kind, "GeometryNodeTree")
            tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
            (info := tree.nodes.new("GeometryNodeCollectionInfo")).inputs[0].default_value = collection
            tree.links.new(info.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
        made.location, made.parent = location, parent
        bpy.context.scene.collection.objects.link(made)
        return made

    return add


@pytest.fixture
def cut(bpy):
    def with_cutter(target, cutter):
        target.modifiers.new("cut", "BOOLEAN").object = cutter
        cutter.hide_render = True

    return with_cutter
