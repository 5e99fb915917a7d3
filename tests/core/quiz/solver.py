"""A student who sees only the prompt and the music, and works with music21 and their own tables."""

import re
from functools import cache

from music21 import chord as m21_chord
from music21 import interval, key, pitch, roman, serial

from core.parse.numeral import read_numeral
from tests.core.partwriting.oracle import faults_in

SCALES = {
    **dict.fromkeys(("major", "ionian"), "2212221"),
    **dict.fromkeys(("natural minor", "aeolian"), "2122122"),
    "harmonic minor": "2122131",
    "melodic minor": "2122221",
    "dorian": "2122212",
    "phrygian": "1222122",
    "lydian": "2221221",
    "mixolydian": "2212212",
    "locrian": "1221222",
    "lydian augmented": "2222121",
    "lydian dominant": "2221212",
    "mixolydian b6": "2212122",
    "phrygian dominant": "1312122",
    "dorian b2": "1222212",
    "locrian #2": "2121222",
    "altered": "1212222",
    "whole tone": "222222",
    "half-whole diminished": "12121212",
    "whole-half diminished": "21212121",
    "blues": "321132",
    "major pentatonic": "22323",
    "minor pentatonic": "32232",
}
CHORDS = {
    ("", "major"): "M3 P5",
    ("m", "minor"): "m3 P5",
    ("dim", "diminished"): "m3 d5",
    ("aug", "augmented"): "M3 A5",
    ("maj7", "major seventh"): "M3 P5 M7",
    ("7", "dominant seventh"): "M3 P5 m7",
    ("m7", "minor seventh"): "m3 P5 m7",
    ("m7b5", "half-diminished seventh"): "m3 d5 m7",
    ("dim7", "diminished seventh"): "m3 d5 d7",
    ("6",): "M3 P5 M6",
    ("m6", "minor sixth"): "m3 P5 M6",
    ("m(maj7)", "minor major seventh"): "m3 P5 M7",
    ("m(maj9)",): "m3 P5 M7 M2",
    ("m9", "minor ninth"): "m3 P5 m7 M2",
    ("maj9", "major ninth"): "M3 P5 M7 M2",
    ("9", "dominant ninth"): "M3 P5 m7 M2",
    ("7b9", "dominant seventh flat nine"): "M3 P5 m7 m2",
    ("7#9",): "M3 P5 m7 A2",
    ("7#5", "dominant seventh sharp five"): "M3 A5 m7",
    ("7sus4", "dominant seventh suspended fourth"): "P4 P5 m7",
    ("maj7#11",): "M3 P5 M7 A4",
    ("maj7#5",): "M3 A5 M7",
    ("13#11",): "M3 P5 m7 M2 A4 M6",
    ("9#5",): "M3 A5 m7 M2",
    ("7#5#9",): "M3 A5 m7 A2",
    ("13b9",): "M3 P5 m7 m2 M6",
    ("7b9b13",): "M3 P5 m7 m2 m6",
    ("m13",): "m3 P5 m7 M2 P4 M6",
    ("m9b5",): "m3 d5 m7 M2",
}
SIZES = {name: ["P1", *sizes.split()] for names, sizes in CHORDS.items() for name in names}
DEGREES = ("tonic", "supertonic", "mediant", "subdominant", "dominant", "submediant", "leading")
NUMBERS = "unison second third fourth fifth sixth seventh octave ninth tenth eleventh twelfth"
SOUNDS = {"Bb": "M-2", "A": "m-3", "F": "P-5", "Eb": "M-6"}
NOTE = r"[A-G](?:bb|b|#|x)?"
KEY = rf"{NOTE} m(?:aj|in)or"
SOLVERS = []


def right_choices(question):
    """The places of all the choices that answer it."""
    for pattern, solve in SOLVERS:
        if match := re.search(pattern, question.prompt):
            is_right = solve(question.music, *match.groups())
            return [place for place, choice in enumerate(question.choices) if is_right(choice.label)]
    raise AssertionError(f"No way to answer {question.prompt!r}")


def solves(pattern):
    return lambda solve: SOLVERS.append((pattern, solve))


def theirs(name):
    return name[0] + name[1:].replace("b", "-").replace("x", "##")


