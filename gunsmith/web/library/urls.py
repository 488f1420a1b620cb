from django.http import HttpResponse
from django.urls import path

from gunsmith.web.routes import in_gun_link, in_library


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse("Soon")


urlpatterns = [
    *[path(f"{n}/", unbuilt, name=n) for n in ("catalogue", "libraries")],
    in_library("", unbuilt, "library"),
    in_library("guns/<id:gun_id>/", unbuilt, "gun"),
    in_gun_link("", unbuilt, "gun-link"),
    *[in_library(f"{n}/", unbuilt, n) for n in ("party", "homebrew", "share", "settings")],
]
