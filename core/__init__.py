"""Pure music theory: synchronous, deterministic, with no I/O.

The three names exported here are the public Python interface. The modules beneath may change in any release.
"""

from core.posttonal.normal_form import normal_form
from core.tonal.modes import spell_mode
from core.tonal.triad_numeral import roman_numeral

__all__ = ["normal_form", "roman_numeral", "spell_mode"]
