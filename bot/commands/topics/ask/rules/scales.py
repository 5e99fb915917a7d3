"""Questions about scales: their notes and degrees, and which to play."""

from bot.commands.command import Redirect
from bot.commands.topics.ask.question import Question, chords_of, member_and_whole, notes_of, symbols_of
from bot.commands.topics.ask.rule import Choice, Reading, fact, rule, saying
from core.parse.chat.qualities import scale_kind
from core.parse.chat.tags import Kind
from core.parse.chat.vocabulary import DEGREES
from core.pitch.interval import M7, m7
from core.pitch.note import Note
from core.text import ordinal
from core.tonal.chord import Chord
from core.tonal.key import Mode
from core.tonal.key_relations import scale_of
from core.tonal.numeral_degree import own_chord
from core.tonal.scale import Scale
from core.tonal.scale_spelling import spelled
from core.tonal.scale_types import SCALE_TYPES


@rule("name", allows="notes, note, scale, key, up, down, count, degrees, formula, intervals, how to play")
def notes_of_scale(question: Question) -> Reading:
    name = question.name
    scale, is_scale = name.scale, question.has("scale", "key", "degrees", "up", "down")
    if scale is None or (name.leans != "scale" and not (is_scale and question.has("scale", "notes"))):
        return None
    if question.named[0].link in ("over", "with") or (question.has("key") and not question.has("notes")):
        return None
    if question.has("scale") and (name.leans != "scale" or question.has("fit", "finger", "have")):
        return None  # `what scale fits C major` is about the chord
    line = question.line("/scale", scale, "descending" if question.direction == "down" else "")
    if question.has("formula", "intervals"):
        return Redirect(line, fact("Steps", "Steps of {}: {}", scale)) if name.said or not name.chord else None
    if question.has("count"):
        notes = spelled(scale)
        return (
            Redirect(line, saying("{} has {} notes: {}", scale, len(notes), notes)) if question.has("notes") else None
        )
    if name.chord is None or is_scale:
        return Redirect(line)
    if question.has("how to play"):
        return None
    if not question.has("notes"):
        return Choice((line, question.line("/chord", name.chord), question.line("/key", name.key)))
    return Redirect(line, saying("The {} scale is {}; the chord is {}", scale, spelled(scale), name.chord.notes))


@rule("quality", "notes|formula|intervals|spell|degrees|count", "scale, semitones")
def shape_of_scale(question: Question) -> Reading:
    """With no tonic, it is shown on C."""
    kind = scale_kind(question.all(Kind.QUALITY)[0].text)
    if kind is None or not (question.has("scale") or kind.uses_each_letter):
        return None
    line = question.line("/scale", Scale(Note("C"), kind))
    return Redirect(line, fact("Steps", "The {} scale has the degrees {} and the steps {}", kind, kind.degrees))


@rule("name", "notes")
def notes_of_a_letter(question: Question) -> Reading:
    """`what notes are in G`."""
    name = question.name
    if name.note is None or question.named[0].link not in ("in", "of"):
        return None
    return Choice((question.line("/scale", name.scale), question.line("/chord", name.chord)))


@rule("name", "parent", "scale, key, major, relative major")
def parent_of_mode(question: Question) -> Reading:
    scale = question.name.scale
    if scale is None or scale.parent is None:
        return None
    return Redirect(question.line("/scale", scale), saying("{} is a mode of {}", scale, scale.parent))


@rule("name ordinal", "parent|scale", "notes")
def numbered_mode(question: Question) -> Reading:
    """`the 4th mode of A melodic minor`."""
    scale, number = question.name.scale, question.all(Kind.ORDINAL)[0].number
    if scale is None or not _says_mode(question) or question.named[0].link not in ("of", ""):
        return None
    kind = next((kind for kind in SCALE_TYPES if kind.parent == scale.type and kind.degree == number), None)
    if kind is None:
        return None
    mode = Scale(scale.notes[number - 1], kind)
    return Redirect(question.line("/scale", mode), saying("The {} mode of {} is {}", ordinal(number), scale, mode))


@rule("name ordinal? number?", allows="note, degree, scale, key")
def numbered_degree(question: Question) -> Reading:
    """`the 6th note of A major`, `degree 3 in F`."""
    places = question.all(Kind.ORDINAL) + question.all(Kind.NUMBER)
    name = question.name
    if len(places) != 1 or name.scale is None or question.named[0].link in ("from", "to", "with", "over"):
        return None
    if name.leans == "chord" and not question.has("degree", "scale", "key"):
        return None
    # `the 4th mode of C major` is not a note.
    if (noun := question.cue("scale")) and question.typed(noun).lower() == "mode":
        return None
    number, notes = places[0].number, spelled(name.scale)
    if not 1 <= number <= (13 if len(notes) == 7 else len(notes)):
        return None
    if len(notes) != 7 and not question.has("note"):
        return None
    if places[0].kind is Kind.NUMBER and not question.has("note", "degree"):
        return None
    if number == 7 and name.leans == "note" and not question.cues:
        return None  # of the scale, or of a seventh chord?
    lead = saying("The {} note of {} is {}", ordinal(number), name.scale, notes[(number - 1) % len(notes)])
    return Redirect(question.line("/scale", name.scale), lead)


