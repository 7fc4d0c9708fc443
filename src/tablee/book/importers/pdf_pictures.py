"""The illustrations of a PDF, told from its backgrounds, ornaments and scanned pages."""

import hashlib
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tablee.book.importers.columns import Piece

MAX_PICTURES = 500
MAX_BYTES = 15_000_000
_MAX_PIXELS = 25_000_000
_MAX_PIXELS_IN_ALL = 500_000_000
_LONGEST_SIDE = 1600
_SHORTEST_SIDE_IN_POINTS = 50
_MAX_USES = 2


@dataclass(frozen=True)
class Picture:
    page: int
    frame: Piece
    digest: bytes


class Pictures:
    def __init__(self) -> None:
        self._found: list[Picture] = []
        self.files: dict[bytes, bytes] = {}
        """As JPEG, by digest."""
        self.left_out: list[int] = []
        """The page of each one that is damaged or past a limit."""
        self._pixels = self._bytes = 0

    def add(self, page: int, image: Any, frame: Piece, text: Sequence[Piece]) -> None:
        if min(frame.right - frame.left, frame.height) < _SHORTEST_SIDE_IN_POINTS:
            return
        if len(self._found) + len(self.left_out) >= MAX_PICTURES:
            self.left_out.append(page)
        elif sum(_covers(frame, piece) for piece in text) < 3:
            digest = hashlib.sha256(image.get_data()).digest()
            if digest in self.files or self._keep(digest, image):
                self._found.append(Picture(page, frame, digest))
            else:
                self.left_out.append(page)

    @property
    def illustrations(self) -> list[Picture]:
        uses = Counter(picture.digest for picture in self._found)
        return [picture for picture in self._found if uses[picture.digest] <= _MAX_USES]

    def _keep(self, digest: bytes, image: Any) -> bool:
        from PIL import Image
        from pypdfium2 import PdfiumError

        try:
            pixels = _pixels_to_render(image)
            if pixels > _MAX_PIXELS or self._pixels + pixels > _MAX_PIXELS_IN_ALL:
                return False
            self._pixels += pixels
            drawn = image.get_bitmap(render=True).to_pil().convert("RGBA")
            drawn = drawn.rotate(-image.page.get_rotation(), expand=True)
        except PdfiumError:
            return False
        drawn.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        on_paper = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn)
        on_paper.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=85)
        if self._bytes + file.tell() > MAX_BYTES:
            return False
        self._bytes += file.tell()
        self.files[digest] = file.getvalue()
        return True


def _pixels_to_render(image: Any) -> int:
    """pypdfium2 draws it in the proportions of its frame, large enough to shrink neither side."""
    left, bottom, right, top = image.get_bounds()
    (narrow, wide), (few, many) = sorted([right - left, top - bottom]), sorted(image.get_px_size())
    return int(narrow * wide * max(few / narrow, many / wide) ** 2) if narrow > 0 else _MAX_PIXELS + 1


def _covers(frame: Piece, piece: Piece) -> bool:
    return frame.left < (piece.left + piece.right) / 2 < frame.right and frame.top < piece.middle < frame.bottom


def distance(frame: Piece, piece: Piece) -> tuple[bool, bool, float]:
    """A picture belongs with the text just above it in its column, or failing that with the nearest."""
    is_aside = piece.right < frame.left or piece.left > frame.right
    return is_aside, piece.middle > frame.middle, abs(piece.middle - frame.middle)
