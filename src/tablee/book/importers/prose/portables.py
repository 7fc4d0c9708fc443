"""The nouns of things that a hero carries. They tell `you take the lantern` from `you take the stairs`."""

from collections.abc import Iterator

from tablee.book.importers.prose.meanings import Name
from tablee.book.importers.prose.things import name_of, stem, stems_of
from tablee.book.importers.prose.words import Found, Words

_DRINKS = "potion elixir draught tonic philtre"
_NOUNS = f"""
{_DRINKS} amulet antidote armour armor arrow axe badge bangle bell belt boomerang boots bottle bow bracelet breastplate
broadsword brooch candle cape chalice chainmail charm chisel cloak club compass crossbow crowbar crown crystal cutlass
dagger dart diamond emerald eyepatch feather figurine flail flask flute gauntlet gem gemstone glove goblet grapnel
hammer harpoon hatchet helm helmet herb hook horn idol javelin jewel key knife lamp lantern locket lockpick longsword
lotus mace map mask medal medallion mirror necklace net ointment opal orb parchment pearl pendant phial pickaxe quiver
rapier ring robe rope ruby sabre salve sapphire scarab sceptre scimitar scroll shield shovel sling spade spear spike
spyglass staff statuette sword talisman telescope tiara tinderbox token tooth torch trident vial wand warhammer whip
whistle
amulette anneau arbalete arc armure bague baguette baton baume bijou botte bouclier bougie boussole bouteille bracelet
briquet broche calice carquois carte casque ceinturon chandelle cimeterre clochette cle clef collier corde cotte
couronne couteau cristal cuirasse dague diademe diamant emeraude epee fetiche filet fiole flacon fleche fouet fronde
gant gantelet gemme glaive gourde gourdin grappin grimoire hache hachette harpon heaume idole javelot joyau lampe lance
lanterne marteau masque massue medaille medaillon miroir onguent opale parchemin pelle pendentif perle pioche plume
plastron poignard rapiere rubis saphir sifflet torche
"""
_STEMS = frozenset(map(stem, _NOUNS.split()))
_USUAL_WEAPONS = frozenset(map(stem, ("sword", "blade", "weapon", "epee", "sabre", "lame", "arme")))
_DRINK_STEMS = frozenset(map(stem, _DRINKS.split()))


def is_portable(name: Name) -> bool:
    """A ring of trees is not."""
    return name.kind == "item" and name.head in _STEMS and not (name.head == "ring" and " of " in name.text)


def is_the_usual_weapon(name: Name) -> bool:
    """`Your sword` is not the magic one that the book gives."""
    return _USUAL_WEAPONS.issuperset(stems_of(name.text.partition(" in ")[0]))


def is_a_drink(name: Name) -> bool:
    return not _DRINK_STEMS.isdisjoint((name.head, name.content))


def things_in(words: Words) -> Iterator[tuple[Name, Found]]:
    """Each noun phrase that has an article, with its words."""
    for found in words.find_all("(A|THE|N|YOUR|some|OF (THE|A)) $name"):
        if (name := name_of(found.words, words.sentence, words.language)).head:
            yield name, found
