"""A task is a hint: it may be late, repeated or lost."""

import logging
from datetime import timedelta

from games.models import Game
from games.services.sweep import sweep
from tests.helpers import at, together
from tienlen_service.plumbing.db import sweeping

HANDS = "3S 5S 9S | 4S 6S 7H | 4C 8S 8H"


def movers(player, game):
    return [move["by"] for move in player.all(at(game, "/moves"))]


def test_a_repeated_bot_task_moves_once(table, worker, lan):
    game = table([lan], HANDS, bots=["easy", "easy"])
    lan.move(game)
    task = worker.queue.pop()
    together(*[lambda: worker.run(task)] * 3)
    worker.run(task)
    assert movers(lan, game) == ["player", "bot"]


def test_a_peek_during_a_bot_s_turn_does_not_strand_it(table, worker, lan):
    game = table([lan], HANDS, bots=["easy", "easy"], ruleset="street")
    lan.move(game)
    lan.move(game, action="peek", target=1)
    worker.run()
    assert movers(lan, game) == ["player", "player", "bot", "bot"]


def test_a_lost_bot_task_is_made_good_by_the_sweep(table, time, worker, lan):
    game = table([lan], HANDS, bots=["easy", "easy"])
    assert lan.move(game)["deadline"] is None
    worker.queue.clear()
    time.goes_by(seconds=3)
    assert movers(lan, game) == ["player", "bot", "bot"]


def test_a_lost_timeout_is_published_again_after_its_lease_and_applied_once(
    table, time, worker, lan, minh, hoa
):
    game = table([lan, minh, hoa], HANDS)
    time.jump(seconds=60)
    sweep()
    lost = worker.queue.pop()
    time.goes_by(seconds=9)
    assert movers(lan, game) == []
    time.goes_by(seconds=1)
    worker.run(lost)
    assert movers(lan, game) == ["timeout"]


def test_a_backlog_is_published_in_batches_and_once(table, time, worker, lan, minh, monkeypatch):
    monkeypatch.setattr(sweeping, "BATCH", 2)
    games = [table([lan, minh], "3S 5S | 4S")["id"] for _ in range(5)]
    time.jump(seconds=60)
    together(sweep, sweep)
    sweep()
    sweep()
    batches = [args[0] for _, args in worker.queue]
    assert sorted(map(len, batches)) == [1, 2, 2]
    assert sorted(id for batch in batches for id in batch) == sorted(games)


def test_a_game_that_raises_holds_up_no_other(table, time, lan, minh, caplog):
    broken, sound = (table([lan, minh], "3S 5S | 4S") for _ in range(2))
    Game.objects.filter(id=broken["id"]).update(snapshot={})
    time.goes_by(seconds=60)
    time.goes_by(seconds=30)
    assert movers(lan, sound) == ["timeout"]
    errors = [record.getMessage() for record in caplog.records if record.levelno == logging.ERROR]
    assert errors == [f"Game {broken['id']} is set aside after an error"]


def test_work_does_not_pile_up_in_the_broker_while_its_worker_is_away(
    table, time, lan, monkeypatch, settings
):
    game = table([lan], HANDS, bots=["easy", "easy"])
    lan.move(game)
    # From here on, tasks go to the real broker, where nothing takes them.
    monkeypatch.undo()
    monkeypatch.setattr(sweeping, "LONGEST_QUEUE", 3)
    for _ in range(6):
        Game.objects.update(due_at=time.now - timedelta(hours=1))
        sweep()
    assert len(list(settings.TIENLEN_DATA.glob("broker/*.bots.msg"))) == 3
