"""A layer's units as one LLVM vector, which stays in registers while rows are added to it.

numba's own loops store and reload their running sums, which is several times slower.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any, NewType

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import models, register_model

from games.bots.compiled.jit import primitive
from games.bots.model.weights import WIDTH, Matrix

Units = NewType("Units", object)

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)
_INDEX = ir.IntType(32)
_FAST = ("contract", "reassoc", "nsz")


class _UnitsType(numba.types.Type):
    pass


register_model(_UnitsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_UNITS = _UnitsType("Units")


def _address(builder: Any, matrix: Any, index: Any) -> Any:
    data = builder.extract_value(matrix, 4)  # After meminfo, parent, nitems and itemsize.
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


def _put(builder: Any, matrix: Any, index: Any, units: Any) -> Any:
    builder.store(units, _address(builder, matrix, index), align=4)
    return units


def _pick(builder: Any, units: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(
        units, units, ir.Constant(ir.VectorType(_INDEX, len(lanes)), lanes)
    )


def _add_scaled(builder: Any, total: Any, scale: Any, units: Any) -> Any:
    if isinstance(scale.type, ir.DoubleType):
        scale = builder.fptrunc(scale, ir.FloatType())
    scales = _pick(builder, builder.insert_element(_ZEROS, scale, _INDEX(0)), [0] * WIDTH)
    return builder.fadd(total, builder.fmul(scales, units, flags=_FAST), flags=_FAST)


def _dot(builder: Any, left: Any, right: Any) -> Any:
    total = builder.fmul(left, right, flags=_FAST)
    while half := total.type.count // 2:
        low, high = list(range(half)), list(range(half, 2 * half))
        total = builder.fadd(_pick(builder, total, low), _pick(builder, total, high), flags=_FAST)
    return builder.extract_element(total, _INDEX(0))


def _gate(builder: Any, units: Any, by: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", by, _ZEROS), units, _ZEROS)


def _active(builder: Any, units: Any, first: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered(">", units, _ZEROS), ir.IntType(WIDTH))
    return builder.trunc(builder.lshr(bits, builder.zext(first, bits.type)), cgutils.intp_t)


zeros: Callable[[], Units] = primitive(_UNITS, lambda builder: _ZEROS)
row: Callable[[Matrix, int], Units] = primitive(
    _UNITS, lambda builder, matrix, index: builder.load(_address(builder, matrix, index), align=4)
)
put: Callable[[Matrix, int, Units], Units] = primitive(_UNITS, _put)
add: Callable[[Units, Units], Units] = primitive(_UNITS, lambda builder, a, b: builder.fadd(a, b))
add_scaled: Callable[[Units, float, Units], Units] = primitive(_UNITS, _add_scaled)
dot: Callable[[Units, Units], float] = primitive(numba.float32, _dot)
gate: Callable[[Units, Units], Units] = primitive(_UNITS, _gate)
"""The first units where the second are positive, and 0 elsewhere."""
active: Callable[[Units, int], int] = primitive(numba.int64, _active)
"""A bit for each positive unit among the 64 from the one given."""
