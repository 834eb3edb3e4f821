import os

from django.core.signals import request_finished
from django.core.wsgi import get_wsgi_application

from quizbank.site import chores

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
application = get_wsgi_application()
request_finished.connect(chores.run_due)
