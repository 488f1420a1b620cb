"""A library's name, ruleset and house rules, and the guns that its ruleset does not cover."""

from functools import lru_cache

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from gunsmith.armory.bulk import change_guns
from gunsmith.armory.changes import editing, save_settings
from gunsmith.rules.problems import InputError
from gunsmith.rules.registry import RulesetKey, rulesets
from gunsmith.rules.schema import Name, Spec
from gunsmith.web.access import Access, editor
from gunsmith.web.forms import REFUSED, SpecForm, form_page, posted, select_field
from gunsmith.web.query import asked_ruleset
from gunsmith.web.way_on import way_on

_GUNS_A_PAGE = 20


class Basics(Spec):
    name: Name
    ruleset: RulesetKey


@form_page
@editor
def settings_page(request: HttpRequest, access: Access) -> HttpResponse:
    library, workshop, data = access.library, access.workshop, posted(request)
    choices = [(key, f"{each.name} ({each.game})") for key, each in rulesets().items()]
    basics = SpecForm(
        Basics,
        data,
        current=Basics(name=library.name, ruleset=workshop.default_ruleset),
        widgets={"ruleset": select_field("Ruleset", choices)},
    )
    switches = {
        key: SpecForm(each.house_rules, data, current=workshop.house_rules[key], prefix=key)
        for key, each in rulesets().items()
    }
    with_own_ruleset = access.guns().filter(data__has_key="ruleset")
    if all([basics.is_valid(), *(form.is_valid() for form in switches.values())]):
        with editing(library):
            house_rules = {key: form.value for key, form in switches.items()}
            save_settings(library, basics.value.name, basics.value.ruleset, house_rules)
            if request.POST.get("move_all"):
                ids = list(with_own_ruleset.values_list("id", flat=True))
                change_guns(library, ids, lambda gun: {"ruleset": None})
        messages.success(request, "Saved the settings.")
        moved = basics.value.ruleset != workshop.default_ruleset or "move_all" in request.POST
        return redirect(access.url("uncovered" if moved and _uncovered(access) else "library"))
    context = {
        "access": access,
        "basics": basics,
        "switches": switches,
        "own_ruleset_count": with_own_ruleset.count(),
    }
    return render(request, "library/settings.html", context, status=REFUSED if data else 200)


def _uncovered(access: Access) -> list[int]:
    """The ids of the guns with no card. Only guns that have changed are worked out again."""
    stamps = dict(access.guns().values_list("id", "stamp"))
    covered = _coverage(access.library.stamp)
    if unknown := [pk for pk, stamp in stamps.items() if stamp not in covered]:
        for gun in access.guns().filter(pk__in=unknown):
            covered[gun.stamp] = access.card(gun).covered
    return [pk for pk, stamp in stamps.items() if not covered.get(stamp, True)]


@lru_cache(maxsize=32)
def _coverage(library_stamp: str) -> dict[str, bool]:
    return {}


@require_safe
@editor
def uncovered_page(request: HttpRequest, access: Access) -> HttpResponse:
    page = Paginator(_uncovered(access), _GUNS_A_PAGE).get_page(request.GET.get("page"))
    cards = [(gun, access.card(gun)) for gun in access.guns().filter(pk__in=list(page))]
    entries = [(gun, card, way_on(card, access.workshop, access)) for gun, card in cards]
    context = {"access": access, "page": page, "entries": entries}
    return render(request, "library/uncovered.html", context)


@require_POST
@editor
def keep_under_ruleset(request: HttpRequest, access: Access, gun_id: int) -> HttpResponse:
    gun, key = access.gun(gun_id), asked_ruleset(request.POST)
    if not key:
        raise InputError.at("ruleset", "Choose a ruleset.")
    change_guns(access.library, [gun.pk], lambda gun: {"ruleset": key})
    messages.success(request, f"{gun.name} now keeps to {rulesets()[key].name}.")
    return redirect(access.url("uncovered"))
