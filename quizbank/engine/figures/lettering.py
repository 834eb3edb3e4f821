"""How numbers and names are written in a figure, and how much room they take."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

FONT_SIZE = 13
SMALL = 12
LINE_HEIGHT = 16
NO_BREAK = "\N{NO-BREAK SPACE}"

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# The reader's font is unknown, so these are upper bounds in ems, set by the widest common
# sans-serif (DejaVu Sans). Any other character counts as a full square.
_EMS = {
    character: ems
    for characters, ems in [
        (NO_BREAK + " .,:;'|ijlIJ", 0.34),
        ("()[]/!-frt₀₁₂₃₄₅₆₇₈₉²", 0.42),
        ("?cksxyzvLF", 0.6),
        ("0123456789abdeghnopquEPSTYαβγδεζηθλμρσ", 0.64),
        ("ABCDGHKNOQRUVXZ&", 0.79),
        ("−+=<>≤≥×#w", 0.84),
    ]
    for character in characters
}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = FONT_SIZE) -> float:
    return size * sum(_EMS.get(character, 1.02) for character in text)


@lru_cache(maxsize=4096)
def write_number(value: float) -> str:
    """Four decimals at most (four figures below 1), with a true minus sign."""
    value = round(value, 10) + 0.0  # drops float noise, and the sign of zero
    digits = f"{value:.4g}" if abs(value) < 1 else f"{value:.4f}".rstrip("0").rstrip(".")
    return digits.replace("-", "−")


def write_point(point: Sequence[float]) -> str:
    return f"({write_number(point[0])}, {write_number(point[1])})"


def write_points(points: Iterable[Sequence[float]]) -> str:
    return ", ".join(map(write_point, points))


def subscripted(letter: str, index: int) -> str:
    return letter + str(index).translate(_SUBSCRIPTS)


@lru_cache(maxsize=1024)
def wrap(text: str, width: float, size: float = FONT_SIZE) -> tuple[str, ...]:
    """Break at spaces into lines that fit `width`. A longer word keeps a line to itself."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


def widest(lines: Iterable[str], size: float = FONT_SIZE) -> float:
    return max((text_width(line, size) for line in lines), default=0)
