"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "FAULT"]
    what: str
    remedy: str = ""


def fault(what: str, remedy: str) -> Finding:
    return Finding("FAULT", what, remedy)
