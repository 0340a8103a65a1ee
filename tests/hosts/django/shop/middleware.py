import time

from django.conf import settings
from django.contrib.auth.models import User


def slow_down(get_response):
    def middleware(request):
        # Each page loads this script, so it would wait twice.
        if not request.path.endswith("/jsi18n/"):
            time.sleep(settings.DELAY_SECONDS)
        return get_response(request)

    return middleware


def sign_in(get_response):
    """Every visitor is the one administrator, so no test has to log in."""

    def middleware(request):
        request.user = User.objects.get()
        return get_response(request)

    return middleware
