from django.urls import path

from gunsmith.web.hosting import views

urlpatterns = [path("health/", views.health, name="health")]
