"""The record of play: what happened, every die, and enough to undo it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gunsmith.rules import limits
from gunsmith.rules.odds.roll import Roll, Throw
from gunsmith.rules.play.state import MOST_CALIBRES, ArmorState, GunState
from gunsmith.rules.schema import Count, Name, Notes, Spec
from gunsmith.rules.spelling import counted

MOST_ENTRIES = 30
MOST_THROWS = 200
MOST_DICE = 2 * limits.DICE_PER_ROLL

Text = Annotated[str, Field(max_length=limits.NOTES_LENGTH)]


class Holdings(Spec):
    """The state of some guns and armor by id, and loose rounds by calibre."""

    guns: dict[int, GunState] = Field(default_factory=dict, max_length=limits.GUNS_PER_LIBRARY)
    armor: dict[int, ArmorState] = Field(default_factory=dict, max_length=limits.ARMOR_PER_LIBRARY)
    loose: dict[Name, Count] = Field(default_factory=dict, max_length=MOST_CALIBRES)


class ShownThrow(NamedTuple):
    label: Text
    dice: Text
    faces: Annotated[tuple[tuple[int, ...], ...], Field(max_length=limits.DICE_PER_ROLL)]
    total: int
    note: Text


class Entry(Spec):
    # The same for a request and its repeats.
    key: Name
    gun: int | None = None
    subject: Notes
    text: Notes
    tone: Literal["plain", "hit", "miss", "mishap"] = "plain"
    damage: Notes = ""
    notes: tuple[Text, ...] = Field((), max_length=10)
    throws: tuple[ShownThrow, ...] = Field((), max_length=MOST_THROWS)
    # The gun's readout afterwards.
    left: Notes = ""
    # Only what changed.
    before: Holdings = Field(default_factory=Holdings)
    after: Holdings = Field(default_factory=Holdings)
    undone: bool = False


class Ledger(Holdings):
    """All that is kept of one kit between requests, by the server or by a browser."""

    # Newest first.
    log: tuple[Entry, ...] = Field((), max_length=MOST_ENTRIES)


def account_of(result: Roll, drops_at: int | None) -> dict[str, Any]:
    """An entry's fields for a roll. `drops_at` is None while the target is unknown."""
    outcome, mishap = result.outcome, result.outcome.mishap
    throws = [_shown(throw) for throw in result.throws]
    for blow in result.blows:
        throws += [
            _shown(each, blow.note if each is blow.throws[-1] else "") for each in blow.throws
        ]
    kept = tuple(_first_throws(throws))
    notes = [
        f"{mishap.name}. {mishap.text}" if mishap else "",
        f"You take {result.backfire_damage} damage." if result.backfire_damage else "",
        outcome.call_for,
        "The target drops." if drops_at is not None and result.drops(drops_at) else "",
        f"{counted(len(throws) - len(kept), 'more roll')} in the total." * (kept != tuple(throws)),
    ]
    damages = [blow.damage for blow in result.blows] if outcome.spread else [result.damage]
    landed = outcome.hits or result.damage
    return {
        "tone": "mishap" if mishap else "hit" if landed else "miss",
        "damage": " · ".join(map(str, damages[:MOST_THROWS])) if result.blows else "",
        "notes": tuple(filter(None, notes)),
        "throws": kept,
    }


def _shown(throw: Throw, note: str = "") -> ShownThrow:
    return ShownThrow(throw.label, str(throw.dice), throw.faces, throw.total, note)


def _first_throws(throws: Iterable[ShownThrow]) -> Iterator[ShownThrow]:
    dice = 0
    for count, throw in enumerate(throws, 1):
        dice += len(throw.faces)
        if count > MOST_THROWS or dice > MOST_DICE:
            return
        yield throw
