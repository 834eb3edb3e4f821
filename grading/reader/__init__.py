"""The one reader behind numbers, vectors and formulas. It never sees a key.

text -> normalise -> sides (labels, chains) -> tokens -> parser -> tree -> evaluate, typeset
"""
