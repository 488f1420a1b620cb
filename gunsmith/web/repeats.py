"""Telling a repeated request from a new one, and a changed page from the same one."""

import secrets
from hashlib import blake2b

from django.http import HttpRequest


def new_token() -> str:
    """Each drawing of a form gets its own."""
    return secrets.token_hex(12)


def digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=16).hexdigest()


def request_key(request: HttpRequest, *fields: str) -> str:
    """The same for the same button on the same drawing of a form, however often it is sent."""
    token = request.POST.get("token") or new_token()
    return digest(token, request.get_full_path(), [request.POST.get(name) for name in fields])
