"""How sets are written: `[11, 0, 4]` in normal form, `(015)` in prime form, `<100110>` as a vector."""

from core.posttonal.normal_form import Pcs

DIGITS = "0123456789te"


def bracketed(pcs: Pcs) -> str:
    return str(list(pcs))


def spaced(pcs: Pcs) -> str:
    return " ".join(map(str, pcs))


def compact(pcs: Pcs) -> str:
    return "".join([DIGITS[pc] for pc in pcs])


def prime_text(prime: Pcs) -> str:
    return f"({compact(prime)})"


def vector_text(vector: tuple[int, ...]) -> str:
    return f"<{(', ' if max(vector) > 9 else '').join(map(str, vector))}>"
