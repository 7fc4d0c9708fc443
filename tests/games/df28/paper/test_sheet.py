import io

from pypdf import PdfReader

from tablee.games.df28.paper import blank_sheet
from tablee.i18n import language


def test_the_blank_sheet_is_one_page_with_the_dice_to_roll():
    """D-CRE-1, D-CRE-7"""
    with language("fr"):
        (page,) = PdfReader(io.BytesIO(blank_sheet())).pages
    assert "Feuille d’Aventure" in page.extract_text()
    assert "2d6 + 12" in page.extract_text()
