import pytest
from django.urls import reverse
from playwright.sync_api import expect

from gunsmith.armory.models import LogEntry

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


def shows(page, readout):
    expect(page.locator("#readout")).to_have_text(readout)


def test_three_rounds_from_a_phone_while_the_game_master_watches(phone, page, table):
    page.goto(table.url("play"))
    phone.goto(table.play_link)

    phone.locator("#fire-double-tap").tap()
    shows(phone, "14/15")
    expect(phone.locator("#result .die").first).to_be_in_viewport()
    expect(page.locator("#board")).to_contain_text("Beretta · Double-tap")

    phone.locator("#reload").tap()
    shows(phone, "16/15")
    phone.get_by_label("Damage to Vest").fill("6")
    phone.get_by_label("Damage to Vest").press("Enter")
    expect(phone.locator(".armor")).to_contain_text("9/15 HP")

    phone.get_by_role("button", name="M4 Carbine").tap()
    phone.get_by_role("button", name="Braced").tap()
    expect(phone.locator("#fire-full-auto .to-hit")).to_have_text("+3")
    phone.get_by_role("textbox", name="Distance").fill("100")
    expect(phone.locator("#fire-full-auto .to-hit")).to_have_text("+1")
    phone.locator("#fire-full-auto").tap()
    expect(phone.locator("#result")).to_contain_text("1d20+1")
    phone.reload()
    shows(phone, "26/30")
    phone.locator("#undo").tap()
    shows(phone, "31/30")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_label("Gun, with its magazines").select_option(label="Pump")
    page.locator("#hand-gun-to").select_option(label="Vera")
    page.get_by_role("button", name="Hand over the gun").click()
    expect(phone.locator(".rack")).to_contain_text("Pump", timeout=10_000)


def open_the_carbine(phone, table):
    phone.goto(table.play_link)
    phone.get_by_role("button", name="M4 Carbine").tap()
    expect(phone.locator("#gun-name")).to_have_text("M4 Carbine")


def test_a_distance_typed_the_moment_an_answer_arrives_counts(phone, table):
    open_the_carbine(phone, table)
    phone.evaluate(
        """(id) => document.addEventListener("htmx:afterSwap", () => setTimeout(() => {
            const distance = document.getElementById(id);
            distance.value = "100";
            distance.dispatchEvent(new Event("input", {bubbles: true}));
        }), {once: true})""",
        phone.get_by_role("textbox", name="Distance").get_attribute("id"),
    )
    phone.get_by_role("button", name="Braced").tap()
    expect(phone.locator("#fire-full-auto .to-hit")).to_have_text("+1")


def test_what_is_typed_while_an_answer_is_on_its_way_is_kept(phone, table):
    open_the_carbine(phone, table)
    held = []
    phone.route("**/?gun=*", lambda route: held.append(route), times=1)
    braced = phone.get_by_role("button", name="Braced")
    braced.tap()
    phone.get_by_label("Damage to Vest").fill("6")
    distance = phone.get_by_role("textbox", name="Distance")
    distance.fill("10")
    held[0].continue_()
    expect(braced).to_have_attribute("aria-pressed", "true")
    phone.keyboard.type("0")

    expect(distance).to_have_value("100")
    expect(phone.get_by_label("Damage to Vest")).to_have_value("6")
    expect(phone.locator("#fire-full-auto .to-hit")).to_have_text("+1")


def test_a_refusal_far_down_the_page_is_still_seen(phone, table):
    phone.set_viewport_size({"width": 360, "height": 500})
    phone.goto(table.play_link)
    phone.get_by_text("Edit the counts").tap()
    phone.locator("#count-loaded").fill("40")
    phone.get_by_role("button", name="Save the counts").tap()
    expect(phone.locator("#toast")).to_have_text("It holds at most 16 rounds.")
    expect(phone.locator("#count-loaded")).to_have_value("40")


def test_a_double_tap_fires_once_and_two_shots_fire_twice(phone, table):
    phone.goto(table.play_link)
    # The second tap comes the moment that the first has been answered.
    phone.evaluate(
        """() => document.addEventListener("htmx:afterSwap", () => {
            const box = document.getElementById("spend-single").getBoundingClientRect();
            document.elementFromPoint(box.x + 5, box.y + 5).click();
        }, {once: true})"""
    )
    phone.locator("#spend-single").dblclick()
    phone.wait_for_timeout(600)
    shows(phone, "15/15")
    for left in ("14/15", "13/15"):
        phone.locator("#spend-single").tap()
        shows(phone, left)


def test_tapping_again_after_a_lost_answer_does_not_fire_again(phone, table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.goto(table.play_link)
    phone.route("**/*seen=*", lambda route: route.abort())
    phone.route(f"**/?gun={table.beretta.pk}", lose_the_answer, times=1)
    phone.locator("#spend-single").tap()
    expect(phone.locator("#toast")).to_contain_text("cannot be reached")
    phone.locator("#spend-single").tap()
    shows(phone, "15/15")


def test_a_cards_code_keeps_its_counts_in_that_browser_alone(phone, page, table):
    address = reverse("gun-link-play", args=[table.beretta.secret])
    phone.goto(address)
    phone.locator("#spend-double-tap").tap()
    shows(phone, "14/15")
    phone.reload()
    shows(phone, "14/15")
    page.goto(address)
    shows(page, "16/15")
    assert not LogEntry.objects.exists()

    phone.get_by_text("Kept in this browser").tap()
    phone.get_by_role("button", name="Start over").tap()
    shows(phone, "16/15")
    phone.reload()
    phone.locator("#spend-single").tap()
    shows(phone, "15/15")