def ours(name):
    return name.replace("-", "b").replace("##", "x")


@cache
def pc(name):
    return pitch.Pitch(theirs(name)).pitchClass


@cache
def moved(name, size):
    return ours(interval.Interval(size).transposePitch(pitch.Pitch(theirs(name) + "4"), maxAccidental=None).name)


@cache
def between(low, high):
    return interval.Interval(pitch.Pitch(theirs(low)), pitch.Pitch(theirs(high)))


@cache
def key_of(name):
    tonic, mode = name.split()
    return key.Key(theirs(tonic), mode)


def size_of(words, way=1):
    quality, number = words.split()
    letter = {"perfect": "P", "major": "M", "minor": "m", "augmented": "A", "diminished": "d"}[quality]
    return f"{letter}{way * (NUMBERS.split().index(number) + 1)}"


def moments(music):
    """The pitches of each chord, from the lowest voice."""
    columns = zip(*(voice.events for voice in reversed(music.voices)), strict=False)
    return [[sounded for event in column for sounded in event.pitches] for column in columns]


def heard(music):
    return [[sounded.midi for sounded in moment] for moment in moments(music)]


def seen(music):
    return [str(sounded.note) for moment in moments(music) for sounded in moment]


def scale_pcs(tonic, name):
    return [(tonic + sum(map(int, SCALES[name][:n]))) % 12 for n in range(len(SCALES[name]))]


def scale_notes(tonic, name):
    letters = "ABCDEFG" * 2
    start = letters.index(tonic[0])
    names = ([letters[start + n] + sign for sign in ("", "#", "b", "x", "bb")] for n in range(7))
    wanted = scale_pcs(pc(tonic), name.removesuffix(" (ascending)"))
    return [next(note for note in options if pc(note) == wanted[n]) for n, options in enumerate(names)]


def chord_notes(symbol):
    """From the root, and the bass."""
    root, suffix, bass = re.fullmatch(rf"({NOTE})(.*?)(?:/({NOTE}))?", symbol).groups()
    return [moved(root, size) for size in SIZES[suffix]], bass or root


@cache
def numeral_notes(label, key_name, british=False):
    """Bass first."""
    label = {"It+6": "It6", "Fr+6": "Fr43", "Ger+6": "Ger65"}.get(label, label).replace("°", "o")
    label = re.sub(r"^iio([bc])$", lambda letter: "iio6" + "4" * (letter[1] == "c"), label)
    if british:
        degree, letter = re.fullmatch(r"([IV]+)([bc]?)", label).groups()
        minor = {"I": "i", "II": "iio", "IV": "iv"} if "minor" in key_name else {"II": "ii"}
        label = minor.get(degree, degree) + {"": "", "b": "6", "c": "64"}[letter]
    return [ours(member.name) for member in roman.RomanNumeral(label, key_of(key_name)).pitches]


def same_chord(one, other):
    return (one[0], set(one)) == (other[0], set(other))


def integers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@solves(r"^Which (note|pitch) is this")
def _(music, asked):
    ((shown,),) = moments(music)
    return str(shown if asked == "pitch" else shown.note).__eq__


@solves(r"Which (\w+) key has this signature")
def _(music, mode):
    return lambda label: key_of(label).sharps == music.key.fifths and label.endswith(mode)


@solves(rf"key signature of ({KEY})")
def _(music, name):
    return lambda label: key_of(name).sharps == sum(integers(label)) * (1 if "sharp" in label else -1)


@solves(r"interval between")
def _(music):
    found = between(*(str(moment[0]) for moment in moments(music)))
    return lambda label: size_of(label) == found.name


@solves(r"number of this interval")
def _(music):
    found = between(*(str(moment[0]) for moment in moments(music)))
    return lambda label: (integers(label) or [8]) == [found.generic.value]


@solves(rf"Which note is an? (\w+ \w+) (above|below) ({NOTE})")
def _(music, words, side, start):
    return moved(start, size_of(words, 1 if side == "above" else -1)).__eq__


@solves(r"This scale rises")
def _(music):
    return lambda label: scale_notes(seen(music)[0], label) == seen(music)[:7]


