"""What each server process runs."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application

from quizbank.site.lanes import Lanes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
application = Lanes(get_wsgi_application())

# A save gives up the interpreter at each query, and would wait 5 ms each time to get it back.
sys.setswitchinterval(0.001)
# One paper makes thousands of objects, and nearly all go without the collector's help.
gc.set_threshold(20_000)
