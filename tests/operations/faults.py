"""Ways for storage to fail, each for the length of a `with`."""

import logging
import resource
from contextlib import closing, contextmanager

from django.db import connection, connections

OUT_OF_ROOM = """
CREATE FUNCTION out_of_room() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE disk_full; END';
CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT OR UPDATE ON {table}
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION out_of_room()
"""


@contextmanager
def full_disk(after=0):
    """The system refuses this process's writes to any file past this many bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    logging.disable()  # pytest keeps what is logged in a file
    resource.setrlimit(resource.RLIMIT_FSIZE, (after, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        logging.disable(logging.NOTSET)


@contextmanager
def full_database(table):
    """Every statement seems to work, and the commit fails."""
    if connection.vendor == "sqlite":
        with full_disk():
            yield
        return
    _run(OUT_OF_ROOM.format(table=table))
    try:
        yield
    finally:
        _run("DROP FUNCTION out_of_room CASCADE")


@contextmanager
def locked_database(table):
    sqlite = connection.vendor == "sqlite"
    with closing(connections.create_connection("default")) as other, other.cursor() as holder:
        holder.execute("BEGIN IMMEDIATE" if sqlite else f"BEGIN; LOCK {table} IN EXCLUSIVE MODE")
        _run("PRAGMA busy_timeout = 20" if sqlite else "SET lock_timeout = 20")
        try:
            yield
        finally:
            holder.execute("ROLLBACK")
            _run("PRAGMA busy_timeout = 20000" if sqlite else "RESET lock_timeout")


def _run(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