@solves(rf"Which note is the (\d).. degree of ({NOTE}) (.*)\?")
def _(music, number, tonic, name):
    return scale_notes(tonic, name)[int(number) - 1].__eq__


@solves(rf"Which note is the (\w+).* of ({NOTE}) (\w+)")
def _(music, degree, tonic, mode):
    return scale_notes(tonic, mode.replace("minor", "harmonic minor"))[DEGREES.index(degree)].__eq__


@solves(rf"In the scale of ({NOTE}) (.*), which note comes next above ({NOTE})")
def _(music, tonic, name, before):
    notes = scale_notes(tonic, name)
    return notes[notes.index(before) + 1].__eq__


@solves(rf"What are the notes of ({NOTE}) ([^?]*)\?$")
def _(music, tonic, name):
    return lambda label: set(label.split()) == set(scale_notes(tonic, name))


@solves(r"What are all the notes of (.*)\?")
def _(music, symbol):
    return lambda label: set(label.split()) == set(chord_notes(symbol)[0])


@solves(r"Which chord is this")
def _(music):
    return lambda label: same_chord([chord_notes(label)[1], *chord_notes(label)[0]], seen(music))


@solves(r"This is a tonic triad")
def _(music):
    return lambda label: (
        scale_notes(label.split()[0], label.split()[1].replace("minor", "aeolian"))[:5:2] == seen(music)
    )


@solves(r"In which position")
def _(music):
    found = m21_chord.Chord([theirs(str(member)) for member in moments(music)[0]])
    return lambda label: label.startswith(("root", "first", "second", "third")[found.inversion()])


@solves(rf"Roman numeral of this chord in ({KEY})")
def _(music, name):
    def is_right(label):
        readings = [False] * (label[-1] not in "bc" or "°" in label) + [True] * bool(
            re.fullmatch(r"(I|II|IV|V)[bc]?", label)
        )
        return any(same_chord(numeral_notes(label, name, british), seen(music)) for british in readings)

    return is_right


@solves(rf"What are the notes of (\S+) in ({KEY})")
def _(music, numeral, name):
    return lambda label: same_chord(label.split(), numeral_notes(numeral, name))


@solves(rf"In ({NOTE}) major, the bass note ({NOTE}) is figured (\S+)\.")
def _(music, tonic, bass, figure):
    full = {"5/3": "53", "6": "63", "6/4": "64", "7": "753", "6/5": "653", "4/3": "643", "4/2": "642"}[figure]
    scale = scale_notes(tonic, "major") * 2
    return lambda label: same_chord(label.split(), [scale[scale.index(bass) + int(n) - 1] for n in "1" + full])


def cadence(tonic, before, last, top=None):
    basses = ((before - tonic) % 12, (last - tonic) % 12)
    if basses == (7, 0):
        exact = "perfect authentic" if top == tonic else "imperfect authentic"
        return ("authentic", "perfect", exact).__contains__
    if basses[1] == 7:
        return ("half", "imperfect").__contains__
    return {(5, 0): ("plagal",), (7, 8): ("deceptive",), (7, 9): ("deceptive",)}[basses].__contains__


@solves(rf"A phrase in ({NOTE}) \w+ has the chords (.*)\. Which cadence")
def _(music, tonic, symbols):
    return cadence(pc(tonic), *(pc(chord_notes(symbol)[1]) for symbol in symbols.split()[-2:]))


@solves(rf"Which cadence ends (?:this phrase in ({NOTE}) |it)")
def _(music, tonic):
    first, *_, before, last = heard(music)
    return cadence(pc(tonic) if tonic else first[0] % 12, before[0], last[0], last[-1] % 12)


@solves(r"Transpose (.*) (up|down) an? (.*)\.")
def _(music, notes, way, words):
    return " ".join(moved(note, size_of(words, 1 if way == "up" else -1)) for note in notes.split()).__eq__


@solves(rf"Transpose (.*) from ({NOTE}) major to ({NOTE}) major")
def _(music, symbols, source, target):
    size = between(source + "3", target + "5").name
    return re.sub(NOTE, lambda root: moved(root[0], size), symbols).__eq__


