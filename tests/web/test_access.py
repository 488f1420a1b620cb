"""Walks the URL table, so that a new route is checked without anyone remembering to."""

import re

import pytest
from django.apps import apps
from django.test import Client
from django.urls import get_resolver

from gunsmith.armory.bin import put_in_bin
from gunsmith.armory.bulk import change_guns
from gunsmith.web.access import as_viewer
from tests.samples import BERETTA, M4, SCRAP_ROUND, VERA

# A cache and job progress are not users' data.
USERS_DATA = ["Library", "Gun", "Shooter", "WornArmor", "Cartridge", "Revision", "Tag"]
UNSEEN = ["Excalibur", "mimic", "treasure-tag"]


def routes(resolver=None):
    for pattern in (resolver or get_resolver()).url_patterns:
        yield from routes(pattern) if hasattr(pattern, "url_patterns") else [str(pattern.pattern)]


def under(prefix):
    return [route for route in routes() if route.startswith(f"{prefix}/<secret:")]


def stocked(make_library):
    access = make_library(
        homebrew={"cartridges": [SCRAP_ROUND]},
        shooters=[VERA],
        armor=[{"name": "Vest", "armor": "Flak jacket", "shooter": "Vera"}],
        guns=[
            M4 | {"shooter": "Vera", "private_notes": "It is a mimic"},
            M4 | {"name": "Excalibur", "shooter": "Vera", "hidden": True, "tags": ["treasure-tag"]},
            BERETTA,
        ],
    )
    change_guns(access.library, [access.guns()[0].pk], lambda gun: {"notes": "Revised"})
    put_in_bin(access.library, "gun", [access.guns()[2].pk])
    return access


def ids_in(access, gun_index=0):
    gun = access.guns()[gun_index]
    return {
        "gun_id": gun.pk,
        "entry_id": gun.pk,
        "shooter_id": access.shooters()[0].pk,
        "armor_id": access.worn_armor()[0].pk,
    }


def address(route, secret, ids):
    kind = "cartridge" if "homebrew" in route else "gun"
    values = ids | {"secret": secret, "kind": kind}
    return "/" + re.sub(r"<\w+:(\w+)>", lambda match: str(values.get(match[1], 1)), route)


def plausible_forms(access):
    gun, shooter = access.guns()[0], access.shooters()[0]
    common = {"gun": gun.pk, "name": "Changed", "hidden": "true", "link": "view", "tag": "x"}
    common |= {"ruleset": "gurps", "confirm": access.library.name, "to": f"shooter:{shooter.pk}"}
    common |= {"revision": access.library.revisions.get().pk, "private_notes": "Changed"}
    return [common | {"do": action} for action in ("delete", "hide", "tag", "move")]


def stored(library):
    return {
        name: list(model.objects.filter(**{path: library.pk}).order_by("pk").values())
        for name in USERS_DATA
        for model in [apps.get_model("armory", name)]
        for path in [{"Library": "pk", "Tag": "gun__library"}.get(name, "library")]
    }


def body_of(response):
    content = b"".join(response) if response.streaming else response.content
    return content.decode(errors="replace") + str(response.headers) + str(response.cookies)


@pytest.mark.parametrize("route", under("l"))
def test_a_view_link_changes_nothing(make_library, route):
    access = stocked(make_library)
    before = stored(access.library)

    for form in plausible_forms(access):
        path = address(route, access.library.view_secret, ids_in(access))
        assert Client().post(path, form).status_code < 500

    assert stored(access.library) == before


@pytest.mark.parametrize("route", under("l"))
def test_an_edit_link_cannot_reach_another_librarys_rows(make_library, route):
    mine, theirs = stocked(make_library), stocked(make_library)
    before = stored(theirs.library)
    path = address(route, mine.secret, ids_in(theirs))

    statuses = {Client().get(path).status_code}
    statuses |= {Client().post(path, form).status_code for form in plausible_forms(theirs)}

    assert stored(theirs.library) == before
    if re.search(r"<id:(gun|entry|shooter|armor)_id>", route):
        assert statuses <= {404, 405}


@pytest.mark.parametrize("route", under("l"))
def test_get_never_writes(make_library, route):
    access = stocked(make_library)
    before = stored(access.library)

    response = Client().get(
        address(route, access.secret, ids_in(access)), plausible_forms(access)[0]
    )

    assert response.status_code != 500
    assert stored(access.library) == before


@pytest.mark.parametrize("route", under("l") + under("g") + under("p"))
def test_a_lesser_link_shows_no_secret_hidden_gun_or_private_note(make_library, route):
    access = stocked(make_library)
    hidden = access.guns()[1]
    secrets = {
        "l": as_viewer(access.library).secret,
        "g": access.guns()[0].secret,
        "p": access.shooters()[0].secret,
    }
    forbidden = {access.secret, hidden.secret, secrets["p"], *UNSEEN}
    forbidden |= set() if route.startswith("l/") else {secrets["l"]}
    forbidden -= {secrets[route[0]]}

    for gun_index, query in [(0, {}), (1, {}), (0, {"gun": [hidden.pk, hidden.pk - 1]})]:
        path = address(route, secrets[route[0]], ids_in(access, gun_index))
        response = Client().get(path, query, headers={"Accept": "text/html"}, follow=True)
        assert [text for text in forbidden if text in body_of(response)] == []
        assert "noindex" in response.headers.get("X-Robots-Tag", "")
