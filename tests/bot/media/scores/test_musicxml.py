from fractions import Fraction

from bot.media.scores.musicxml import read_musicxml


def note(step, octave, duration, extra=""):
    return f"<note><pitch><step>{step}</step><octave>{octave}</octave></pitch><duration>{duration}</duration>{extra}</note>"


def test_a_pickup_a_tie_and_a_transposing_instrument():
    attributes = (
        "<attributes><divisions>2</divisions><key><fifths>2</fifths></key>"
        "<time><beats>3</beats><beat-type>4</beat-type></time>"
        "<transpose><diatonic>-1</diatonic><chromatic>-2</chromatic></transpose></attributes>"
    )
    pickup = attributes + note("C", 5, 2, '<tie type="start"/>')
    full = note("C", 5, 1, '<tie type="stop"/>') + note("E", 5, 0, "<grace/>") + note("D", 5, 5)
    measures = f'<measure number="0">{pickup}</measure><measure number="1">{full}</measure>'
    score = read_musicxml(f"<score-partwise><part>{measures}</part></score-partwise>".encode())
    assert [(str(each.pitch), each.onset, each.duration) for each in score.notes] == [("Bb4", 0, 1.5), ("C5", 1.5, 2.5)]
    assert [(bar.number, bar.offset, bar.fifths) for bar in score.bars] == [(0, 0, 0), (1, 1, 0)]
    assert score.bars[0].beat(Fraction(0)) == 3
