"""Every picture, as a PNG with alt text. These block and are not thread-safe: a server calls them in a worker.

A file's name says nothing of its music, but its description does: a quiz replaces it.
"""

from bot.media.diagrams.circle import circle_of_fifths
from bot.media.diagrams.clock import clock_face
from bot.media.diagrams.fretboard import fretted
from bot.media.diagrams.key_plan import key_plan
from bot.media.diagrams.keyboard import keyboard
from bot.media.diagrams.matrix import row_matrix
from bot.media.diagrams.progress import progress_chart
from bot.media.staff.engraving import engrave
from bot.reply import File
from bot.request import DEFAULT_PREFERENCES, Preferences
from bot.subjects import CircleOfFifths, Clock, Diagram, KeyPlan, Music, ProgressChart, Run
from core.pitch.note import Note
from core.pitch.pitch import Pitch


def staff(music: Music, preferences: Preferences) -> File:
    return engrave(music, preferences).png("staff")


def diagram(diagram: Diagram, preferences: Preferences) -> File:
    if isinstance(diagram, Clock):
        return clock_face(diagram, preferences.conventions).png("clock")
    if isinstance(diagram, CircleOfFifths):
        return circle_of_fifths(diagram, preferences.conventions).png("circle")
    if isinstance(diagram, ProgressChart):
        return progress_chart(diagram).png("progress")
    if isinstance(diagram, KeyPlan):
        return key_plan(diagram, preferences.conventions).png("keys")
    return row_matrix(diagram).png("matrix")


def piano(music: Music, preferences: Preferences) -> File:
    return keyboard(music, preferences).png("piano")


def fretboard(music: Music, preferences: Preferences) -> File:
    return fretted(music, preferences).png("fretboard")


def warm_up() -> None:
    """Loads the engraver and the fonts, so that the first picture is as quick as any."""
    note = Note("B", -1)
    staff(Run((Pitch(note, 4),), (note,)), DEFAULT_PREFERENCES)
