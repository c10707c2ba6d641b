"""Reads rules from their JSON form, and refuses bad or conflicting options by name."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from games.engine.rules import OPTIONS, Bomb, FirstLead, InstantWin, Penalties, Rules, Scoring
from games.engine.shapes import BOMB_SHAPES, PAIR_RUNS, SHAPES, TWOS_TARGETS
from games.engine.wording import WordedError, quoted


class BadOption(WordedError):
    def __init__(self, option: str, en: str, vi: str) -> None:
        name = option if option in OPTIONS else quoted(option)
        super().__init__(f"{name}: {en}", f"{name}: {vi}")
        self.option = option


def read_rules(options: Mapping[str, Any]) -> Rules:
    """`options` must give every option and nothing else."""
    for option in options:
        if option not in OPTIONS:
            raise BadOption(option, "there is no such option.", "không có tuỳ chọn này.")
    for option in OPTIONS:
        if option not in options:
            raise BadOption(option, "this option is missing.", "thiếu tuỳ chọn này.")

    def one_of(option: str, choices: Sequence[object]) -> Any:
        return _one_of(option, options[option], choices)

    def flag(option: str) -> Any:
        return one_of(option, (True, False))

    bombs = _bombs(options["bombs"])
    interrupts = _list("interrupts", options["interrupts"], [bomb.shape.name for bomb in bombs])
    cap = options["loss_cap"]
    rules = Rules(
        three_player_deal=one_of("three_player_deal", (13, 17)),
        first_lead=one_of("first_lead", get_args(FirstLead)),
        pair_runs=flag("pair_runs"),
        twos_in_runs=flag("twos_in_runs"),
        follow_suit=flag("follow_suit"),
        finish_on_two=flag("finish_on_two"),
        pass_locks_out=flag("pass_locks_out"),
        bombs=bombs,
        interrupts=tuple(SHAPES[name] for name in interrupts),
        jump_in=flag("jump_in"),
        peeks=_number("peeks", options["peeks"], 0, 3),
        instant_wins=_list("instant_wins", options["instant_wins"], get_args(InstantWin)),
        instant_win_price=_number("instant_win_price", options["instant_win_price"], 1, 100),
        scoring=one_of("scoring", get_args(Scoring)),
        penalties=_penalties(options["penalties"]),
        loss_cap=None if cap is None else _number("loss_cap", cap, 1, 1000),
    )
    if not rules.pair_runs and not rules.bomb_shapes.isdisjoint(PAIR_RUNS):
        raise BadOption(
            "bombs",
            "a pair_run bomb needs pair_runs to be true.",
            "muốn chặt bằng đôi thông (pair_run) thì pair_runs phải là true.",
        )
    if rules.penalties and rules.loss_cap is None:
        raise BadOption(
            "penalties",
            "a price list needs a loss_cap, so that a seat's hold covers what it can lose.",
            "có bảng phạt thì phải có loss_cap, để số chip tạm giữ đủ trả khi thua.",
        )
    return rules


def _one_of(option: str, value: object, choices: Sequence[object]) -> Any:
    # In Python 1 == True == 1.0, so the type is compared too.
    if value in choices and type(value) is type(choices[0]):
        return value
    allowed = ", ".join(str(choice).lower() for choice in choices) or "—"
    raise BadOption(
        option,
        f"{quoted(value)} is not one of the allowed values ({allowed}).",
        f"{quoted(value)} không nằm trong các giá trị cho phép ({allowed}).",
    )


def _number(option: str, value: object, least: int, most: int) -> int:
    if type(value) is int and least <= value <= most:
        return value
    raise BadOption(
        option,
        f"{quoted(value)} is not a whole number from {least} to {most}.",
        f"{quoted(value)} không phải là số nguyên từ {least} đến {most}.",
    )


def _list(option: str, value: object, choices: Sequence[str]) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise BadOption(
            option, f"{quoted(value)} is not a list.", f"{quoted(value)} không phải là danh sách."
        )
    for index, entry in enumerate(value):
        if option == "interrupts" and entry not in choices:
            raise BadOption(
                option,
                f"{quoted(entry)} is not a key of bombs.",
                f"{quoted(entry)} không có trong bảng bombs.",
            )
        if _one_of(option, entry, choices) in value[:index]:
            raise BadOption(option, f"{entry} is listed twice.", f"{entry} bị ghi hai lần.")
    return tuple(value)


def _bombs(table: object) -> tuple[Bomb, ...]:
    if not isinstance(table, dict):
        raise BadOption(
            "bombs",
            'give a table such as {"quad": ["twos:1"]}.',
            'hãy cho một bảng như {"quad": ["twos:1"]}.',
        )
    for name in table:
        _one_of("bombs", name, [shape.name for shape in BOMB_SHAPES])
    bombs = []
    # In a fixed order, so that equal rules are equal however a database orders the keys.
    for shape in (shape for shape in BOMB_SHAPES if shape.name in table):
        others = [name for name in table if name != shape.name]
        targets = _list("bombs", table[shape.name], [*TWOS_TARGETS, *others])
        if not targets:
            raise BadOption(
                "bombs",
                f"{shape.name} needs at least one target.",
                f"{shape.name} phải chặt được ít nhất một thứ.",
            )
        bombs.append(Bomb(shape, targets))
    return tuple(bombs)


def _penalties(prices: object) -> Penalties | None:
    if prices is None:
        return None
    if not isinstance(prices, dict) or set(prices) != set(Penalties._fields):
        wanted = ", ".join(Penalties._fields)
        raise BadOption(
            "penalties",
            f"give null or exactly these prices: {wanted}.",
            f"hãy cho null hoặc đúng các mức phạt này: {wanted}.",
        )
    return Penalties(*(_number("penalties", prices[name], 0, 100) for name in Penalties._fields))
