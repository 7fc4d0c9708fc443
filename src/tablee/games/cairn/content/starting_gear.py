"""The d20 tables of starting gear, as ids of items. A row is its highest face and what it offers."""

from typing import TypeVar

T = TypeVar("T")
Rows = tuple[tuple[int, T], ...]

EVERYONE_HAS = ("rations", "torch")
TRAITS = ("physique", "skin", "hair", "face", "speech", "clothing", "virtue", "vice", "reputation", "misfortune")


def _one_a_face(*ids: str) -> Rows[tuple[str, ...]]:
    return tuple((face, (key,)) for face, key in enumerate(ids, 1))


# fmt: off
TABLES: dict[str, Rows[tuple[str, ...]]] = {
    "armor": ((3, ()), (14, ("brigandine",)), (19, ("chainmail",)), (20, ("plate",))),
    "helmet": ((13, ()), (16, ("helmet",)), (19, ("shield",)), (20, ("helmet", "shield"))),
    "weapon": (
        (5, ("dagger", "cudgel", "staff")),
        (14, ("sword", "mace", "axe")),
        (19, ("bow", "crossbow", "sling")),
        (20, ("halberd", "war-hammer", "battleaxe")),
    ),
    "expedition": _one_a_face(
        "air-bladder", "antitoxin", "cart", "chain", "dowsing-rod",
        "fire-oil", "grappling-hook", "large-sack", "large-trap", "lockpicks",
        "manacles", "pick", "pole", "pulley", "repellent",
        "rope", "spirit-ward", "spyglass", "tinderbox", "wolfsbane",
    ),
    "tool": _one_a_face(
        "bellows", "bucket", "caltrops", "chalk", "chisel",
        "cook-pot", "crowbar", "hand-drill", "fishing-rod", "glue",
        "grease", "hammer", "hourglass", "metal-file", "nails",
        "net", "saw", "sealant", "shovel", "tongs",
    ),
    "trinket": _one_a_face(
        "bottle", "card-deck", "dice-set", "face-paint", "fake-jewels",
        "horn", "incense", "instrument", "lens", "marbles",
        "mirror", "perfume", "quill-and-ink", "salt-pack", "small-bell",
        "soap", "sponge", "tar", "twine", "whistle",
    ),
}
# fmt: on

BONUS: Rows[tuple[str, ...]] = (
    (5, ("tool", "trinket")),
    (13, ("expedition",)),
    (17, ("armor", "weapon")),
    (20, ("spell",)),
)
"""The tables that the bonus item sends to."""


def row(rows: Rows[T], face: int) -> T:
    return next(offered for highest, offered in rows if face <= highest)
