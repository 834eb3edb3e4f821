from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2idHasher(Argon2PasswordHasher):
    """Lighter than Django's 100 MiB and eight lanes, so that a class can sign in together."""

    memory_cost = 19 * 1024  # KiB
    time_cost = 2
    parallelism = 1
