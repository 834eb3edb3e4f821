"""Reading typed answers and comparing them with keys. No Django, and only the standard library."""

from grading.decimals import exact, simple_fraction, write_decimal
from grading.diagnosis import DIAGNOSES, Diagnosis, diagnose
from grading.formulas import Formula, formulas_agree, read_formula
from grading.limits import Unreadable
from grading.numbers import NumberForm, Reading, read_number
from grading.precision import Precision, within
from grading.vectors import VectorReading, read_vector, vectors_agree
from grading.verdicts import Verdict, grade_formula, grade_number

__all__ = [
    "DIAGNOSES",
    "Diagnosis",
    "Formula",
    "NumberForm",
    "Precision",
    "Reading",
    "Unreadable",
    "VectorReading",
    "Verdict",
    "diagnose",
    "exact",
    "formulas_agree",
    "grade_formula",
    "grade_number",
    "read_formula",
    "read_number",
    "read_vector",
    "simple_fraction",
    "vectors_agree",
    "within",
    "write_decimal",
]
