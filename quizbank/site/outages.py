from django.db import InterfaceError, OperationalError


def database_outage(error: BaseException | None) -> BaseException | None:
    """The error, or the one that led to it, which says the database is full, locked or away."""
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__context__
    return error
