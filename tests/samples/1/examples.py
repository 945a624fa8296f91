"""The Python examples of release 0.1's manual."""

import mansard

result = mansard.generate("brick townhouses, four storeys", seed=3, sampler=mansard.Sampler(guidance=2))
print(result.report.sound, result.repairs, result.traits, result.summary())
mansard.save(result.building, "street.json")

pieces = mansard.read_building("street.json").pieces
ordered = pieces[mansard.depth_first_order(pieces)]
for fault in mansard.check(ordered[:-1]).faults:
    print(fault.rule, fault.message, fault.pieces)

building = mansard.read_building("street.json")
edit = mansard.inpaint(building, mansard.select(building, roof=True), "flat roof", seed=1)
taller = mansard.add_storey(edit.building).building
mansard.save(taller, "street.glb", collision="godot")
