"""Reading real PDFs back: their text, their cards and their pixels."""

from io import BytesIO
from typing import NamedTuple

import pikepdf
import pypdfium2
import zxingcpp


class Placed(NamedTuple):
    """A card on a page, in points from the page's bottom left."""

    left: float
    bottom: float
    right: float
    top: float
    # Where the top of the card points.
    up: tuple[int, int]
    text: str

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def size(self):
        across, along = self.right - self.left, self.top - self.bottom
        return (across, along) if self.up[1] else (along, across)


def page_sizes(pdf):
    return [page.get_size() for page in pypdfium2.PdfDocument(pdf)]


def page_texts(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    # PDFium marks a hyphen at a line's end.
    return [page.get_textpage().get_text_range().replace("\ufffe", "-") for page in pages]


def text_of(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())


def placed_cards(pdf):
    """Each page's cards, in the order that they are drawn."""
    with pikepdf.open(BytesIO(pdf)) as document:
        return [
            list(_placed_on(page, shown.get_textpage()))
            for page, shown in zip(document.pages, pypdfium2.PdfDocument(pdf), strict=True)
        ]


def _placed_on(page, text):
    for operands, operator in pikepdf.parse_content_stream(page):
        if str(operator) == "cm":
            matrix = pikepdf.Matrix(*operands)
        elif str(operator) == "Do":
            box = matrix.transform(pikepdf.Rectangle(page.Resources.XObject[operands[0]].BBox))
            edges = box.llx, box.lly, box.urx, box.ury
            words = " ".join(text.get_text_bounded(*edges).split())
            yield Placed(*edges, (round(matrix.c), round(matrix.d)), words)


def picture_of(pdf, page=0, scale=3):
    return pypdfium2.PdfDocument(pdf)[page].render(scale=scale).to_pil()


def qr_codes(pdf, page):
    return [code.text for code in zxingcpp.read_barcodes(picture_of(pdf, page))]
