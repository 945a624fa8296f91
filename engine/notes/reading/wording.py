"""The words that a note has and a brief has not: verbs, comparatives and small words."""

# A table of phrases, one value to a line.
# ruff: noqa: E501

from ...building_types.declaration import listed
from ..things import ANOTHER

# By sense, each value with its phrases.
_TABLES: dict[str, dict[str, str]] = {
    "verb": {
        # These two say little, and any other verb in their clause has its way.
        "set": "make, made, paint, repaint, colour, color, recolour, recolor, tint, stain, dye, set, use, go, go for, go with, be, do, done, try, clad, reclad, cover, finish, restyle, style, resize, reshape, coat, retexture, reskin, texture, update, adjust, bring, take, should, must, ought, meant to have, let, see, rebuild, wrap, smother, dust, blanket, bury, sprinkle, push, shape, apply, pick out, dress, alter, modify, resurface, reface, slap, spray, gets, leave it looking, drench, douse, slather, glaze, varnish, skin, reside, re side, re clad, re paint, expose, reveal, opt for, settle on, stick with, revert to, goes, construct, limit, restrict, tweak, edit, redesign, remodel, reimagine, lean into, lean towards, aim for, meant to be, supposed to be, wants to be, treat, built, go back to, switch back to",
        "want": "want, need, end in, end with, terminate in, asked for, asks for, ask for, requested, is missing, lacks, calls for, give, have, has, get, could use, could do with, would like, d like, d love, would love, would adore, would kill for, d prefer, prefer, wanna, gimme, deserves, equip, fit, line, surround, decorate, top with, crown, cap, top off, require, expect, shows, could take, crying out for, begging for, enclose, ring, frame, adorn, outfit, festoon, deck out, kit out, prop up, shore up, reinforce, finish off, round it off with, is lacking, missing, misses, suggest, specify",
        "add": "add, drape, sling, suspend, put, place, build, attach, hang, install, stick, mount, throw, throw in, put in, put up, put on, add in, add on, tack, tack on, bolt, knock, punch, blow, blast, smash, bash, poke, cut, cut in, open up, create, insert, erect, pop, drop in, plant, scatter, stack, include, put back, bring back, run, set up, spawn, chuck, plonk, fly, carve, rip, tear, break through, sprout, work in, squeeze in, cram in, fit in, slot in, sneak in, forgot, pile, pile up, dot, strew, litter, lay, lay out, string, string up, fix on, slap on, stick on, chuck in, toss in, toss on, drop on, bung, whack, plop, plant on, graft, graft on, append, introduce, incorporate, provide, supply, generate, build out, build on, bump out, pop out, hoist, rig, rig up, wire up, drill, bore, pierce, chisel, sneak, slip in, wedge in, make room for, find room for, break",
        "remove": "remove, delete, lose, get rid of, rid of, take off, take out, take away, take down, no, without, demolish, gut, strip, strip off, strip out, clear, clear off, clear out, clear away, clean off, ditch, kill, tear down, tear off, tear out, knock down, knock off, knock out, scrap, melt, thaw, turn off, switch off, erase, eliminate, axe, bin, nuke, dump, chop, chop off, cut off, cut out, lop off, rip off, rip out, pull down, pull off, do away with, has to go, needs to go, can go, must go, should go, gotta go, have to go, gone, drop, shave off, wipe, sweep off, nix, yank, discard, omit, hide, enough of, no more, no longer, get off, zero, raze, amputate, obliterate, eradicate, annihilate, excise, cull, trash, toss, toss out, throw out, throw away, chuck out, bulldoze, dismantle, detach, uninstall, disable, purge, ax, zap, banish, evict, expunge, abolish, destroy all, peel off, pry off, prise off, scrape off, scrub off, wash off, hose off, brush off, shovel, shovel off, sweep, sweep away, hack off, saw off, slice off, snip off, lop, shear off, pull out of, cut away, strip away, wipe off, wipe out, forget, forget about, skip, exclude, leave out, leave off, do without, live without, say goodbye to, goodbye, bye, bye bye, rm, del, wo, sans, none of, extinguish, snuff out, shut off, unhang, deleted, removed, off with, needs removing, can come off, should come off, has to come off, can come down, has to come down, got to go, must die, d rather not have, yeet",
        "swap": "swap, swap out, replace, change, turn, convert, switch, switch out, exchange, trade, transform, become, repurpose, substitute, upgrade, trade in, trade out, sub, sub out, morph, downgrade, redesignate, reassign, change out, change over, switch over, turns into",
        "move": "move, pull, bring forward, shift, slide, nudge, relocate, scoot, drag, shove, reposition, push back, flip, budge, slide over, offset, transfer, migrate, swing, shuffle over, tuck",
        "match": "match, matches, echo, coordinate",
        "keep": "keep, leave, retain, preserve, except, except for, apart from, other than, excluding, stay, remain, touch, touching, spare",
        "redo": "redo, regenerate, reroll, re roll, rearrange, shuffle, reshuffle, randomise, randomize, refurnish, resample, rework, remix, vary",
        "more": "increase, boost, bump, bump up, crank up, turn up, ramp up, dial up, up, amp up, pump up, push up, step up, intensify, pile on, jack up, go up, maximise, maximize, exaggerate, emphasise, emphasize, accentuate",
        "less": "reduce, decrease, cut down, cut down on, cut back, strip back, peel back, take back, cut back on, tone down, dial back, dial down, thin out, thin, ease, ease off, lessen, trim back, turn down, bring down, pare back, minus, \N{MINUS SIGN}, ease up on, ease up, go easy on, back off, lay off, scale back, rein in, prune, pare down, whittle down, soften, minimise, minimize, sink, knock back, pull back on, subtract, calm, calm down, tame",
        "is": "doesn t have, were, doesnt have, does not have, has no, hasn t got, is, are, s, looks, feels, seems, reads, was, re, keeps, needs to pop, should pop, needs to stand out, should stand out, is looking, appears, comes across as",
    },
    # A dimension and a sign.
    "change": {
        "height+": "taller, higher, loftier", "height-": "shorter, lower, squatter, stubbier",
        "width+": "wider, broader", "width-": "narrower",
        "depth+": "deeper", "depth-": "shallower",
        "length+": "longer",
        "size+": "bigger, larger, grander, beefier, bulkier, stouter, fatter, thicker, chunkier, roomier", "size-": "smaller, thinner, slimmer, skinnier, tinier",
        "pitch+": "steeper, pointier, sharper", "pitch-": "flatter, gentler",
        "shade+": "lighter, paler, brighter", "shade-": "darker",
        "age+": "older, dirtier, grimier, shabbier, rustier, grittier, grungier, grubbier, filthier, tattier, weathered more, scruffier, rougher", "age-": "newer, cleaner, fresher",
    },
    "degree": {
        "height+": "tall, high, towering, lofty", "height-": "short, low, squat, stubby, stumpy, squashed, dumpy, stunted",
        "width+": "wide, broad, across", "width-": "narrow",
        "depth+": "deep", "depth-": "shallow",
        "length+": "long",
        "size+": "big, large, huge, massive, fat, giant, enormous, gigantic, oversized, bulky, chunky, spacious, roomy", "size-": "small, little, tiny, slim, skinny, slender, compact, cramped, poky, spindly, undersized, puny",
        "pitch+": "steep, steeply pitched", "pitch-": "gentle, low pitched, low pitch",
        "shade+": "light, pale, pastel, washed out", "shade-": "dark, murky",
        "age+": "dirty, worn out, beaten up, beat up, grungy, lived in, scruffy, tatty, gritty, filthy, grubby, battered, timeworn, time worn, well used", "age-": "new, brand new, clean, pristine, intact, good as new, spotless, immaculate, freshly built, newly built, just built, undamaged",
    },
    "colour": {ANOTHER: "another colour, another color, other colour, other color, different colour, different color, new colour, new color"},
    "wall_material": {ANOTHER: "another material, different material"},
    "roof_form": {ANOTHER: "another shape, different shape"},
    "condition": {"boarded": "nailed shut"},
    "aspect": {
        "height": "height, vertically, height wise, heightwise, upward, upwards", "width": "width, frontage, diameter, breadth, side to side, sideways, widthways, left to right, width wise", "depth": "depth, front to back, back to front, depth wise", "length": "length, lengthways, lengthwise",
        "size": "size, footprint, scale, dimensions, floor area, girth", "pitch": "pitch, slope, angle, steepness, incline, gradient, rake",
        "": "colour, color, colours, colors, material, materials, style, look, shape, form, finish, texture, paint, paint job, coat of paint, coat, shade, tone, hue, number, count, amount, type, kind, vibe, feel, aesthetic, plan, version, text, lettering, wording, name, layer, covering, dusting, blanket, touch, row, set, architecture, theme, scheme, density, layout, purpose, variant, patches, makeover, shades, tones, lick, splash, pop of, plot, site, kit, era, period, flavour, flavor, mood, palette, treatment, design, construction, effect, edition, character, influence, cluster, pile of, bank, line of, series, handful, sprinkling, smattering, layers, condition, state",
    },
    "thing": {
        "building": "building, thing, structure, whole thing, everything, place, model, asset, exterior, entire thing, whole lot",
        "main": "main block, main one, main building, main body, main house, main part, main section, main volume, central block, body, main hall",
        "block": "block, part, section, volume",
        "piece": "piece, panel, segment, spot, area, item, object, selection",
        "roof": "roof, rooftop, roof top, roofing, rooves, roofline",
        "walls": "wall, facade, frontage, elevation, cladding, face, walling, outer wall, exterior wall, outside wall",
        "side": "side, end, hand side",
        "trim": "trim, edging, edging board, corner board, bargeboard, woodwork, accent, detailing, moulding, molding, cornice, quoin, trimwork, surround",
        "timber": "timbers, beam, framing, timberwork",
        "window": "window frame, frames",
        "storey": "storey, story, stories, floor, level, storys, storeyed, storied, tier",
        "room": "room, interior, inside, indoors",
        "furniture": "furniture, furnishing, furnishings",
        "dressing": "dressing, prop, clutter, decoration, decor, set dressing, ornament, detail, greeble, stuff, junk, ornamentation",
        "hole": "hole, breach, gap, gash",
        "arch": "arch, open arch",
    },
    "storey": {"top": "top, topmost, uppermost, last, highest", "upper": "upper, upstairs", "ground": "bottom, lowest, base, street level, lower"},
    "pick": {"most": "tallest, biggest, largest, taller, bigger, larger", "least": "shortest, smallest, shorter, smaller", "main": "main"},
    "article": {
        "the": "the, its, their, my, our, existing, current",
        "this": "this, these, that, those, selected, highlighted, chosen",
        "a": "a, an, one of those, some, any, few, several, bunch of, lots of, lot of, loads of, plenty of, many, tons of",
        "another": "another, extra, additional, further, other, others",
        "every": "all, every, whole, entire, all of",
        "both": "both, each, either",
    },
    "pronoun": {"it": "it, them, they, em", "this": "this thing, this one, that one, this bit, that bit, this bay, here, right here, what i selected, what i have selected, what s selected", "one": "ones"},
    "preposition": {
        "at": "on, in, at, of, onto, over, above, near, beside, next to, around, along, under, below, beneath, through, throughout, up the, on top of, in front of, against, within, out of, out, facing, flanking, atop, between",
        "from": "from, off, off of",
        "to": "to, into, in to, as, toward, towards, for",
        "with": "with, using, w",
        "by": "by",
        "like": "same as, the same as, like the",
        "instead": "instead of, rather than, in place of, in favour of, where",
    },
    "joint": {"and": "and, then, also, plus, but, while, whilst, as well as, oh, and then, though"},
    # What follows gives a reason, and asks for nothing.
    "reason": {"so": "so that, so it, so its, it snows, it rains, so they, so the, so we, so you, so i, so there, so players, so people, because, cause, since, as if, as though, to match, to make it, to give it, to help, to let, to break, to balance, to sell, to suggest, to show, to hide, which, like someone, than, in order to, until"},
    "manner": {
        "more": "more", "less": "less, fewer, not so, not as, not quite so", "too": "too, overly", "enough": "enough",
        "not": "not, don t, dont, do not, doesn t, doesnt, shouldn t, shouldnt, never, isn t, isnt, aren t, no need for",
        "much": "much, way, a lot, lots, far, very, really, heavily, heavy, completely, totally, fully, thick, super, extremely, significantly, considerably, seriously, badly, all over, loads",
        "little": "a little, slightly, a bit, a bit of, bit, a little bit, a touch, a touch of, a tad, lightly, somewhat, a hint of, partly, partially, mildly, subtle, a notch, gently",
        "exactly": "only, exactly, in total, total, in all, altogether, just one",
        "twice": "double up, twice, twice as, doubled, twice the, double the, double its", "leaving": "all but", "half": "every second, every other, half, half as, halve, half the, in half",
        "different": "different, differently, something else, again",
    },
    "direction": {"front": "forward, forwards", "back": "backward, backwards", "other": "other side, opposite side, other end"},
    # A clause with one of these is no request of the kind that its other words suggest.
    "opaque": {"": "why, how, who, when, what, whose, love, adore, hate, dislike, rotate, spin, undo, export, import, save, select, animate, later, tomorrow, someday, eventually, bake, screenshot, camera, shader, music, sound, burning"},
    "filler": {
        "": "show me, things, raw, poured, buttery, creamy, or two, or three, or four, or so, obviously, clearly, naturally, of course, ideally, preferably, simply, literally, frankly, surely, part of, thx, ty, this time, two things, three things, a few things, a couple of things, one more thing, last thing, next, suit, suit it, work, help, do it, might, may, trying, love to, hoping, wondering, if, whether, able, sorry, right then, alright, cool thanks, for a change, for contrast, for variety, for scale, for sure, at all, whatsoever, up there, up top, lovely big, slight, tad, outside, outdoors, been, has been, s been, years, for years, for decades, for ages, for centuries, full, full on, warmer, cooler, matching, version of, totally blank, to be, somehow, kinda sorta, basically, honestly, anyway, yes, no wait, wait, hi, hello, lol, asap, quickly, quick, would be, would look, d be, d look, better, best, great idea, fine, weird, odd, wrong, boring, bland, dull, it s time to, time to, please can you, is it possible to, any chance, do you mind, would you mind, mind, feel free to, remember to, don t forget, don t forget to, directly, right there, over there, neat, fancy, rustic, charming, cute, pretty much, dramatic, imposing, elegant, sturdy, please, love it, looks great, looks good, looking good, looking great, nice work, good job, great work, perfect, cheers, almost there, pls, plz, can, could, would, will, you, u, we, i, me, us, d, ll, m, ve, just, maybe, perhaps, now, actually, ok, okay, hey, thanks, thank you, kindly, think, i think, i guess, like, quite, rather, pretty, kind of, sort of, kinda, instead, anymore, any more, overall, about, roughly, approximately, approx, at least, even, still, entirely, nice, nicer, good, lovely, proper, simple, plain, blank, solid, bare, classic, traditional, regular, normal, ordinary, standard, bright, deep, rich, warm, cool, soft, muted, dusty, vivid, faded, bold, fresh, matte, glossy, pure, looking, look like, feel like, ish, shaped, styled, coloured, colored, themed, inspired, there, there should be, how about, what about, what if, lets, let s, go ahead, make sure, sure, right now, for me, for now, as well, alone, as is, as it is, as they are, the same, same, unchanged, untouched, else, so, down, away, time, somewhere, everywhere, straight, well, possible, if possible, if you can, hmm, yeah, um, definitely, probably, cosy, cozy, decent, exposed, natural, real, actual, ragged, jagged, gaping, rough, covered, growing, climbing, creeping, crawling, sticking, hanging, attached, standing, grow, climb, creep, be nice, be great, be better, than it is, than now, already, currently, first of all, finally, lastly, damn, ugly, silly, stupid, going, gonna, ahead, completely new, all round, all around, all the way around, all the way round, anything, nothing, great, something, max, maximum, at most, tops, minimum, needed, required, accordingly, imagine, picture, say, tbh, imo, btw, fyi, pretty please, if that s ok, if you could, if you don t mind, when you can, when you get a chance, for this one, for this shot, in this level, at the moment, these days, i reckon, i feel, i suppose, thinking, guess, reckon, wish, was hoping for, hoping for, beautiful, handsome, gorgeous, smart, striking, tasteful, stately, good old, authentic, typical, generic, basic, usual, saturated, desaturated, earthy, sunny, cheerful, crisp, gloss, matt, neutral, piled, scattered, lying, leaning, mounted, running, placed, dotted, poking, hung, perched, propped, sitting, sure thing, heads up, note, feedback, todo, fixme, err, erm, uh, ah, oops, hm, mate, dude, buddy, folks, ta, tia, too much trouble, look good, look nice, look great, work better, do the trick, go a long way, do nicely, make sense, be ideal, nope, nah, yep, yup, from a distance, from afar, from far away, bottle, pillar box, postbox, fire engine, racing, top to bottom",
    },
}  # fmt: skip

