import re

from benchmarks.harness import ROOT


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, Python mismatches `(?:ab)*+`. Write `(?>(?:ab)*)`."""
    packages = [ROOT / name for name in ("quizbank", "grading", "mlcore")]
    files = [file for package in packages for file in package.rglob("*.py")]
    assert files
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    assert [file for file in files if possessive.search(file.read_text("utf-8"))] == []