@rule("name degree", allows="note, degree, scale, key")
def named_degree(question: Question) -> Reading:
    """`the leading note of F# minor`. The triad on it is given too, since the same word names both."""
    degree, name = question.all(Kind.DEGREE)[0], question.name
    key, step = name.key, degree.number - 1
    if key is None or degree.text.endswith("seventh") or question.named[0].link not in ("of", "in", "for", "to", ""):
        return None
    if question.named[0].start < degree.start and question.named[0].link != "in" and question.has("key"):
        return None  # `G is the dominant of what key`
    scale = name.scale or scale_of(key)
    note = spelled(scale)[step]
    if step == 6:
        note = key.tonic + (m7 if degree.text == "subtonic" else M7)
        if note not in scale.notes:
            if key.mode is not Mode.MINOR or degree.text == "subtonic":
                size = "whole" if degree.text == "subtonic" else "half"
                lead = saying("The {} of {} is {}, a {} step below the tonic", degree.text, key, note, size)
                return Redirect(question.line("/scale", scale), lead)
            line = question.line("/scale", key.tonic, "harmonic minor")
            return Redirect(line, saying("The {} of {} is {}, the raised seventh", degree.text, key, note))
    if question.has("key"):
        return Redirect(question.line("/key", key), saying("The {} of {} is {}", degree.text, key, note))
    line = question.line("/scale", scale)
    if question.has("note", "degree") or step == 6 or scale.notes != key.notes:
        return Redirect(line, saying("The {} of {} is {}", degree.text, scale, note))
    triad = Chord(note, own_chord(step, key.mode, 3)[1], note)
    return Redirect(line, saying("The {} of {} is {}; the triad on it is {}", degree.text, key, note, triad.notes))


@rule("name2", allows="note, degree, scale, key, notes")
def note_in_scale(question: Question) -> Reading:
    """`is F# in D major`, `does D major have a C#`, `what degree is B in G major`."""
    member, whole = member_and_whole(question)
    if not (member and member.note and whole and whole.scale) or (whole.leans == "chord" and not question.has("key")):
        return None
    if not (question.is_yes_or_no or question.has("degree", "note", "name", "have")):
        return None
    notes, line = spelled(whole.scale), question.line("/scale", whole.scale)
    if member.note not in notes:
        return Redirect(line, saying("{} is not in {}", member.note, whole.scale))
    number = notes.index(member.note) + 1
    is_subtonic = number == 7 and member.note != whole.root + M7
    called = "subtonic" if is_subtonic else DEGREES.get(number, "").partition(",")[0]
    aside = f", the {called}" if whole.key else ""
    return Redirect(line, saying("{} is the {} note of {}{}", member.note, ordinal(number), whole.scale, aside))


@rule("name+", allows="scale, scales, solo, notes, good, chords, chord, progression, sound, or")
def scale_over_chords(question: Question) -> Reading:
    names, link = question.names, question.named[0].link
    is_over = "over" in question.links or question.has("solo")
    if is_over and not (question.cues - {"chords", "chord", "progression", "good", "sound", "or"}):
        return None
    if not is_over:
        if not question.has("scale", "scales") or question.has("notes"):
            return None
        are_chords = question.has("chords", "chord", "progression") or not notes_of(question.named)
        if not are_chords or (len(names) == 1 and names[0].leans != "chord"):
            return None
        if link not in ("for", "on", "with", "to") and not question.has("fit", "finger", "have"):
            return None
    if not chords_of(question.named) or not question.is_list(question.named):
        return None
    return Redirect(question.line("/scale over", symbols_of(question, question.named)))


@rule("name…", "scale|scales|key|keys", "notes, note, melody, or, share")
def scale_holding_notes(question: Question) -> Reading:
    notes = notes_of(question.named)
    if notes is None or not question.is_list(question.named):
        return None
    is_loop = (
        len(notes) < 5 and not question.has("have", "fit") and "with" not in question.links
    )  # what mode is D C G D
    is_scale = question.has("notes", "note", "melody") or (
        question.has("scale", "scales") and not (is_loop and _says_mode(question))
    )
    if not is_scale and not (len(set(notes)) >= 6 or (len(set(notes)) == 5 == len(notes)) or question.name.pitch):
        return None
    return Redirect(question.line("/scale with" if len(set(notes)) < 5 else "/scale", notes))


def _says_mode(question: Question) -> bool:
    return any(word.plain == "mode" for word in question.words)


RULES = (
    scale_over_chords,
    notes_of_scale,
    notes_of_a_letter,
    shape_of_scale,
    parent_of_mode,
    numbered_mode,
    numbered_degree,
    named_degree,
    note_in_scale,
    scale_holding_notes,
)
