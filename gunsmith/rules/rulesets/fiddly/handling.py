"""Reloading in play: a move action for each round, clip or magazine."""

from gunsmith.rules.card import Card
from gunsmith.rules.play.handling import Handling, ReloadTime
from gunsmith.rules.rulesets.fiddly.gun import RELOADED_BY


def _reload_time(card: Card) -> ReloadTime:
    assert card.build
    return ReloadTime(1, "move action", singly=card.build.feed not in RELOADED_BY)


HANDLING = Handling(reload_time=_reload_time)
