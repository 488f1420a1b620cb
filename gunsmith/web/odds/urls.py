from django.urls import path

from gunsmith.web.odds import views
from gunsmith.web.routes import in_library

urlpatterns = [
    in_library("guns/<id:gun_id>/odds/", views.gun_odds, "gun-odds"),
    in_library("compare/", views.compare, "compare"),
    path("build/odds/", views.build_odds, name="build-odds"),
    path("build/change/", views.build_change, name="build-change"),
]
