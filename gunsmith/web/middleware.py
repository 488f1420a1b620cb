"""What every view would otherwise do for itself."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from gunsmith.armory.models import Library
from gunsmith.rules.problems import InputError
from gunsmith.web.errors import not_found, refusal


class HtmxRedirects(MiddlewareMixin):
    """Has the browser follow a redirect itself, so that one view serves htmx and plain forms."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_vary_headers(response, ["HX-Request"])
        if "HX-Request" in request.headers and response.status_code in (302, 303):
            response.status_code = 200
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        return response


class BadInput(MiddlewareMixin):
    """Answers an InputError that no form has caught, and a library deleted mid-request."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, InputError):
            return refusal(request, 400, "That did not work", error.problems)
        if isinstance(error, Library.DoesNotExist):
            return not_found(request, error)
        return None
