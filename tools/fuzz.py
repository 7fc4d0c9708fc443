"""Fuzz one of our readers with atheris. A fault is any exception but `InputError`, or an input that takes seconds.

python -m tools.fuzz TARGET FOLDER [CPU_SECONDS]

FOLDER keeps the corpus, to which you may add files, and one input for each kind of fault.
"""

import json
import os
import random
import re
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src/tablee"
SLOW_SECONDS = 5
"""Above the work that the exact odds of dice may take by design."""


def dice():
    from tablee.dice.faces import random_draw
    from tablee.dice.notation import parse
    from tablee.dice.odds import odds
    from tablee.dice.reading import reading
    from tablee.dice.rolling import roll

    def read(data):
        expression = parse(data.decode(errors="replace"))
        reading(expression)
        with suppress_refusals():
            roll(expression, random_draw(0))
        odds(expression)

    return read, re.findall(rb"`([^`\n]*\d[^`\n]*)`", (ROOT / "docs/dice.md").read_bytes())


def stat_lines():
    from tablee.games.cairn.exchange import files, report

    def read(data):
        return [report.as_json(row) for row in report.rows(files.read_file(data))]

    return read, [
        b"Root Goblin\n4 HP, 1 Armor, 8 STR, 14 DEX, 8 WIL, spear (d6), claws (d8+d8, blast)\n- Avoids a fight.",
        "# Troll\n\n12 PV, 15 FOR, 12 DEX, 7 VOL, massue (d10) ou griffes (d6), détachement".encode(),
    ]


def characters():
    from tablee.dice.faces import random_draw
    from tablee.engine.conformance import GM, Referee, Table
    from tablee.games.cairn.exchange import files as cairn
    from tablee.games.cairn.exchange.commands import ImportCharacters
    from tablee.games.cairn.game import GAME as CAIRN
    from tablee.games.cairn.rules.creation import CreateCharacter
    from tablee.games.cairn.state import Character
    from tablee.games.troy.content.library import with_examples
    from tablee.games.troy.creation.chance import random_character
    from tablee.games.troy.creation.files import write_character
    from tablee.games.troy.game import GAME as TROY
    from tablee.games.troy.rules.characters.arrivals import ImportCharacter

    first = Referee(Table(CAIRN), GM, [GM], "", random_draw(0), 0).open(CreateCharacter().run)
    hero = Table(CAIRN).after(first).world.only(Character)
    seeds = [cairn.write_character(hero, kind) for kind in ("tablee", "kettlewright", "foundry")]
    seeds += [write_character(random_character(random.Random(seed), with_examples())).encode() for seed in range(3)]
    return sending({CAIRN: ImportCharacters, TROY: ImportCharacter}), seeds


def packs():
    from tablee.engine.requests import command_types
    from tablee.games.cairn.game import GAME as CAIRN
    from tablee.games.troy.game import GAME as TROY

    entries = [entry for path in SOURCE.glob("games/*/content/**/*.toml") for entry in path.read_bytes().split(b"\n\n")]
    seeds = [b'name = "Pack"\n' + entry for entry in entries[::6]] + examples("docs/packs.md")
    return sending({game: command_types(game)["install_pack"] for game in (CAIRN, TROY)}), seeds


def books():
    return _check_book, [path.read_bytes() for path in SOURCE.glob("book/starter/*.md")] + examples(
        "docs/book-format.md"
    )


def manuscripts():
    return _check_book, [
        "1\nRendez-vous au 2. Vous perdez 2 points d'ENDURANCE.\n\n2\nRAT HABILETÉ : 5 ENDURANCE : 4\nFIN".encode(),
        b":: StoryTitle\nA\n\n:: Start\n<<set $key to true>>[[Go->End]]\n\n:: End\n<<if $key>>Won<</if>>",
        b':: A\n|r>[//Go//](click: ?r)[(set: $a to true)(goto: "B")]\n:: B\n<<linkappend "x">>y<</linkappend>>[[A]]',
        b":: A\nRAT SKILL 5 STAMINA 4\nTake the key. [[on->B]] [[A]]\n:: B\nIf you have the [[key->C]], lose 1 LUCK."
        b"\n:: C\n<% a %>Test your Luck.\n:: D\nTest your Luck. If you are Lucky, turn to [[C]].\n[[Unlucky->A]]",
        b"# a\nRoll one die. If it is odd, go to [b]. Otherwise [pay 2 gold][a].\n\n# b\nLose 1 SKILL point.",
        b"Head\n1\nA cut-\n\n1\n\fHead\nword. Turn to 2.\n2. A list:\n1. a\n\n2\n\fHead\n3\n- On :\n1\n\n3\n",
        b"title = A\n\n* 1 start\n[add]key[/add] Turn to [[end]].\n\n* end\n[has]key[/has] Won",
    ]


