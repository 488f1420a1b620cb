"""Names and histories for finds. A name keeps the make, so that players know what they hold."""

from random import Random

from gunsmith.rules.build import Build
from gunsmith.rules.vocabulary import SMALL_ARMS, Era, Quality


def _list(text: str) -> tuple[str, ...]:
    return tuple(" ".join(entry.split()) for entry in text.split("|"))


_NICKNAMES = _list(
    """Last Word | Old Patience | Widow's Due | Second Opinion | Sunday Best | Bad Penny |
    Cold Comfort | Small Mercy | Fair Warning | Dinner Bell | Long Goodbye | Plain Speaking |
    Rent Day | Black Maria | Sweet Reason | Hard Bargain | Night Nurse | Lullaby | Grudge |
    Prudence | Magpie | Curfew | Heirloom | Tantrum | Alibi | Thunderhead | Kindly Aunt"""
)
_OWNERS = {
    Era.BLACK_POWDER: _list(
        """Corsair | Highwayman | Bosun | Margrave | Witchfinder | Smuggler | Grenadier |
        Caravaneer | Mutineer | Cardinal | Exciseman | Dowager"""
    ),
    Era.CLASSIC: _list(
        """Marshal | Preacher | Cardsharp | Rustler | Undertaker | Prospector | Schoolmarm |
        Drifter | Hangman | Rail Baron | Ferryman | Judge"""
    ),
    Era.MID_CENTURY: _list(
        """Bootlegger | Partisan | Gumshoe | Deserter | Aviatrix | Commissar | Getaway Man |
        Professor | Legionnaire | Defector | Padre | Torch Singer"""
    ),
    Era.MODERN: _list(
        """Fixer | Poacher | Bodyguard | Warlord | Courier | Repo Man | Survivalist | Informant |
        Night Guard | Contractor | Sheriff | Scavenger"""
    ),
    Era.FUTURE: _list(
        """Void Marine | Salvager | Envoy | Android | Belt Miner | Navigator | Clone | Archon |
        Colonist | Bounty Hunter | Stowaway | Warden"""
    ),
}
_LOOKS = {
    Quality.MAINTAINED: _list("Engraved | Pristine | Presentation | Well-oiled | Cherished"),
    Quality.PROFESSIONAL: _list("Surplus | Dusty | Trail-worn | Forgotten | Notched | Stolen"),
    Quality.DECENT: _list("Pitted | Dented | Knock-off | Scorched | Rattling | Rebuilt"),
    Quality.JURY_RIGGED: _list("Wire-bound | Rust-eaten | Patchwork | Cracked | Bodged"),
}
_HISTORIES = _list(
    """Someone has tried to file off the maker's mark. | It smells faintly of lavender. |
    A prayer is scratched on it, misspelled. | It carries the crest of a house that fell. |
    Its last owner wants it back. | It has been under water at least once. |
    An unpaid repair bill is tied to it. | It is painted with a row of small teeth. |
    Half a map is hidden in its wrappings. | It was evidence in a trial, until it vanished."""
)
_SMALL_ARM_HISTORIES = _list(
    """Seven notches in the grip, and the start of an eighth. | One of a matched pair. |
    A child's drawing is folded inside the grip. | Engraved: “For a job well done.” |
    The grip is worn to fit a left hand. | Two names are carved on it, one struck out. |
    A lucky coin is set in the grip. It has a hole in it. | It was won at cards, unfairly. |
    A key is tied to the trigger guard. | It was buried with its owner. Briefly."""
)


def name(build: Build, dice: Random) -> str:
    make = build.gun.name
    return dice.choice(
        (
            f"“{dice.choice(_NICKNAMES)}” {make}",
            f"The {dice.choice(_OWNERS[build.era])}'s {make}",
            f"{dice.choice(_LOOKS[build.gun.quality])} {make}",
        )
    )


def history(build: Build, dice: Random) -> str:
    return dice.choice(_HISTORIES + (_SMALL_ARM_HISTORIES if build.gun.frame in SMALL_ARMS else ()))
