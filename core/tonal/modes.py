"""The seven modes of the major scale, and the contract that spells them."""

from core.pitch.note import LETTERS, Note
from core.tonal.key import Mode
from core.tonal.scale import Scale, ScaleType

MAJOR = ScaleType("major", Mode.MAJOR.intervals, aliases=("ionian",))
MINOR = MAJOR.mode(6, "minor", "natural minor", "aeolian")
MODES = {
    name: MAJOR.mode(degree, name) if degree > 1 else ScaleType(name, MAJOR.intervals, aliases=("major",))
    for degree, name in enumerate(("ionian", "dorian", "phrygian", "lydian", "mixolydian", "aeolian", "locrian"), 1)
}
_NAMES = {(letter, alter): str(Note(letter, alter)) for letter in LETTERS for alter in range(-2, 3)}
_TONICS = {name: Note(*spelling) for spelling, name in _NAMES.items()}


def spell_mode(tonic: object, mode: object) -> list[str] | None:
    """The seven note names of a mode; None for bad input, or if a degree needs a triple sharp or flat.

    >>> spell_mode("C#", "locrian")
    ['C#', 'D', 'E', 'F#', 'G', 'A', 'B']
    """
    if not (isinstance(tonic, str) and isinstance(mode, str)):
        return None
    try:
        return [_NAMES[note.letter, note.alter] for note in Scale(_TONICS[tonic], MODES[mode]).notes]
    except (KeyError, TypeError):  # TypeError: a subclass of str need not be hashable
        return None
