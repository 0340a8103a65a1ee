import os
from pathlib import Path

FOLDER = Path(os.environ["DATA_FOLDER"])
DELAY_SECONDS = int(os.environ["DELAY_MS"]) / 1000
LANGUAGE_CODE = os.environ["SITE_LANGUAGE"]

SECRET_KEY = "for tests only"
DEBUG = True
ALLOWED_HOSTS = ["127.0.0.1"]
# The browser talks to a proxy, whose origin the CSRF check must see.
USE_X_FORWARDED_HOST = True
# With this, German reads "2.375" as 2375.
USE_THOUSAND_SEPARATOR = True
TIME_ZONE = "UTC"

ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
MEDIA_ROOT = FOLDER / "media"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": FOLDER / "shop.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "shop",
]

MIDDLEWARE = [
    "shop.middleware.slow_down",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "shop.middleware.sign_in",
    "django.contrib.messages.middleware.MessageMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