@solves(rf"written for the .* in ({NOTE}) so that it sounds (.*) at concert")
def _(music, pitched, notes):
    return lambda label: [moved(note, SOUNDS[pitched]) for note in label.split()] == notes.split()


@solves(rf"A part for the .* in ({NOTE}) has (.*)\. What sounds")
def _(music, pitched, notes):
    return " ".join(moved(note, SOUNDS[pitched]) for note in notes.split()).__eq__


@solves(rf"scales on ({NOTE}) holds every note of (.*)\?")
def _(music, root, symbol):
    return lambda label: set(map(pc, chord_notes(symbol)[0])) <= set(scale_pcs(pc(root), label))


@solves(rf"in the key of ({NOTE}) major, which mode on ({NOTE})")
def _(music, tonic, root):
    return lambda label: set(scale_pcs(pc(root), label)) == set(scale_pcs(pc(tonic), "major"))


@solves(r"has one fault")
def _(music):
    chords = [read_numeral(str(event.below), music.key).chord(music.key) for event in music.voices[-1].events]
    rules = {rule for rule, *_ in faults_in(moments(music), chords, music.key)}
    return lambda label: label.replace(" ", "_").replace("_interval", "_step") in rules


@solves(r"normal form of ([\d ]+)")
def _(music, members):
    return lambda label: integers(label) == m21_chord.Chord(integers(members)).normalOrder


@solves(r"prime form of ([\d ]+)")
def _(music, members):
    prime = m21_chord.Chord(integers(members)).primeForm
    return ("(" + "".join("0123456789te"[member] for member in prime) + ")").__eq__


@solves(r"interval vector of ([\d ]+)")
def _(music, members):
    return m21_chord.Chord(integers(members)).intervalVectorString.__eq__


def row_form(row, label):
    kind, number = re.fullmatch(r"(\D+)(\d+)", label).groups()
    return serial.pcToToneRow(integers(row)).zeroCenteredTransformation(kind, int(number)).pitchClasses()


@solves(r"is ([\d ]+) \(P0 starts on 0\)\. Which form is ([\d ]+)")
def _(music, row, form):
    return lambda label: row_form(row, label) == integers(form)


@solves(r"is ([\d ]+) \(P0 starts on 0\)\. What are the first four notes of (\w+)")
def _(music, row, form):
    return lambda label: row_form(row, form)[:4] == integers(label)


# By ear, only MIDI numbers are used, so two choices that sound the same would both be found right.
@solves(r"Listen to two notes")
def _(music):
    first, second = (midi for moment in heard(music) for midi in moment)
    return lambda label: (
        (6 if label == "tritone" else interval.Interval(size_of(label)).semitones) == abs(second - first)
    )


@solves(r"Listen to a chord with its root in the bass")
def _(music):
    chord = heard(music)[0]
    return lambda label: {pc(moved("C", size)) for size in SIZES[label]} == {(midi - chord[0]) % 12 for midi in chord}


@solves(r"Listen to a scale")
def _(music):
    notes = [moment[0] % 12 for moment in heard(music)]
    return lambda label: scale_pcs(notes[0], label) == notes[:-1]


def after_cadence(music):
    """The tonic's pitch class, and the notes that follow."""
    return heard(music)[3][0] % 12, [event.pitches[0].midi for event in music.voices[0].events[5:]]


@solves(r"cadence in a (\w+) key, then one note")
def _(music, mode):
    tonic, (note,) = after_cadence(music)
    scale = scale_pcs(tonic, mode.replace("minor", "aeolian"))
    return lambda label: (scale[int(label[-1]) - 1] + label.count("#") - label.count("b") - note) % 12 == 0


@solves(r"four chords in a (\w+) key")
def _(music, mode):
    played = heard(music)

    def fits(numeral, chord):
        wanted = [pc(note) for note in numeral_notes(numeral, f"C {mode}")]
        found = [(midi - played[0][0]) % 12 for midi in chord]
        return found[0] == wanted[0] and set(found) <= set(wanted) and len(set(wanted) - set(found)) <= 1

    return lambda label: all(map(fits, label.split(), played))


@solves(r"notes that start on")
def _(music):
    return lambda label: [pc(note) for note in label.split()] == [midi % 12 for midi in after_cadence(music)[1]]
