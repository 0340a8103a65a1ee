"""Fills a new database, serves the admin on a free loopback port, and prints that port."""

import os

from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
application = StaticFilesHandler(get_wsgi_application())
call_command("migrate", run_syncdb=True, verbosity=0)

# Models can be imported only once Django is set up.
from shop.seed import seed

seed()
run("127.0.0.1", 0, application, threading=True, on_bind=lambda port: print(port, flush=True))
