"""LTI 1.3: people arrive from an LMS already known, and their marks go back to it.

`tokens`, `services` and `registering` load the HTTP and JOSE libraries. Import them where they are
used, so that a site with no LMS never pays for those.
"""