def documents():
    """Each input is the XML of both kinds of document, since a mutated archive would seldom open."""
    import io
    import zipfile

    def read(data):
        body, _mark, styles = data.partition(b"\n\n")
        word = {"word/document.xml": body, "word/footnotes.xml": styles}
        word |= {"word/styles.xml": styles, "word/numbering.xml": styles}
        for files in (word, {"mimetype": b"", "content.xml": body, "styles.xml": styles}):
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for path, content in files.items():
                    archive.writestr(path, content)
            with suppress_refusals():
                _check_book(packed.getvalue())

    number = (
        b'<p><pPr><pStyle val="A"/><numPr><ilvl val="0"/><numId val="1"/></numPr></pPr><bookmarkStart name="a"/></p>'
    )
    field = b'<fldSimple instr="REF a"><r><rPr><b/></rPr><t>2</t><footnoteReference id="1"/></r></fldSimple>'
    return read, [
        b'<d>%b<p><r><t>Turn to </t></r>%b</p>%b<tbl><tr><tc><p><hyperlink anchor="a"><r><t>Go</t><blip embed="x"/></r>'
        b'</hyperlink></p></tc></tr></tbl></d>\n\n<d><style styleId="A"><basedOn val="A"/><pPr><outlineLvl val="0"/>'
        b'</pPr></style><abstractNum abstractNumId="1"><lvl ilvl="0"><start val="1"/><lvlText val="%%1."/></lvl>'
        b'</abstractNum><num numId="1"><abstractNumId val="1"/></num><footnote id="1"><p/></footnote></d>'
        % (number, field, number),
        b'<d><body><h outline-level="1"><bookmark name="a"/></h><p>Turn to <bookmark-ref ref-name="a">2</bookmark-ref>'
        b'<frame><image href="a"/></frame></p><h/><list style-name="N" id="l"><list-item start-value="3"><p>A<note>'
        b"<note-body><p>B</p></note-body></note></p></list-item></list></body></d>\n\n<d><styles>"
        b'<outline-style name="O">'
        b'<outline-level-style level="1" num-format="1" display-levels="1"/></outline-style><list-style name="N">'
        b'<list-level-style-number level="1" num-format="i" start-value="1"/></list-style></styles></d>',
    ]


