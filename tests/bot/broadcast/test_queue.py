import pytest

from bot.broadcast.queue import MOST_WAITING, RequestQueue
from bot.broadcast.scores import Scores
from bot.broadcast.viewers import Viewer
from core.errors import InputError

ANN, BEN, CAT = (Viewer(name, name) for name in ("Ann", "Ben", "Cat"))


def test_a_viewer_waits_out_the_cooldown():
    now = 0
    queue = RequestQueue(lambda: now)
    queue.take_turn(ANN, 30)
    queue.take_turn(BEN, 30)
    now = 20
    with pytest.raises(InputError, match="10 seconds"):
        queue.take_turn(ANN, 30)
    now = 30
    queue.take_turn(ANN, 30)


def test_a_question_keeps_its_number_and_is_listed_once():
    queue = RequestQueue()
    for card, viewer in (("first", ANN), ("second", BEN), ("second", CAT), ("third", ANN)):
        queue.add(card, viewer)
    assert [(entry.number, entry.card) for entry in queue.waiting] == [(2, "second"), (3, "third")]
    assert queue.take(3).viewer == ANN
    with pytest.raises(InputError, match="not in the queue"):
        queue.take(3)


def test_the_queue_is_bounded():
    queue = RequestQueue()
    for number in range(MOST_WAITING):
        queue.add(number, Viewer(str(number), ""))
    with pytest.raises(InputError, match="full"):
        queue.add("one more", ANN)


def test_equal_scores_share_a_rank():
    scores = Scores()
    scores.award([CAT, ANN, BEN])
    scores.award([ANN, BEN])
    assert scores.top() == [(1, "Ann", 2), (1, "Ben", 2), (3, "Cat", 1)]
