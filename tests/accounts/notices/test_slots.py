from uuid import uuid4

from accounts.notices.delivery.slots import POSTS, Line, Slots


def posts():
    return Slots(total=POSTS.total, shares=POSTS.shares, each_line=POSTS.each_line)


def take_all(slots):
    """As an account with five receivers that hang."""
    account = uuid4()
    lines = [Line(uuid4(), account, "webhook") for _ in range(5)]
    return [line for line in lines * 10 if slots.take(line)]


def test_a_hundred_accounts_that_hang_leave_room_for_another():
    slots = posts()
    taken = [len(take_all(slots)) for _ in range(100)]
    assert taken[0] == 15
    assert taken == sorted(taken, reverse=True)
    assert taken[-1] > 0
    assert sum(taken) < POSTS.total


def test_when_all_are_taken_the_line_that_waited_longest_is_next():
    slots = Slots(total=2, shares=2, each_line=2)
    first, second, third, fourth = (Line(uuid4(), uuid4(), "webhook") for _ in range(4))
    found = [slots.take(line) for line in (first, first, second, third, fourth)]
    assert found == [True, False, True, False, False]

    assert slots.give_back(first) == [third, first]
    assert slots.take(third)
    assert slots.give_back(second) == [fourth, second]
