"""Cards for the rpg-cards generator (github.com/crobi/rpg-cards)."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from gunsmith.exchange.card_tables import rule_lines, stats_line, subtitle, tables_of
from gunsmith.rules.card import Card

# What fits across the foot of its poker card.
_MOST_BOXES = 40
_LONG_TITLE = 22


def rpg_cards(cards: Sequence[Card]) -> list[dict[str, Any]]:
    return [
        {
            "count": card.build.gun.copies if card.build else 1,
            "title": _html(card.name),
            "title_size": "10" if len(card.name) > _LONG_TITLE else "13",
            "color_front": card.ruleset.colour,
            "icon_back": "bullets" if card.build else "kevlar-vest",
            "card_font_size": "8",
            "contents": list(_contents(card)),
            "tags": [_html(tag.lower()) for tag in card.build.gun.tags] if card.build else [],
        }
        for card in cards
    ]


def _contents(card: Card) -> Iterator[str]:
    yield _line("italic", subtitle(card))
    for title, head, rows, _ in tables_of(card):
        if title:
            yield _line("section", title)
        yield "table_start"
        yield _line("table_head", *head)
        yield from (_line("table_row", *row) for row in rows)
        yield "table_end"
    if stats := stats_line(card):
        pairs = (f"<b>{_html(label)}</b> {_html(text)}" for label, text in stats)
        yield f"text | {' · '.join(pairs)}"
    yield "rule"
    yield from (_line("property", label, text) for label, text in rule_lines(card))
    yield from (_line("text", line) for line in card.notes.splitlines() if line)
    if 0 < card.face.ticks <= _MOST_BOXES:
        yield "fill"
        yield f"boxes | {card.face.ticks} | 0.8"


def _line(command: str, *arguments: str) -> str:
    return " | ".join([command, *map(_html, arguments)])


def _html(text: str) -> str:
    """rpg-cards splits a line at every bar, and shows the pieces as HTML."""
    return escape(text, quote=False).replace("|", "&#124;")
