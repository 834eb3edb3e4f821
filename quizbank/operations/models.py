from django.db import models


class KeyFingerprint(models.Model):
    """One row, by which a server can tell that it has the same secret key as the others."""

    digest = models.CharField(max_length=64)
