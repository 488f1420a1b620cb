from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from gunsmith.armory.models import Library


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """If the database does not answer, `Gate` turns the failure into a 503."""
    Library.objects.exists()
    return JsonResponse({"status": "ok"})
