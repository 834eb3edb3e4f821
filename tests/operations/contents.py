"""Reading all of a site through the models, here or in another process."""

import hashlib
import json
from datetime import datetime

from django.apps import apps

from quizbank.operations.models import KeyFingerprint


def every_model():
    """But for the key's fingerprint, which only a site on PostgreSQL has."""
    everything = apps.get_models(include_auto_created=True)
    return [model for model in everything if model is not KeyFingerprint]


def contents():
    """For each model, how many rows it has and a digest of their values and types."""
    found = {}
    for model in every_model():
        rows = model._base_manager.values_list()
        texts = sorted(json.dumps(row, sort_keys=True, default=_exactly) for row in rows)
        found[model._meta.label] = [len(texts), hashlib.md5("".join(texts).encode()).hexdigest()]
    return found


def _exactly(value):
    return value.isoformat() if isinstance(value, datetime) else repr(value)


def contents_seen_by(quizbank, **environment):
    script = f"import json, {__name__} as site; print(json.dumps(site.contents()))"
    return json.loads(quizbank("shell", "--no-imports", "--command", script, **environment))