# Verbs that stand for a plainer wording.
_REWORDED = {
    "make taller": "raise, heighten, raise up, lift, build up, extend upward, extend upwards, elevate",
    "make shorter": "shorten, squash",
    "make wider": "widen, broaden",
    "make deeper": "deepen",
    "make longer": "lengthen, extend, stretch, elongate, pull out, push out",
    "make bigger": "enlarge, expand, scale up, beef up, bulk up, fatten",
    "make smaller": "shrink, scale down, slim down, downsize",
    "make steeper": "steepen",
    "make flat": "flatten, flatten out, level off",
    "make darker": "darken",
    "make lighter": "lighten, brighten, lighten up, brighten up",
    "make round": "round off, round out",
    "make square": "square off, square up",
    "make old": "age, weather, distress, dirty up, rough up, grunge up, grime up, muck up, scuff up, beat up, wear down, wear",
    "make ruined": "wreck, destroy, bomb, smash up, damage, collapse, crumble",
    "make overgrown": "overgrow",
    "make lit": "light up, illuminate, turn on, switch on",
    "make new": "bring to life, repair, restore, fix, fix up, mend, renovate, refurbish, unruin, clean up, patch, patch up, spruce up",
    "make nailed shut": "board up, boarded up, board over",
    "remove boarded": "unboard",
    "make tiled": "retile",
    "make thatched": "rethatch",
    "make plastered": "render, replaster",
    "make gold": "gild",
    "make black": "blacken",
    "make white": "whiten, bleach, limewash",
    "make red": "redden",
    "make snowy": "winterize, winterise, freeze",
    "make narrower": "narrow down, tighten",
    "make modern": "modernise, modernize",
    "the building": "the yard, the garden, the lot, the plot, the property, the grounds, the outside, the exterior",
    "that s": "thats",
    "there s": "theres",
    "they d": "theyd",
    "i d": "id",
    "the front": "the pavement, the sidewalk, the forecourt",
    "on the roof": "round the top, round the roof",
    "give the": "top the",
    "give it": "top it",
    "around it": "round it",
    "around the building": "round the house, round the building, round the outside",
    "height same as": "the same height as, as tall as, as high as, level with, same height as",
    "colour same as": "same colour as, same color as, the same colour as, the same color as, in the same colour as, in the same color as, same shade as, the same shade as",
    "remove snow from": "thaw out, defrost",
    "remove ivy from": "weed",
    "remove abandoned": "un abandon, unabandon",
    "add a hole in": "cave in, break open, blow open",
    "make roof of": "reroof, re roof",
    "add battlements to": "crenellate, crenelate, castellate, fortify",
    "add fence to": "fence in, fence off",
    "add furniture to": "furnish",
    "add dressing to": "dress up",
    "remove furniture from": "empty, empty out, unfurnish",
    "remove dressing from": "declutter",
    "less dressing on": "tidy, tidy up",
    "swap a wall instead of": "brick up, blank off, blank out, wall up, wall off, block up, block off, fill in, close up, close off, seal, seal up, seal off, brick over",
}  # fmt: skip
# Nouns and adjectives that do.
_SYNONYMS = {
    "lit": "lights, lighting, window lights, interior lights, night lights, window glow, interior lighting",
    "old": "years old, centuries old, weathering, wear and tear, grime, dirt, aging, ageing, patina, wear, age, seen better days, signs of age, mileage, soot, stains",
    "ruined": "damage, been a fire, fire damage, rubble, destruction, debris, battle damage, decay, post apocalypse, apocalypse, war damage, bomb damage, wreckage",
    "overgrown": "overgrowth, nature has reclaimed, nature reclaim, nature take over, vegetation, greenery, foliage, plants, weeds, jungle, nature, brambles, lichen, undergrowth",
    "snowy": "snowed, winter, wintry, wintery, snowfall, christmas, xmas, frost, blizzard",
    "abandoned": "nobody has lived here, no one has lived here, nobody lives here, no one lives here, nobody lives there, left to rot, haunted, neglect",
    "bay window": "bay",
    "square": "boxy, squarer",
    "round": "rounder, curvy",
    "bedroom": "nursery, kids room, spare room",
    "bench": "seating, somewhere to sit, place to sit",
    "crates": "boxes, cargo",
    "battlements": "castle teeth, crenels, embrasures",
    "east asian": "feudal japan, japan, china, korea, asia, kyoto, the far east",
    "nordic": "norway, sweden, scandinavia, iceland",
    "mediterranean": "italy, spain, tuscany, provence",
    "thatch": "reeds, rushes",
    "fountain": "water feature",
    "balcony": "juliet balcony, juliette balcony",
    "dormer": "attic window, attic windows",
    "brick": "brickwork, bricks",
    "stone": "stonework, masonry",
    "plaster": "render, plasterwork",
    "mansard": "french mansard",
    "adobe": "rammed earth, cob",
    "classical": "greece, rome, ancient greece, ancient rome, ancient greek, ancient roman",
    "middle eastern": "arabian nights, arabia, morocco, persia",
    "suburban": "suburb, suburbs, suburbia",
    "door": "french door, french doors, double door, double doors, exit, exits, way in, way out, way inside, entryway, entry point, access point",
    "shopfront": "display window, shop display window, shop display, shop frontage, shop facade, retail frontage",
    "flower box": "flowers, flower boxes",
    "awning": "canvas shade, sun shade, sunshade, shade cloth, fabric canopy",
    "fire escape": "escape stairs, escape stair, escape ladder, emergency stairs",
    "solar panel": "pv, photovoltaics",
    "fence": "pickets, palings",
    "buttress": "supports, wall supports",
}
# A verb's second word may come after its object, as in "take the sign off".
PARTICLES = listed("off, out, away, down, up, on, in, back, over")

# For each phrase, its value in each sense that it has.
SENSES: dict[str, dict[str, str]] = {mark: {"joint": "and"} for mark in ",.;!?-/+()\u2013\u2014"}
for _sense, _table in (_TABLES | {"reworded": _REWORDED, "synonym": _SYNONYMS}).items():
    for _value, _listed in _table.items():
        for _phrase in listed(_listed):
            SENSES.setdefault(_phrase, {})[_sense] = _value
WORDS = tuple(dict.fromkeys(word for phrase in SENSES for word in phrase.split() if word.isalpha()))
# Parts that no note can reach. They are no typos, and no other part stands for them.
UNBUILT = listed(
    "gutter, guttering, sill, lintel, handle, hinge, knob, downpipe, eave, soffit, fascia, ceiling, rafter, basement, elevator, skylight"
)
