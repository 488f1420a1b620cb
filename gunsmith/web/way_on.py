"""What to offer beside a card that its ruleset does not cover."""

from typing import NamedTuple

from gunsmith.rules.card import Card
from gunsmith.rules.registry import rulesets
from gunsmith.rules.ruleset import Ruleset
from gunsmith.rules.workshop import Workshop
from gunsmith.web.access import Access


class WayOn(NamedTuple):
    covering: list[Ruleset]
    # The part that could be given stats, and the page for that if the user has a library.
    part_title: str
    stats_url: str


def way_on(card: Card, workshop: Workshop, access: Access | None) -> WayOn | None:
    if not card.not_covered:
        return None
    covering = [
        ruleset
        for key, ruleset in rulesets().items()
        if card.build and workshop.card_of(card.build, key).covered
    ]
    part = card.not_covered.part
    if not (part and access and access.can_edit):
        return WayOn(covering, part.title if part else "", "")
    if workshop.catalogue.is_homebrew(part):
        url = access.url("edit-part", part.kind, access.setup.id_of(part), ruleset=card.ruleset.key)
    else:
        url = access.url("new-part", part.kind, copy=part.name, ruleset=card.ruleset.key)
    return WayOn(covering, part.title, url)
