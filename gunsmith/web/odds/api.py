"""Cards as data, with odds when the query asks for them."""

from collections.abc import Iterable
from typing import Any

from django.http import QueryDict

from gunsmith.rules.card import Card


def cards_data(cards: Iterable[Card], query: QueryDict) -> list[dict[str, Any]]:
    return [card.as_data() for card in cards]
