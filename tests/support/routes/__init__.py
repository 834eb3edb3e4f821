"""Every URL of the full site, with who may reach it and a form that it accepts.

The people are as the manuals describe them. `student` owns the work, `instructor` teaches the
course and owns the templates, `demoted` taught it too but is now a student, and `colleague` and
`administrator` have no part in it.

Each module here but `route` lists one area's URLs, in a function `routes(site)`.
"""

from importlib import import_module
from pkgutil import iter_modules


def routes_of(site):
    areas = [each.name for each in iter_modules(__path__) if each.name != "route"]
    return [route for area in areas for route in import_module(f".{area}", __name__).routes(site)]
