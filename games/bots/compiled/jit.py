"""Decorators and conversions that let numba compile plain functions and use dataclasses."""

# mypy: allow-untyped-calls

import hashlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import astuple, fields
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast, get_args

import numba
import numpy as np
from numba.extending import intrinsic, overload_method, register_jitable
from numpy.typing import NDArray

from games.bots.model import customs, features, plays, split, stakes, tells, terms, turns
from games.engine import cards

Function = TypeVar("Function", bound=Callable[..., Any])
Records: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

# Without its runtime numba counts no references to arrays, and in return cannot allocate any.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = (*sorted(Path(__file__).parent.parent.glob("*/*.py")), Path(cards.__file__))
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    register_jitable(**_OPTIONS)(function)
    return function


def entry(function: Function) -> Function:
    """For a function that Python calls. It runs without the GIL, and is cached if it can be."""
    # numba notices changes to a function's own file only. The name keys the cache on all of them.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder is writable.
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def records(values: Sequence[Any]) -> Records:
    """Dataclasses as an array, in which compiled code finds the same attributes."""
    layout = [
        (field.name, np.float64 if field.type is float else np.int64, get_args(field.type)[1:])
        for field in fields(values[0])
    ]
    return np.array([astuple(value) for value in values], np.dtype(layout, align=True))


def primitive(result: Any, build: Callable[..., Any]) -> Any:
    """A function that is written as LLVM instructions, by `build(builder, *arguments)`."""

    def typer(_context: Any, *argument_types: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
            return build(builder, *numba.core.cgutils.unpack_tuple(builder, packed[0]))

        return result(numba.types.StarArgTuple.from_types(argument_types)), generate

    return intrinsic(typer)


_count_ones = primitive(numba.int64, lambda builder, number: builder.ctpop(number))
_leading_zeros = primitive(
    numba.int64, lambda builder, number: builder.ctlz(number, numba.core.cgutils.false_bit)
)
overload_method(numba.types.Integer, "bit_count")(lambda n: lambda n: _count_ones(np.int64(n)))
overload_method(numba.types.Integer, "bit_length")(
    lambda n: lambda n: 64 - _leading_zeros(np.int64(n))
)

for _module in (cards, terms, plays, customs, stakes, turns, split, features, tells):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inner(_function)
