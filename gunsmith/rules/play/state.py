"""What changes during play. It travels in a library file under each entry's `play` key."""

from gunsmith.rules.schema import Count, Name, Spec


class GunState(Spec):
    loaded: Count
    spares: tuple[Count, ...] = ()


class ShooterState(Spec):
    loose: dict[Name, Count] = {}


class ArmorState(Spec):
    hp: Count
