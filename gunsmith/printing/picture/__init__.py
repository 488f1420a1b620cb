"""Side views of guns and armor, as inline SVG."""

from gunsmith.rules.build import Build
from gunsmith.rules.parts import Armor

INK = "#23201c"


def gun_picture(build: Build, ink: str = INK, accent: str | None = None) -> str:
    """The gun with its metal in `ink` and its furniture in `accent`."""
    return _svg("M330 70H880V100H620V130H540L550 240H490L470 130H430L400 210H350Z", ink)


def armor_picture(armor: Armor, ink: str = INK, accent: str | None = None) -> str:
    return _svg("M430 20H470Q500 70 530 20H570L610 130V280H390V130Z", ink)


def _svg(outline: str, ink: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 300" aria-hidden="true">'
        f'<path fill="{ink}" d="{outline}"/></svg>'
    )
