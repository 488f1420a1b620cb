"""A card as HTML: the same for the screen and the PDF."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from math import ceil

from markupsafe import Markup

from gunsmith.printing.options import POKER, Size
from gunsmith.printing.picture import armor_picture, gun_picture
from gunsmith.printing.templating import render
from gunsmith.printing.ticks import Ticks, ticks_of
from gunsmith.printing.typography import typeset
from gunsmith.printing.wording import Figure, Wording
from gunsmith.rules.card import Card
from gunsmith.rules.face import Table
from gunsmith.rules.registry import rulesets

__all__ = ["card_html", "ruleset_css", "typeset"]

# About how many characters of small text, and of a strip of stats, fit across a poker card.
LINE_LENGTH = 56
STRIP_LENGTH = 44
# The most lines of small text that can be set in each larger size, under a whole picture.
LINES_BY_TEXT_SIZE = {"text-airy": 10.5, "text-roomy": 14.5}
PICTURE_LINES = 6
# In points on a poker card, and in em.
POKER_EM, LINE_HEIGHT = 10, 0.76
INK = "#23201c"
_SAVER_INK, _SAVER_ACCENT = "#8a8a8a", "#cfcfcf"

# Explanations are tied to their figures by id, and a page may hold one card twice.
_serial = count()


def card_html(
    card: Card, *, explain: bool = False, size: Size = POKER, ink_saver: bool = False
) -> Markup:
    """With `explain`, each figure is a button that opens its sum."""
    words = Wording(card)
    ticks = ticks_of(card)
    em = em_of(size)
    breadth = (size.width / em) / (POKER.width / POKER_EM)
    spare_lines = (size.height / em - POKER.height / POKER_EM) / LINE_HEIGHT
    strips = list(_strips(words.stats, breadth))
    return render(
        "card.html",
        card=card,
        words=words,
        ticks=ticks,
        strips=strips,
        picture=card_picture(card, ink_saver=ink_saver),
        text_size=_text_size(_lines(words, len(strips), ticks, breadth) - spare_lines),
        name_length=name_length(card.name),
        crowded=_is_crowded(words, breadth),
        is_wordy=_is_wordy,
        ink_saver=ink_saver,
        explain=explain,
        next_serial=_serial.__next__,
    )


def card_picture(card: Card, *, ink_saver: bool = False) -> Markup:
    ink, accent = (_SAVER_INK, _SAVER_ACCENT) if ink_saver else (INK, None)
    if card.build:
        return Markup(gun_picture(card.build, ink=ink, accent=accent))
    return Markup(armor_picture(card.armor, ink=ink, accent=accent) if card.armor else "")


@cache
def ruleset_css() -> str:
    """Each ruleset's colour as a class, since the CSP forbids style attributes."""
    return "".join(
        f".ruleset-{key} {{ --ruleset: {ruleset.colour}; }}\n"
        for key, ruleset in rulesets().items()
    )


def em_of(size: Size) -> float:
    """The type size in points. It grows with the card, and never falls below a poker card's."""
    return POKER_EM * max(1, min(size.width / POKER.width, size.height / POKER.height))


def name_length(name: str) -> str:
    return "short" if len(name) <= 22 else "medium" if len(name) <= 30 else "long"


def _strips(stats: list[Figure], breadth: float) -> Iterator[list[Figure]]:
    """The stats in as few rows as hold them, of even length."""
    width = sum(max(len(stat.label), len(stat.text) * 1.15) + 2 for stat in stats)
    if stats:
        each = ceil(len(stats) / ceil(width / (STRIP_LENGTH * breadth)))
        yield from (stats[start : start + each] for start in range(0, len(stats), each))


def _is_crowded(words: Wording, breadth: float) -> bool:
    """Whether the attack table needs smaller figures to keep each line on one row."""
    damage = max((len(line.damage.text) for line in words.attacks), default=0)
    return damage + 4 * (len(words.situations) + words.has_skill) + 22 > 38 * breadth


def _is_wordy(table: Table) -> bool:
    """Whether its cells are phrases, which read best flush left."""
    return any(len(cell) > 20 for row in table.rows for cell in row[1:])


def _text_size(lines: float) -> str:
    return next((size for size, room in LINES_BY_TEXT_SIZE.items() if lines <= room), "")


def _lines(words: Wording, strips: int, ticks: Ticks | None, breadth: float) -> float:
    """About how many lines of small text the card's height comes to, without its picture."""
    card = words.card
    paragraphs = [
        card.description,
        words.particulars,
        *(f"{rule.label} {rule.text}" for rule in words.rules),
        *card.notes.splitlines(),
    ]
    return (
        sum(ceil(len(paragraph) / LINE_LENGTH / breadth) for paragraph in paragraphs)
        + sum(2.1 if line.note else 1.55 for line in words.attacks)
        + sum(len(table.rows) * 1.1 + 2.5 for table in words.tables)
        + 2.5 * strips
        + (ceil((len(ticks.marks) + len(ticks.key) / 2 + 7) / 31 / breadth) if ticks else 0)
        + (len(card.name) > 40)
        + bool(card.notes) / 2
        + (len(card.ruleset.credit) > LINE_LENGTH * breadth)
        - (PICTURE_LINES if card.kind == "reference" else 0)
    )
