"""SQL made from the models, for the few places where the ORM takes too long to build it.

`rows` is for one row by its key, `queries` for an ORM query that is compiled once, and `bulk` for
many rows. None of them sends signals. All that they know of Django's insides is in `tables` and
`queries`, and their tests compare each with the ORM.
"""
