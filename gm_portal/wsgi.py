"""The WSGI application, for a server of the operator's choice. It starts no worker."""

import os

from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

from gm_portal.site.bodies import whole_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gm_portal.settings")

application = whole_bodies(get_wsgi_application())
call_command("key", verbosity=0)
# The server may fork, and its processes must not share a connection.
connections.close_all()
