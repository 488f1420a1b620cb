"""The game master moves a gun or loose rounds. A repeat of a request's `key` does nothing."""

from gunsmith.armory.changes import editing, save_gun
from gunsmith.armory.models import Gun, Library, LogEntry, Shooter
from gunsmith.armory.play import KitRows, carrier_of
from gunsmith.armory.shelf import Shelf
from gunsmith.rules.play.kit import hand_rounds
from gunsmith.rules.play.log import Entry
from gunsmith.rules.problems import InputError


def hand_over_gun(library: Library, gun_id: int, taker_id: int | None, key: str) -> None:
    """Its magazines go with it, and the giver keeps their loose rounds. It is found if hidden."""
    with editing(library) as shelf:
        if _is_done(library, key):
            return
        gun = shelf.guns().filter(pk=gun_id).first()
        if gun is None:
            raise InputError.at("gun", "That gun is no longer in the library.")
        giver = carrier_of(shelf, gun)
        taker = None if taker_id is None else _shooter(shelf, taker_id)
        if taker and taker == giver:
            raise InputError.at("to", f"{taker.name} has {gun.name} already.")
        if not (taker or gun.shooter_id):
            raise InputError.at("to", f"Nobody is holding {gun.name}. Choose a shooter.")
        text = f"Handed to {taker.name}" if taker else "Put down"
        entry = Entry(key=key, gun=gun.pk, subject=gun.name, text=text)
        if giver:
            _note(KitRows.of_shooter(shelf, giver, gun.pk), entry)
        else:
            # Saving settles its ammunition, which would otherwise depend on what the taker has.
            rows = KitRows(shelf, guns=[gun])
            kit = rows.stored_kit()
            rows.save(kit, kit if taker else kit.logged(entry))
        save_gun(library, shelf.spec(gun).model_copy(update={"shooter": taker and taker.name}), gun)
        if taker:
            Gun.objects.filter(pk=gun.pk).update(hidden=False)
            _note(KitRows.of_shooter(shelf, taker), entry)


def hand_over_rounds(
    library: Library, giver_id: int, taker_id: int, calibre: str, rounds: int, key: str
) -> None:
    with editing(library) as shelf:
        if _is_done(library, key):
            return
        giver, taker = _shooter(shelf, giver_id), _shooter(shelf, taker_id)
        if giver == taker:
            raise InputError.at("to", f"{taker.name} has those rounds already.")
        party = KitRows.of_party(shelf, [giver, taker])
        earlier = [rows.stored_kit() for rows in party]
        later = hand_rounds(earlier[0], earlier[1], calibre, rounds)
        entry = Entry(key=key, subject=calibre, text=f"{giver} handed {rounds:,} to {taker}")
        for rows, before, after in zip(party, earlier, later, strict=True):
            rows.save(before, after.logged(entry))


def _is_done(library: Library, key: str) -> bool:
    return LogEntry.objects.filter(library=library, key=key).exists()


def _shooter(shelf: Shelf, shooter_id: int) -> Shooter:
    shooter = shelf.shooters().filter(pk=shooter_id).first()
    if shooter is None:
        raise InputError.at("to", "That shooter is no longer in the library.")
    return shooter


def _note(rows: KitRows, entry: Entry) -> None:
    kit = rows.stored_kit()
    rows.save(kit, kit.logged(entry))
