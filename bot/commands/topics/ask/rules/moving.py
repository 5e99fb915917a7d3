"""Questions about moving music: by an interval, to a key, for a capo or for an instrument."""

from __future__ import annotations

from bot.commands.command import Redirect
from bot.commands.topics.ask.question import Question, chords_of, symbols_of
from bot.commands.topics.ask.rule import Choice, Reading, fact, rule, saying
from bot.commands.topics.ask.rules.intervals import sizes, spellings_of_size
from bot.reply import Reply
from core.parse.chat.tags import Kind, Tag
from core.parse.chord_symbol import read_chord
from core.pitch.note import Note
from core.progression.key_finding import likeliest_key
from core.text import Text, say
from core.tonal.key import Key
from core.transposition.instruments import NAMES, kinds_of

_MUSIC = "chords, chord, notes, note, progression, melody, key, scale, transpose"
# Those whose players name notes as they sound.
AT_PITCH = frozenset(name for name in NAMES if name != "instrument" and kinds_of(name)[0].sounds.note == Note("C"))
AT_PITCH |= {"bass", "ukulele", "mandolin", "banjo"}


def _music(question: Question, tags: list[Tag]) -> Text | None:
    if not tags or not question.is_list(tags):
        return None
    name = tags[0].name
    if len(tags) == 1 and name and name.leans == "scale":
        return name.key if name.key and name.scale and name.scale.notes == name.key.notes else None
    return symbols_of(question, tags)


def _key_text(tag: Tag) -> Text | None:
    """A tonic alone keeps the music's mode."""
    name = tag.name
    return None if name is None or name.key is None else name.key if name.suffix else name.root


@rule("name+ interval? ordinal? number?", "up|down|transpose", _MUSIC + ", semitones, sound")
def by_an_interval(question: Question) -> Reading:
    found = sizes(question) + question.all(Kind.NUMBER)
    key, rest = question.setting
    tags = rest if key and key.link == "in" and rest else question.named
    music = _music(question, tags)
    if music is None or len(found) != 1 or (question.has("up") and question.has("down")):
        return None
    size = found[0]
    if (cue := question.cue("up", "down")) and cue.link == "with":  # `C major with a raised 4th`
        return None
    amounts = (size.text.lstrip("+-"),) if size.kind is Kind.NUMBER else spellings_of_size(size)
    direction = question.direction or {"+": "up", "-": "down"}.get(size.text[0])
    lines = tuple(
        question.line("/transpose", music, way, amount)
        for amount in amounts
        for way in ([direction] if direction else ["up", "down"])
    )
    return Redirect(lines[0]) if len(lines) == 1 else Choice(lines)


@rule("name…", allows=_MUSIC + ", up, down")
def to_a_key(question: Question) -> Reading:
    tags = question.named
    keys = [
        tag
        for place, tag in enumerate(tags)
        if tag.name
        and tag.name.key
        and (tag.link in ("from", "to", "in") or tag.name.said == "key")
        and not (place + 1 < len(tags) and tags[place + 1].start == tag.end and not question.words[tag.end].pause)
    ]
    rest = [tag for tag in tags if tag not in keys[:2]]
    music = _music(question, rest)
    if music is None or not 1 <= len(keys) <= 2:
        return None
    if len(keys) == 2 and (keys[1].link == "from" or keys[0].link == "to"):
        keys.reverse()
    *sources, goal = keys
    is_moved = any(word.plain in ("put", "need", "want", "be", "same", "instead") for word in question.words)
    if goal.link == "from" or not (question.has("transpose") or sources or (is_moved and len(rest) > 1)):
        return None
    if sources and (sources[0].link == "to" or (len(rest) == 1 and not question.has("transpose", "chord"))):
        return None
    if not sources and len(rest) == 1 and rest[0].name and rest[0].name.note:
        return None
    source = ("from", _key_text(sources[0]) or "") if sources else None
    return Redirect(question.line("/transpose", music, source, question.direction, "to", _key_text(goal)))


@rule("name2", "transpose", "key, count, interval, semitones")
def distance_between_keys(question: Question) -> Reading:
    start, goal = (name.root for name in question.names)
    if question.named[1].link != "to" or any(name.key is None for name in question.names):
        return None
    return Redirect(question.line("/interval", start, goal), fact("Size", "{} up to {}: {}", start, goal))


@rule("name+ capo", allows=_MUSIC + ", sound, hear, concert, shape, same")
def with_a_capo(question: Question) -> Reading:
    music, fret = _music(question, question.named), question.all(Kind.CAPO)[0].number
    if music is None:
        return None
    line = question.line("/transpose", music, f"capo {fret}")
    if question.has("finger") or (_is_wanted(question, "shape") and not question.has("sound", "concert", "hear")):
        return Redirect(line, fact("To keep the pitch", "To sound {} with capo {}, play {}", music, fret))
    chords = chords_of(question.named)
    if question.has("key") and chords and len(chords) > 1:
        return Redirect(line, lambda reply: say("With capo {} that most likely sounds in {}", fret, _sounding(reply)))
    return Redirect(line)


