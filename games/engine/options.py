"""Reads rules from their JSON form, and refuses bad or conflicting options by name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import inspect as kinds

from games.engine.rules import DEFAULTS, NEED_A_CAP, OPTIONS, Bomb, Penalties, Rules
from games.engine.shapes import BOMB_SHAPES, PAIR_RUNS, SHAPES, TWOS_TARGETS
from games.engine.wording import WordedError, quoted
from tienlen_service.plumbing.messages import Message

KINDS = {name: kinds.type_info(Rules.__annotations__[name]) for name in OPTIONS}


class BadOption(WordedError):
    def __init__(self, option: str, why: Message) -> None:
        name = option if option in OPTIONS else quoted(option)
        super().__init__(Message("{name}: {why}", name=name, why=why))
        self.option, self.name, self.why = option, name, why


def read_rules(options: Mapping[str, Any]) -> Rules:
    """`options` must give every option that has no default, and nothing else."""
    for option in options:
        if option not in OPTIONS:
            raise BadOption(option, Message("there is no such option."))
    values: dict[str, Any] = {}
    for option, kind in KINDS.items():
        if option not in options:
            if option not in DEFAULTS:
                raise BadOption(option, Message("this option is missing."))
        elif option == "bombs":
            values[option] = _bombs(options[option])
        elif option == "interrupts":
            bombs = _list(option, options[option], list(options["bombs"]))
            values[option] = tuple(SHAPES[name] for name in bombs)
        else:
            values[option] = _read(option, options[option], kind)
    rules = Rules(**values)
    if not rules.pair_runs and not rules.bomb_shapes.isdisjoint(PAIR_RUNS):
        raise BadOption("bombs", Message("a run of pairs can be a bomb only with pair_runs on."))
    for option in NEED_A_CAP:
        if rules.loss_cap is None and getattr(rules, option) != DEFAULTS.get(option):
            why = Message("this needs a loss_cap, so that a seat's hold covers what it can lose.")
            raise BadOption(option, why)
    return rules


def stored_rules(options: Mapping[str, Any]) -> Rules:
    """`read_rules` for what a game has stored. Every request reads them, and few games differ."""
    return _rules_in(msgspec.json.encode(options))


@lru_cache(maxsize=256)
def _rules_in(json: bytes) -> Rules:
    return read_rules(msgspec.json.decode(json))


def _read(option: str, value: Any, kind: kinds.Type) -> Any:
    # JSON has one kind of number, so 100.0 is 100.
    if type(value) is float and value.is_integer():
        value = int(value)
    match kind:
        case kinds.BoolType():
            return _one_of(option, value, (True, False))
        case kinds.LiteralType(choices):
            return _one_of(option, value, choices)
        case kinds.IntType(ge=int(least), le=int(most)):
            if type(value) is int and least <= value <= most:
                return value
            why = Message(
                "{value} is not a whole number from {least} to {most}.",
                value=quoted(value),
                least=least,
                most=most,
            )
        case kinds.UnionType((other, kinds.NoneType())):
            return None if value is None else _read(option, value, other)
        case kinds.VarTupleType(kinds.LiteralType(choices)):
            return _list(option, value, choices)
        case kinds.VarTupleType(price, max_length=int(length)):
            if isinstance(value, list) and len(value) == length:
                return tuple(_read(option, entry, price) for entry in value)
            why = Message("give a list of {n} prices.", n=length)
        case kinds.NamedTupleType(fields=prices):
            if isinstance(value, dict) and value.keys() == set(Penalties._fields):
                return Penalties(*(_read(option, value[p.name], p.type) for p in prices))
            wanted = ", ".join(Penalties._fields)
            why = Message("give null or exactly these prices: {prices}.", prices=wanted)
        case _:
            raise NotImplementedError(kind)
    raise BadOption(option, why)


def _one_of(option: str, value: object, choices: Sequence[object]) -> Any:
    # In Python 1 == True, so the type is compared too.
    if value in choices and type(value) is type(choices[0]):
        return value
    if option == "interrupts":
        raise BadOption(option, Message("{value} is not one of the bombs.", value=quoted(value)))
    why = Message(
        "{value} is not one of the allowed values ({allowed}).",
        value=quoted(value),
        allowed=", ".join(str(choice).lower() for choice in choices),
    )
    raise BadOption(option, why)


def _list(option: str, value: object, choices: Sequence[object]) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise BadOption(option, Message("{value} is not a list.", value=quoted(value)))
    for index, entry in enumerate(value):
        if _one_of(option, entry, choices) in value[:index]:
            raise BadOption(option, Message("{value} is listed twice.", value=entry))
    return tuple(value)


def _bombs(table: object) -> tuple[Bomb, ...]:
    if not isinstance(table, dict):
        example = '{"quad": ["twos:1"]}'
        raise BadOption("bombs", Message("give a table such as {example}.", example=example))
    for name in table:
        _one_of("bombs", name, [shape.name for shape in BOMB_SHAPES])
    bombs = []
    # In a fixed order, so that equal rules are equal however a database orders the keys.
    for shape in (shape for shape in BOMB_SHAPES if shape.name in table):
        others = [name for name in table if name != shape.name]
        targets = _list("bombs", table[shape.name], [*TWOS_TARGETS, *others])
        if not targets:
            raise BadOption("bombs", Message("{bomb} needs at least one target.", bomb=shape.name))
        bombs.append(Bomb(shape, targets))
    return tuple(bombs)
