from django.http import HttpResponse

from gunsmith.web.routes import in_gun_link, in_library, in_play_link


def unbuilt(*args: object, **kwargs: object) -> HttpResponse:
    return HttpResponse(status=204)


urlpatterns = [
    in_library("play/", unbuilt, "play"),
    in_library("shooters/<id:shooter_id>/play/", unbuilt, "shooter-play"),
    in_gun_link("play/", unbuilt, "gun-link-play"),
    in_play_link("", unbuilt, "play-link"),
]
