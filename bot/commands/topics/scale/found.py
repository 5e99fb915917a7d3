"""The replies that list scales: those that hold some notes, and those to play over chords."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.commands.topics.scale.named import scale_buttons, scale_run
from bot.reply import Block, Fact, Reply
from core.conventions import Conventions
from core.pitch.note import Note
from core.text import Text, joined, say
from core.tonal.chord import Chord
from core.tonal.chord_scales import ChordScale, avoid_notes, scales_over
from core.tonal.scale import Scale
from core.tonal.scale_search import Match, scales_holding
from core.tonal.scale_spelling import spelled
from core.tonal.scale_types import CHROMATIC
from core.working.scale import chord_scale_working, search_working

_SPELLED_OUT = 5
_NAMED = 12
_BUTTONS = 3


def holding_reply(notes: Sequence[Note], conventions: Conventions, chords: tuple[Chord, ...] = ()) -> Reply:
    """`chords` are those that the notes came from, if any."""
    notes = tuple(dict.fromkeys(notes))
    matches = scales_holding(notes)
    best, scales = matches[0], [match.scale for match in matches]
    if chords and best.scale.type is CHROMATIC:
        return _chord_by_chord_reply(chords, conventions)
    blocks: list[Block] = [_match_fact(match) for match in matches[:_SPELLED_OUT]]
    if best.scale.type is CHROMATIC and not best.exact:
        blocks.insert(0, "No smaller scale that I know has all these notes.")
    elif not best.exact:
        blocks.insert(0, "No scale that I know has only these notes. Each of these adds some.")
    return Reply(
        _holding_headline(notes, chords, best),
        (*blocks, *_more(scales)),
        {"matches": [str(scale) for scale in scales]},
        why=partial(search_working, notes, best),
        music=scale_run(best.scale, spelled(best.scale)),
        actions=scale_buttons(scales[:_BUTTONS], conventions),
    )


def over_reply(chord: Chord, conventions: Conventions) -> Reply:
    choices = scales_over(chord)
    scales = [choice.scale for choice in choices]
    facts = [_choice_fact(chord, choice) for choice in choices[:_SPELLED_OUT]]
    return Reply(
        say("Over {}: {}", chord, scales[0]),
        (
            Fact("Chord", chord.notes_from_bass),
            *facts,
            *_more(scales),
            "The usual choice comes first. The key and the next chord may favour another.",
        ),
        {"matches": [str(scale) for scale in scales]},
        why=partial(chord_scale_working, chord, choices[0]),
        music=scale_run(scales[0], spelled(scales[0])),
        actions=scale_buttons(scales[:_BUTTONS], conventions),
    )


def _chord_by_chord_reply(chords: tuple[Chord, ...], conventions: Conventions) -> Reply:
    shown = chords[:_NAMED]
    choices = [scales_over(chord)[0] for chord in shown]
    scales = [choice.scale for choice in choices]
    facts = [Fact(chord, say("{} ({})", scale, spelled(scale))) for chord, scale in zip(shown, scales, strict=True)]
    return Reply(
        say("Over {}{}: a scale for each chord", shown, " …" * (len(chords) > _NAMED)),
        ("No one scale has all their notes. These are the usual choices, but the key may favour others.", *facts),
        {"matches": [str(scale) for scale in scales]},
        why=partial(chord_scale_working, shown[0], choices[0]),
        music=scale_run(scales[0], spelled(scales[0])),
        actions=scale_buttons(scales[:_BUTTONS], conventions),
    )


def _holding_headline(notes: tuple[Note, ...], chords: tuple[Chord, ...], best: Match) -> Text:
    if chords:
        return say("Over {}{}: {}", chords[:_NAMED], " …" * (len(chords) > _NAMED), best.scale)
    return say("{} {} {}", notes, "is" if best.exact else "fits", best.scale)


def _match_fact(match: Match) -> Fact:
    notes = spelled(match.scale)
    if match.respelled:
        return Fact(match.scale, say("{} (by sound: the spelling may differ from yours)", notes))
    return Fact(match.scale, notes)


def _choice_fact(chord: Chord, choice: ChordScale) -> Fact:
    notes = spelled(choice.scale)
    if choice.drops_fifth:
        return Fact(choice.scale, say("{} (leave out the chord's fifth)", notes))
    avoided = avoid_notes(chord, notes)
    return Fact(choice.scale, say("{} (don't dwell on {})", notes, joined(avoided)) if avoided else notes)


def _more(scales: list[Scale]) -> Iterator[Block]:
    if len(scales) > _SPELLED_OUT:
        yield Fact("Also" if len(scales) <= _NAMED else "Among others", joined(scales[_SPELLED_OUT:_NAMED]))
