from django.http import HttpResponse
from django.urls import path

from gunsmith.web.routes import in_library


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse(status=204)


urlpatterns = [
    in_library("guns/<id:gun_id>/odds/", unbuilt, "gun-odds"),
    in_library("compare/", unbuilt, "compare"),
    path("build/odds/", unbuilt, name="build-odds"),
    path("build/change/", unbuilt, name="build-change"),
]