def _sounding(reply: Reply) -> Key:
    return likeliest_key([read_chord(symbol) for symbol in str(reply.data["text"]).split()])


@rule("name2", "capo", "shape, chords, chord, key, sound")
def where_the_capo_goes(question: Question) -> Reading:
    """`where does the capo go to play in Bb with G shapes`."""
    shape_starts = {tag.start for tag in question.all(Kind.CUE) if tag.text in ("shape", "chords")}
    fingered = [tag for tag in question.named if tag.end in shape_starts]
    if len(fingered) != 1:
        return None
    shapes, heard = question.names if fingered[0] is question.named[0] else question.names[::-1]
    if not (shapes.key and heard.key) or shapes.key.mode is not heard.key.mode:
        return None
    fret = (heard.root.pc - shapes.root.pc) % 12
    lead = saying("Capo {}: {} shapes then sound in {}", fret, shapes.key, heard.key)
    return Redirect(question.line("/transpose", fingered[0].text, f"capo {fret}"), lead)


@rule("name+ instrument+", allows=_MUSIC + ", concert, written, sound, hear, same")
def for_an_instrument(question: Question) -> Reading:
    instruments, music = question.all(Kind.INSTRUMENT), _music(question, question.named)
    if music is None or len(instruments) > 2 or all(tag.text in AT_PITCH for tag in instruments):
        return None
    if "over" in question.links or not (question.has("concert", "written", "transpose") or _all_play(question)):
        return None
    if len(instruments) == 2:
        source, goal = sorted(instruments, key=lambda tag: _remoteness(question, tag))
        if source.text in AT_PITCH:
            return Redirect(question.line("/transpose", music, "for", goal.text))
        target = None if goal.text in AT_PITCH else f"to {goal.text}"
        return Redirect(question.line("/transpose", music, "from", source.text, target))
    lines = {way: question.line("/transpose", music, way, instruments[0].text) for way in ("for", "from")}
    way = _way(question, instruments[0])
    return Redirect(lines[way]) if way else Choice(tuple(lines.values()))


def _remoteness(question: Question, instrument: Tag) -> tuple[bool, bool, int]:
    """The music belongs to the instrument named with `from`, or else to the nearest that it is not `for`."""
    before, after = question.named[0].start - instrument.end, instrument.start - question.named[-1].end
    return instrument.link != "from", after >= 0 and instrument.link in ("for", "to"), max(before, after)


def _all_play(question: Question) -> bool:
    """False for the trumpet of `I play trumpet. What does Bdim7 sound like?`"""
    kinds = [{tag.kind for tag in clause.tags} for clause in question.clauses if not clause.asks]
    return not any(Kind.INSTRUMENT in found and Kind.NAME not in found for found in kinds) or (
        question.has("finger") and question.name.note is not None
    )


def _way(question: Question, instrument: Tag) -> str | None:
    """`for` if the music is at concert pitch, and `from` if it is the player's."""
    first, last = question.named[0], question.named[-1]
    for cue in question.all(Kind.CUE):
        labels_it = cue.end == first.start or (cue.start == last.end and not question.words[cue.start].pause)
        if (labels_it and cue.text == "concert") or (cue.end == first.start and question.typed(cue) == "to sound"):
            return "for"
        if labels_it and cue.text == "written" and (cue.end == first.start or instrument.link != "for"):
            return "from"
    asks_for_a_key = question.has("key") and first.link == "in" and instrument.start < first.start
    if (
        question.has("finger")
        or _is_wanted(question, "written")
        or (asks_for_a_key and question.links <= {"in", "for"} and not question.has("sound", "concert"))
    ):
        return "for"
    if instrument.link == "from" or any(_is_wanted(question, cue) for cue in ("concert", "sound", "hear")):
        return "from"
    if instrument.link in ("for", "to") or question.has("concert"):
        return "for"
    return "from" if question.has("written") else None


def _is_wanted(question: Question, name: str) -> bool:
    """Whether the cue names what is asked for, and not what is given."""
    cue = question.cue(name)
    if cue is None or any(tag.end == cue.start and not question.words[cue.start].pause for tag in question.named):
        return cue is not None and name in ("sound", "hear")
    return (
        any(clause.asks and cue in clause.tags for clause in question.clauses)
        or (not question.asks and cue.start > question.named[-1].start)
        or (name == "shape" and cue.start < question.named[0].start and not question.asks)
    )


RULES = (by_an_interval, to_a_key, distance_between_keys, with_a_capo, where_the_capo_goes, for_an_instrument)
