import io
import zipfile

import docx
import odfdo
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.base.i18n import InputError
from tablee.book.check import check
from tablee.book.files import load
from tablee.book.markup import as_html
from tests.book.importers.reading import imported, links, words

PNG = b"\x89PNG\r\n\x1a\n"


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def word_file(*body, numbering="", styles="", files=None):
    parts = {"document": "".join(body), "numbering": numbering, "styles": styles}
    return zipped({f"word/{name}.xml": f"<{name}>{xml}</{name}>" for name, xml in parts.items()} | (files or {}))


def run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def p(*parts, of_list=None, depth=0, style="", mark=""):
    number = f'<numPr><ilvl val="{depth}"/><numId val="{of_list}"/></numPr>' if of_list is not None else ""
    content = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f'<p><pPr><pStyle val="{style}"/>{number}<rPr>{mark}</rPr></pPr>{content}</p>'


def definition(key, *levels):
    """Each level is its first number and its label."""
    written = [
        f'<lvl ilvl="{depth}"><start val="{start}"/><lvlText val="{label}"/></lvl>'
        for depth, (start, label) in enumerate(levels)
    ]
    own = f'<num numId="{key}"><abstractNumId val="{key}"/></num>'
    return f'<abstractNum abstractNumId="{key}">{"".join(written)}</abstractNum>{own}'


