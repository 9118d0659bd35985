"""The fields that we use of Foundry's documents, as JSON Schema.

Written from the declarations in @league-of-foundry-developers/foundry-vtt-types 13.345.1. A field that is not
listed is refused, so that a misspelt one cannot pass.
"""


def record(required="", **fields):
    return {
        "type": "object",
        "properties": fields,
        "required": required.split(),
        "additionalProperties": False,
    }


def many(item, **more):
    return {"type": "array", "items": item, **more}


def number(least=None, most=None, kind="number"):
    bounds = {"minimum": least, "maximum": most}
    return {"type": kind} | {key: value for key, value in bounds.items() if value is not None}


def whole(least=None, most=None):
    return number(least, most, "integer")


def one_of(*values):
    return {"enum": list(values)}


ID = {"type": "string", "pattern": "^[a-zA-Z0-9]{16}$"}
TEXT, NAME, FLAG = {"type": "string"}, {"type": "string", "pattern": r"\S"}, {"type": "boolean"}
COLOUR = {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}
TEXTURE = record(src={"type": "string", "pattern": r"^[\w/.-]+\.(webp|png|jpg|svg)$"})
OWNERSHIP = record(default=one_of(-1, 0, 1, 2, 3))
NAMED = {"_id": ID, "name": NAME, "sort": whole(), "_stats": record("coreVersion", coreVersion=NAME)}

WALL = record(
    "_id c", _id=ID, c=many(whole(), minItems=4, maxItems=4), door=one_of(0, 1, 2), ds=one_of(0, 1, 2)
)
NOTE = record(
    "_id x y",
    _id=ID,
    entryId=ID,
    pageId=ID,
    x=whole(),
    y=whole(),
    texture=TEXTURE,
    iconSize=whole(32),
    text=TEXT,
    fontSize=whole(8, 128),
)
SHINE = record(
    dim=number(0),
    bright=number(0),
    alpha=number(0, 1),
    color=COLOUR,
    animation=record(type={"type": ["string", "null"]}),
)
LIGHT = record("_id x y", _id=ID, x=whole(), y=whole(), config=SHINE)
TILE = record(
    "_id width height",
    _id=ID,
    x=whole(),
    y=whole(),
    width=number(0),
    height=number(0),
    texture=TEXTURE,
    hidden=FLAG,
)
SCENE = record(
    "_id name",
    **NAMED,
    navigation=FLAG,
    background=TEXTURE,
    width=whole(1),
    height=whole(1),
    padding=number(0, 0.5),
    grid=record(
        type=one_of(0, 1, 2, 3, 4, 5), size=whole(20), distance=number(0), units=TEXT, alpha=number(0, 1)
    ),
    tokenVision=FLAG,
    fog=record(exploration=FLAG),
    environment=record(globalLight=record(enabled=FLAG)),
    walls=many(WALL),
    lights=many(LIGHT),
    tiles=many(TILE),
    notes=many(NOTE),
    journal=ID,
    folder=ID,
    ownership=OWNERSHIP,
)
PAGE = record("_id name", **NAMED, type=one_of("text"), text=record(content=TEXT, format=one_of(1, 2)))
ENTRY = record("_id name", **NAMED, pages=many(PAGE), folder=ID, ownership=OWNERSHIP)
FOLDER = record("_id name type", **NAMED, type=one_of("Scene", "JournalEntry"))
ADVENTURE = record("_id name", **NAMED, scenes=many(SCENE), journal=many(ENTRY), folders=many(FOLDER))

SLUG = {"type": "string", "pattern": "^[A-Za-z0-9_-]+$"}
ROLES = record(
    **dict.fromkeys(("PLAYER", "TRUSTED", "ASSISTANT"), one_of("NONE", "LIMITED", "OBSERVER", "OWNER"))
)
PACK = record("name label type", name=SLUG, label=NAME, path=TEXT, type=one_of("Adventure"), ownership=ROLES)
MODULE = record(
    "id title",
    id=SLUG,
    title=NAME,
    description=TEXT,
    version=NAME,
    compatibility=record(minimum=NAME),
    packs=many(PACK),
)
