from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def race(action, arguments):
    """Call `action` on each argument at once, and give what each call returned or raised."""
    start = Barrier(len(arguments))

    def run(argument):
        start.wait()
        try:
            return action(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        calls = [pool.submit(run, argument) for argument in arguments]
    return [call.exception() or call.result() for call in calls]
