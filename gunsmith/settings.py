"""Django's settings, from the environment."""

import os
from pathlib import Path

import dj_database_url
from platformdirs import user_data_dir

from gunsmith import bundle
from gunsmith.rules import limits

DATA_DIR = Path(os.environ.get("GUNSMITH_DATA_DIR") or user_data_dir("gunsmith", appauthor=False))
PUBLIC_URL = os.environ.get("GUNSMITH_PUBLIC_URL", "").rstrip("/")

DEBUG = False
SECRET_KEY = "replaced when the server starts"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "gunsmith.armory",
    "gunsmith.web",
    "gunsmith.cli",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "gunsmith.web.middleware.HtmxRedirects",
    "gunsmith.web.middleware.BadInput",
]
ROOT_URLCONF = "gunsmith.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [bundle.TEMPLATES],
        "OPTIONS": {"environment": "gunsmith.web.templating.environment"},
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "gunsmith.web.errors.csrf_failure"

DATABASES = {"default": dj_database_url.config(default=f"sqlite:///{DATA_DIR}/gunsmith.sqlite3")}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [bundle.STATIC]
WHITENOISE_USE_FINDERS = True
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES

USE_I18N = False
TIME_ZONE = "UTC"
