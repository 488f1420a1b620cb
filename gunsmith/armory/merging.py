"""Putting the contents of a library file into a new or an existing library, all or nothing."""

from typing import Any, NamedTuple, TypeVar

from django.db import transaction

from gunsmith.armory.changes import announce, check_room, editing, index_tags, restamp
from gunsmith.armory.models import PART_MODELS, Gun, Library, Shooter, WornArmor
from gunsmith.armory.setup import entry_columns
from gunsmith.armory.shelf import Shelf
from gunsmith.rules.gun import GunSpec, WornArmorSpec
from gunsmith.rules.library import LibrarySpec
from gunsmith.rules.parts import PART_TYPES, Part
from gunsmith.rules.problems import InputError
from gunsmith.rules.schema import Spec
from gunsmith.rules.spelling import free_name, quoted
from gunsmith.stock import stock_catalogue

S = TypeVar("S", GunSpec, WornArmorSpec)


class Added(NamedTuple):
    guns: list[Gun]
    notices: list[str]


def create_library(spec: LibrarySpec) -> Library:
    with transaction.atomic():
        library = Library.objects.create(
            name=spec.name,
            ruleset=spec.ruleset or "",
            house_rules={key: switches.as_data() for key, switches in spec.house_rules.items()},
        )
        add_to_library(library, spec)
    return library


def add_to_library(library: Library, spec: LibrarySpec) -> Added:
    """Add guns, armor, shooters and homebrew. The library keeps its own name and settings."""
    with editing(library) as shelf:
        check_room(shelf, Gun.kind, len(spec.guns))
        check_room(shelf, WornArmor.kind, len(spec.armor))
        notices: list[str] = []
        new_names = _add_homebrew(shelf, spec, notices)
        _add_shooters(shelf, spec, notices)
        source = stock_catalogue().extended(spec.homebrew.parts)

        def localised(entry: S) -> S:
            """The entry, with its homebrew parts under the names that they have here."""
            renamed: dict[str, str] = {
                kind: new_names[kind, part.name]
                for kind, part_type in PART_TYPES.items()
                if (name := getattr(entry, kind, None))
                and (part := source.find(part_type, name))
                and (kind, part.name) in new_names
            }
            return entry.model_copy(update=renamed) if renamed else entry

        setup = shelf.setup
        guns = []
        for index, gun in enumerate(spec.guns):
            try:
                columns = setup.gun_columns(localised(gun))
            except InputError as error:
                raise InputError(error.under(f"guns[{index}]")) from None
            guns.append(Gun(library=library, hidden=gun.hidden, play=_data(gun.play), **columns))
        Gun.objects.bulk_create(guns)
        index_tags(guns)
        WornArmor.objects.bulk_create(
            WornArmor(
                library=library, play=_data(worn.play), **setup.armor_columns(localised(worn))
            )
            for worn in spec.armor
        )
        announce(library, guns)
    return Added(guns, notices)


def _data(spec: Spec | None) -> dict[str, Any] | None:
    return spec.as_data() if spec else None


def _add_homebrew(
    shelf: Shelf, spec: LibrarySpec, notices: list[str]
) -> dict[tuple[str, str], str]:
    """Returns the name that each part has in the library."""
    names: dict[tuple[str, str], str] = {}
    added: dict[tuple[str, str], Part] = {}
    catalogue = shelf.workshop.catalogue
    for part in spec.homebrew.parts:

        def is_taken(name: str, part: Part = part) -> bool:
            known = catalogue.find(type(part), name)
            if known is None:
                return (part.kind, part.fold_name(name)) in added
            return known != part.model_copy(update={"name": known.name})

        name = names[part.kind, part.name] = free_name(part.name, is_taken)
        if name != part.name:
            notices.append(
                f"The {part.kind} {quoted(part.name)} differs from the one here, "
                f"so it is called {quoted(name)}."
            )
        if not catalogue.find(type(part), name):
            added[part.kind, part.fold_name(name)] = part.model_copy(update={"name": name})
    for kind, model in PART_MODELS.items():
        rows = [
            model(library=shelf.library, **entry_columns(part))
            for part in added.values()
            if part.kind == kind
        ]
        check_room(shelf, kind, len(rows))
        model.objects.bulk_create(rows)
    if added:
        restamp(shelf.library)
    return names


def _add_shooters(shelf: Shelf, spec: LibrarySpec, notices: list[str]) -> None:
    known = shelf.workshop.shooters
    rows = []
    for shooter in spec.shooters:
        namesake = known.get(shooter.name.casefold())
        if namesake is None:
            rows.append(
                Shooter(library=shelf.library, play=_data(shooter.play), **entry_columns(shooter))
            )
        elif entry_columns(namesake)["data"] != entry_columns(shooter)["data"]:
            notices.append(f"{quoted(namesake.name)} was already here, and keeps their stats.")
    if rows:
        check_room(shelf, Shooter.kind, len(rows))
        Shooter.objects.bulk_create(rows)
        restamp(shelf.library)