def field(instruction, shown):
    begin, separate, end = (f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<r><instrText>{instruction}</instrText></r>{separate + run(shown) if shown else ''}{end}"


def bookmark(name):
    return f'<bookmarkStart name="{name}"/>'


def open_file(*body, styles=""):
    content = f"<content><body>{''.join(body)}</body></content>"
    return zipped({"mimetype": "", "content.xml": content, "styles.xml": f"<d><styles>{styles}</styles></d>"})


def foes(data):
    steps = imported(data).book().start.steps
    return [(foe.name, foe.skill, foe.life) for step in steps for foe in getattr(step, "foes", ())]


def messages(data, kind):
    return [str(each.message) for each in check(imported(data)).problems if each.kind == kind]


COUNTED = definition(1, (1, "%1"))


def test_a_word_document():
    document = docx.Document()
    document.add_heading("1")
    paragraph = document.add_paragraph("A ")
    paragraph.add_run("very ").italic = True
    paragraph.add_run("old wolf.")
    table = document.add_table(2, 3)
    for cell, text in zip(table._cells, ["", "SKILL", "STAMINA", "WOLF", "7", "6"], strict=True):
        cell.paragraphs[0].add_run(text).bold = True
    choice = document.add_paragraph("If you win, turn ")
    choice.add_run("to 1").bold = True
    choice.add_run("2.")
    document.add_paragraph("12")
    document.add_paragraph("You have won.")
    data = saved(document)
    assert links(data) == {"1": ["12"], "12": []}
    assert foes(data) == [("WOLF", 7, 6)]
    assert "A *very* old wolf." in imported(data).text


def test_an_open_document():
    document = odfdo.Document("text")
    document.body.clear()
    document.body.append(odfdo.Header(1, "1"))
    for text in ("Un   loup.\nLOUP\tHABILETÉ 7\tENDURANCE 6", "Rendez-vous au 12.", "12", "Vous avez gagné."):
        document.body.append(odfdo.Paragraph(text))
    data = saved(document)
    assert foes(data) == [("LOUP", 7, 6)]
    assert words(data) == "Un loup. Rendez-vous au 12. Vous avez gagné."


@pytest.mark.parametrize(
    "file",
    ["inline.odt", "links.docx", "mixed.docx", "outline.odt", "rich.docx", "rich.odt", "start101.docx", "style.docx",
     "titled.docx"],
)  # fmt: skip
def test_documents_saved_by_libreoffice(cases, file):
    report = check(load(cases / "documents" / file))
    first = 101 if "101" in file else 1
    assert list(report.book.paragraphs) == [str(first + rank) for rank in range(4)]
    assert {each.kind for each in report.problems} <= {"unmarked-ending", "not-converted"}


@pytest.mark.parametrize("file", ["rich.docx", "rich.odt"])
def test_what_a_rich_document_keeps_and_leaves(cases, file):
    source = load(cases / "documents" / file)
    assert "A **bold** and *italic* and *emphasis* word†.\n\n† FOOTNOTE\n" in source.text
    assert "\nBox line one\n" in source.text
    assert not [word for word in ("HIDDEN", "DELETED", "COMMENT", "ALT") if word in source.text]
    assert [f"![]({path})" in source.text for path in source.pictures] == [True]


def test_titled_and_untitled_headings_share_one_count_which_deleted_ones_do_not_take():
    first = p("<del>" + run("Turn to 9.") + "</del><ins>" + run("Turn to 3.") + "</ins>")
    body = [p(of_list=1), first, p(of_list=1, mark="<del/>"), p(), p("The well", of_list=1, style="Heading1")]
    data = word_file(*body, p("Wet."), p(of_list=1), p("Dry."), numbering=COUNTED)
    assert links(data) == {"1": ["3"], "2": [], "3": []}
    assert "## 2 {title: The well}" in imported(data).text


@given(st.integers(0, 900), st.sampled_from(["%1", "%1.", "§ %1", "- %1 -", "Paragraphe %1"]), st.booleans())
def test_numbers_start_where_the_list_says_whatever_their_label(start, label, is_run_in):
    texts = [f"Turn to {start + 2}.", "Lost.", f"Turn to {start + 1}."]
    body = [p(text, of_list=1) if is_run_in else p(of_list=1) + p(text) for text in texts]
    found = links(word_file(*body, numbering=definition(1, (start, label))))
    assert found == {str(start): [str(start + 2)], str(start + 1): [], str(start + 2): [str(start + 1)]}


def test_a_list_may_start_again_at_another_number():
    again = '<num numId="2"><abstractNumId val="1"/><lvlOverride ilvl="0"><startOverride val="50"/></lvlOverride></num>'
    body = [p(of_list=1), p("Turn to 2."), p(of_list=1), p("Turn to 51."), p(of_list=2), p("A."), p(of_list=2), p("B.")]
    assert list(links(word_file(*body, numbering=COUNTED + again))) == ["1", "2", "50", "51"]


def test_a_style_gives_its_numbers_to_those_based_on_it_unless_they_are_turned_off():
    styles = '<style styleId="A"><pPr><numPr><numId val="1"/></numPr></pPr></style>'
    styles += '<style styleId="B"><basedOn val="A"/></style>'
    body = [p("Preface", style="A", of_list=0), p(style="B"), p("Turn to 2."), p(style="A"), p("Home.")]
    assert links(word_file(*body, numbering=COUNTED, styles=styles)) == {"1": ["2"], "2": []}


def test_chapters_and_lists_are_not_paragraphs():
    numbering = definition(1, (1, "%1"), (1, "%2")) + definition(2, (1, "%1."))
    chapters = [p(title, of_list=1, style="Heading1") for title in ("Rules", "The adventure")]
    steps = [p("Throw the dice.", of_list=2)] * 6
    texts = ["Turn to 3.", "Lost.", "Turn to 2 or turn to 4.", "Home."]
    body = [p(of_list=1, depth=1, style="Heading2") + p(text) for text in texts]
    data = word_file(p("A Book"), chapters[0], *steps, chapters[1], *body, numbering=numbering)
    assert links(data) == {"1": ["3"], "2": [], "3": ["2", "4"], "4": []}
    assert imported(data).text.count("Throw the dice.") == 6


@pytest.mark.parametrize(
    "reference",
    [
        run("Turn to ") + field("REF end \\r \\h", "7"),
        run("Turn to ") + f'<fldSimple instr=" REF end \\r">{run("7")}</fldSimple>',
        f'<hyperlink anchor="end">{run("Go ")}{run("home", "<b/>")}</hyperlink>',
        field('HYPERLINK \\l "end"', "Go home"),
    ],
)
def test_a_field_or_a_hyperlink_leads_to_its_bookmark_even_if_its_number_is_out_of_date(reference):
    body = [p(of_list=1), p(reference), p(bookmark("end")), p(of_list=1), p("Home.")]
    assert links(word_file(*body, numbering=COUNTED)) == {"1": ["2"], "2": []}


def test_a_hyperlink_that_contradicts_its_words_or_has_lost_its_bookmark_is_reported():
    ways = p(f'<hyperlink anchor="a">{run("Turn to 3")}</hyperlink>') + p(field('HYPERLINK \\l "gone"', "Swim"))
    data = word_file(p("1"), ways, p(bookmark("a"), "2"), p("A."), p("3"), p("B."))
    assert links(data)["1"] == ["3"]
    assert "say 3, but their hyperlink leads to 2" in messages(data, "wrong-number")[0]
    assert "“Swim” links to a bookmark" in messages(data, "broken-bookmark")[0]


def test_a_field_that_repeats_a_caption_is_no_link():
    body = [
        p("1"),
        p("See the map, figure ", field("REF map", "1"), "."),
        p("2"),
        p(bookmark("map"), "Figure 1, a map"),
    ]
    assert words(word_file(*body)).startswith("See the map, figure 1.")
    assert links(word_file(*body))["1"] == []


def test_headings_with_hyperlinks_and_no_numbers_get_some():
    hall = p("Hall", style="Heading1") + p(f'<hyperlink anchor="c">{run("Go down")}</hyperlink>')
    assert links(word_file(hall, p(bookmark("c"), "Cellar", style="Heading1"), p("Dark."))) == {"1": ["2"], "2": []}


def test_autonum_fields_are_counted_and_a_table_of_contents_is_left_out():
    number = p(field("AUTONUM", ""))
    assert links(word_file(p("2", style="TOC1"), number, p("Turn to 2."), number, p("Home."))) == {"1": ["2"], "2": []}


@given(st.lists(st.sampled_from(["", "<b/>", "<i/>", "<b/><i/>"]), min_size=12, max_size=12))
def test_no_emphasis_changes_the_links_or_leaves_a_star_to_read(looks):
    pieces = ["A do", "or. ", "To open", " it, tu", "rn ", "to ", "2", ". To ", "leave,", " turn to", " 3", "."]
    data = word_file(p("1"), p(*map(run, pieces, looks)), p(run("2", looks[0])), p("A."), p("3"), p("B."))
    assert links(data) == {"1": ["2", "3"], "2": [], "3": []}
    assert "*" not in as_html(words(data))


def test_pictures_come_with_the_book_and_one_above_the_title_does_not_take_its_place():
    targets = '<r><l Id="a" Target="media/a.png"/><l Id="b" Target="media/b.emf"/></r>'
    files = {"word/_rels/document.xml.rels": targets, "word/media/a.png": PNG, "word/media/b.emf": b"\1"}
    first, second = (p(f'<r><blip embed="{key}"/></r>') for key in "ab")
    data = word_file(first, p("The Well"), p("1"), second, p("Turn to 2."), p("2"), p("Home."), files=files)
    source = imported(data)
    assert (source.book().title, list(source.pictures.values())) == ("The Well", [PNG])
    assert "`b.emf` is left out" in messages(data, "picture")[0]


def test_a_message_quotes_the_words_to_search_for():
    data = word_file(p("1"), p("A crow calls. Turn to 9."), p("2"), p("Home."))
    assert messages(data, "broken-link")[0].startswith("at “A crow calls. Turn to 9.”: ")


NUMBERED = '<list-style name="N"><list-level-style-number level="1" num-format="1" start-value="5"/></list-style>'
OUTLINE = '<outline-style name="O"><outline-level-style level="1" num-format="1" num-prefix="§"/></outline-style>'


def item(text, attributes="", of_item=""):
    return f'<list style-name="N" {attributes}><list-item {of_item}><p>{text}</p></list-item></list>'


def test_open_document_lists_go_on_only_where_they_say_so():
    body = [item("Turn to 6.", 'id="a"'), item("Turn to 20.", 'continue-numbering="true"'), item("A rope")]
    data = open_file(*body, item("Home.", 'continue-list="a"', 'start-value="20"'), styles=NUMBERED)
    assert links(data) == {"5": ["6"], "6": ["20"], "20": []}


def test_an_outline_skips_unnumbered_headings_and_may_restart():
    body = '<h is-list-header="true">Preface</h><h/><p><a href="#10.Home%7Coutline">Walk</a></p>'
    body += '<h restart-numbering="true" start-value="10">Home</h><p>Warm.</p><section display="none"><h/></section>'
    assert links(open_file(body, styles=OUTLINE.replace(' num-prefix="§"', ""))) == {"1": ["10"], "10": []}


def test_an_open_document_field_shows_its_present_number():
    body = '<h/><p>Turn to <bookmark-ref ref-name="a">9</bookmark-ref>.</p><h><bookmark name="a"/></h><p>Home.</p>'
    assert words(open_file(body, styles=OUTLINE)) == "Turn to 2. Home."


def test_the_main_part_may_have_the_name_that_word_on_the_web_gives_it():
    body = p("1") + p('<r><blip embed="a"/></r>') + p("Turn to 2.") + p("2") + p("Home.")
    files = {"word/document2.xml": f"<d>{body}</d>", "word/media/a.png": PNG}
    data = zipped(files | {"word/_rels/document2.xml.rels": '<r><l Id="a" Target="media/a.png"/></r>'})
    assert (links(data), list(imported(data).pictures.values())) == ({"1": ["2"], "2": []}, [PNG])


def test_a_document_may_come_in_a_zip_archive():
    data = zipped({"book/b.docx": word_file(p("1"), p("Turn to 2."), p("2"), p("Home."))})
    assert links(data) == {"1": ["2"], "2": []}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: {"word/document.xml": "<document><p>"}, "damaged"),
        (lambda: {"word/document.xml": '<!DOCTYPE d [<!ENTITY a "b">]><d>&a;</d>'}, "damaged"),
        (lambda: {"word/document.xml": "<a>" * 5000 + "</a>" * 5000}, "damaged"),
        (lambda: {"word/document.xml": "<document><p><t>Words.</t></p></document>"}, "no numbered paragraph"),
        (lambda: {"word/document.xml": " " * 41_000_000}, "unpacks to more than"),
        (lambda: {"word/document.xml": "<d/>", "word/styles.xml": "<a/>" * 2_000_001}, "too much text"),
        (lambda: {"mimetype": "", "content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}, "password"),
    ],
)
def test_bad_documents_get_their_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        imported(zipped(files()))
