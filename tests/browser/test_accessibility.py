"""Every page, in both themes: no serious axe-core fault, console error or sideways scroll."""

from pathlib import Path

import pytest

from tests.routes import editors_address, routes, stocked

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => `${id}: ${nodes[0].html}`)"""


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed")
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_is_accessible(new_page, make_library, theme, width):
    access = stocked(make_library)
    page = new_page(color_scheme=theme, viewport={"width": width, "height": 800})
    faults = []
    page.on("console", lambda said: said.type == "error" and faults.append((page.url, said.text)))
    paths = [editors_address(route, access) for route in routes() if route.endswith("/")]
    two_guns = [gun.pk for gun in access.guns()]
    paths += ["/", access.url("compare", gun=two_guns), access.url(view="table", new=1)]

    pages = [path for path in paths if "<main" in page.request.get(path).text()]
    for path in pages:
        page.goto(path)
        page.evaluate(AXE.read_text())
        faults += [(path, fault) for fault in page.evaluate(SERIOUS_FAULTS)]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((path, "scrolls sideways"))

    assert len(pages) > 25
    assert faults == [], "\n".join(map(str, faults))
