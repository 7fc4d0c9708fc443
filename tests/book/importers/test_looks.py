"""The emphasis and the pictures of a PDF."""

import io

import typst
from PIL import Image

from tablee.book.importers import pdf_pictures
from tests.book.importers.reading import imported, links, problems, rules

STORY = """The Long Road

*1*

The _Grey Heron_ creaks at her mooring, and a board says *keep out* to all who pass.
_Lose 2 Stamina points._ To go aboard, _turn to_ *2*.

*2*

The hold is dark and smells of tar.

PICTURE

To climb out, turn to 3.

*3*

Congratulations, you have won.
"""


def printed(folder, picture="", page=""):
    for colour in ("red", "blue"):
        Image.new("RGB", (120, 80), colour).save(folder / f"{colour}.png")
    (folder / "book.typ").write_text(f"#set page({page})\n{STORY.replace('PICTURE', picture)}")
    return typst.compile(str(folder / "book.typ"), ignore_system_fonts=True)


def test_emphasis_is_kept_and_hides_no_rule_or_reference(tmp_path):
    data = printed(tmp_path)
    assert "The *Grey Heron* creaks at her mooring, and a board says **keep out** to" in imported(data).text
    assert links(data) == {"1": ["2"], "2": ["3"], "3": []}
    assert rules(data) == ["stamina -2", "win"]


def test_a_picture_opens_its_paragraph_and_decoration_is_left_out(tmp_path):
    pictures = '#image("red.png", width: 5cm) #image("blue.png", width: 5mm)'
    source = imported(printed(tmp_path, pictures, page='background: image("blue.png", width: 100%, height: 100%)'))
    ((path, data),) = source.pictures.items()
    assert f"## 2\n\n![]({path})\n\nThe hold" in source.text
    red, green, blue = Image.open(io.BytesIO(data)).getpixel((5, 5))
    assert red > 240 and green + blue < 20


def test_a_picture_past_the_limit_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_pictures, "MAX_BYTES", 10)
    data = printed(tmp_path, '#image("red.png", width: 5cm)')
    assert not imported(data).pictures and "picture" in [kind for kind, *_place in problems(data)]


def test_the_title_is_the_largest_line_and_not_the_name_of_the_series():
    page = "Tales for a Rainy Day\n\n#text(30pt)[The Long \\ Road]\n\n" + STORY.partition("\n")[2]
    assert imported(typst.compile(page.encode(), ignore_system_fonts=True)).book().title == "The Long Road"