def pdfs():
    """pdfium mends a missing index, so a seed is a few objects with their text in clear."""
    rows = [
        b"Head",
        b"1",
        b"A long line of prose to be hy-",
        b"phenated in its column, and so",
        b"we go on and turn to 2.",
    ]
    rows += [b"2", b"The end of the story is here.", b"7"]
    text = b"".join(
        b"BT /F 9 Tf %d %d Td (%b) Tj ET\n" % (x, 200 - 12 * y, row) for x in (9, 160) for y, row in enumerate(rows)
    )
    page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 320 240]/Rotate 0/Contents 5 0 R/Resources<</Font<</F 6 0 R>>>>>>"
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>", page, page]
    objects += [b"<<>>stream\n%b\nendstream" % text, b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return _check_book, [b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>"]


def _check_book(data):
    from tablee.book.check import check
    from tablee.book.files import read_source

    check(read_source("book", data))


def tables():
    import gzip
    import io
    import tempfile

    from tablee.dice.faces import random_draw
    from tablee.engine.conformance import GM, Referee, Table
    from tablee.screens import catalog
    from tablee.screens.table import rehearse
    from tablee.store import transfers
    from tablee.store.database import Database
    from tablee.store.seating import Seating, TableInfo

    database, seeds = Database.in_folder(Path(tempfile.mkdtemp())), []
    for game_id, pages in catalog.all_pages().items():
        empty = Table(catalog.game_of(game_id))
        first = Referee(empty, GM, [GM], "", random_draw(0), 0).open(pages.starters[-1].prepare)
        Seating(database).create(TableInfo(game_id, game_id, "A", game_id), [GM], "", [first], empty.after(first), {})
        seeds.append(gzip.decompress(b"".join(transfers.export_table(database, Seating(database).roster(game_id)))))
    return lambda data: transfers.import_table(database, io.BytesIO(data), "", rehearse), seeds


_READERS = (dice, stat_lines, characters, packs, books, manuscripts, documents, pdfs, tables)
TARGETS = {each.__name__: each for each in _READERS}


def suppress_refusals():
    from tablee.base.i18n import InputError

    return suppress(InputError)


def examples(manual):
    return re.findall(rb"```\w*\n(.*?)```", (ROOT / manual).read_bytes(), re.DOTALL)


def sending(commands):
    """Send the file to a new table of each game, which must then store what it took in, and show it."""
    from tablee.dice.faces import random_draw
    from tablee.engine import File
    from tablee.engine.conformance import GM, Referee, Table, read_entry, write_entry
    from tablee.kit.pages import Visit
    from tablee.screens import catalog
    from tablee.screens.templating import render_panel

    empty = {game: Table(game).after(Referee(Table(game), GM, [GM], "", None, 0).open()) for game in commands}

    def read(data):
        for game, kind in commands.items():
            with suppress_refusals():
                entry = Referee(empty[game], GM, [GM], "key", random_draw(0), 0).decide(kind(file=File("file", data)))
                world = empty[game].after(read_entry(write_entry(entry))).world
                render_panel(catalog.pages_of(game.id).screen, Visit({}, game.view(world, GM), GM, (GM,)))

    return read


_VALUE = re.compile(rb'(?<=[:=\[,]) ?("[^"\n]*"|-?\d+|true|false|null|\[\])')
_ODD_VALUES = [None, True, -1, 0, 1e300, 10**30, "", "x", "\0", "\ud800", "é" * 999, [], [[]], {}, [None], ["x"]]


def with_other_value(data, chance):
    """Flipping bytes seldom leaves JSON or TOML valid, so half the mutations swap one value instead."""
    if not (values := list(_VALUE.finditer(data))):
        return data
    start, end = chance.choice(values).span()
    other = chance.choice([json.dumps(chance.choice(_ODD_VALUES)).encode(), chance.choice(values)[0]])
    return data[:start] + other + data[end:]


class Slow(BaseException):
    pass


def main(target, folder, seconds):
    import atheris

    with atheris.instrument_imports(include=["tablee"]):
        read, seeds = TARGETS[target]()
        with suppress_refusals():
            read(seeds[0])
    from tablee.base.i18n import InputError

    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for place, seed in enumerate(seeds):
        (corpus / f"seed-{place}").write_bytes(seed)
    faults, runs, start = Counter(), 0, time.process_time()

    def too_slow(*_signal):
        raise Slow

    def attempt(data):
        nonlocal runs
        runs += 1
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        try:
            try:
                read(data)
            except InputError as refusal:
                str(refusal).encode()
        except (Exception, Slow) as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = ([frame for frame in frames if frame.filename.startswith(str(SOURCE))] or frames)[-1]
            faults[kind := f"{type(error).__name__}-{Path(last.filename).name}-{last.lineno}"] += 1
            if faults[kind] == 1:
                (folder / kind).write_bytes(data)
                print(kind, repr(error)[:200], flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if (spent := time.process_time() - start) > seconds or stopped:
            print(f"{target}: {runs} inputs in {spent:.0f} s of CPU; faults: {dict(faults)}", flush=True)
            os._exit(bool(faults))

    def mutate(data, size, seed):
        return with_other_value(data, random.Random(seed))[:size] if seed % 2 else atheris.Mutate(data, size)

    stopped = []
    signal.signal(signal.SIGPROF, too_slow)
    signal.signal(signal.SIGTERM, lambda *_signal: stopped.append(True))
    atheris.Setup([sys.argv[0], str(corpus), "-verbosity=0", "-handle_term=0"], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 180)
