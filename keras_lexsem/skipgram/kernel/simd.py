"""Vector registers for Numba.

LLVM vectorises innermost loops only. The updates keep twelve registers across an inner loop over
words, so they name their vectors themselves. Rows are addressed by their place in memory, unchecked.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16 if binding.get_host_cpu_features().get("avx512f") else 8
STEP = 4 * LANES
"""The bytes of one vector."""

# `_nrt=False` leaves out reference counting, which threads would contend for. So nothing compiled allocates.
compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath=True, _nrt=False)
inlined = njit(cache=True, nogil=True, error_model="numpy", fastmath=True, _nrt=False, forceinline=True)
"""For a step that is taken at every word, since a call copies each field of the model and the batch."""

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)
_LINE = 64


class _VectorType(types.Type):
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_vector = _VectorType(f"float32x{LANES}")


def aligned_rows(count: int, width: int) -> np.ndarray:
    """Return rows of zeros that are padded to whole vectors, and begin on a cache line."""
    padded = -(-width // LANES) * LANES
    memory = np.zeros(count * padded + _LINE // 4, np.float32)
    start = -memory.ctypes.data % _LINE // 4
    return memory[start : start + count * padded].reshape(count, padded)


def draw_uniform_rows(count: int, width: int, dim: int, seed: int) -> np.ndarray:
    """Return `aligned_rows(count, width)` with the first `dim` columns uniform between `-1 / dim` and `1 / dim`."""
    rows = aligned_rows(count, width)
    np.random.default_rng(seed).random(out=rows, dtype=np.float32)
    rows -= 0.5
    rows *= 2 / dim
    rows[:, dim:] = 0
    return rows


def _call(builder: Any, name: str, result: Any, arguments: list[Any], **options: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments, **options)


@intrinsic
def load(context: Any, address: Any) -> Any:
    """Return the vector at an address."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.inttoptr(values[0], _VECTOR.as_pointer()), align=4, typ=_VECTOR)

    return _vector(types.int64), emit


@intrinsic
def store(context: Any, address: Any, vector: Any) -> Any:
    """Write a vector to an address."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[1], builder.inttoptr(values[0], _VECTOR.as_pointer()), align=4)

    return types.void(types.int64, _vector), emit


@intrinsic
def splat(context: Any, number: Any) -> Any:
    """Return a vector with one number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), values[0], _INT(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))

    return _vector(types.float32), emit


@intrinsic
def fma(context: Any, a: Any, b: Any, c: Any) -> Any:
    """Return `a * b + c`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{LANES}f32", _VECTOR, list(values), fastmath=("fast",))

    return _vector(_vector, _vector, _vector), emit


@intrinsic
def total(context: Any, vector: Any) -> Any:
    """Return the sum of a vector's lanes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        return _call(builder, name, _FLOAT, [_FLOAT(0), values[0]], fastmath=("fast",))

    return types.float32(_vector), emit


@intrinsic
def prefetch(context: Any, address: Any) -> Any:
    """Start to bring an address into the cache, to be written to, so that another core gives it up early."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer = builder.inttoptr(values[0], ir.IntType(8).as_pointer())
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, _INT(1), _INT(3), _INT(1)])

    return types.void(types.int64), emit


@compiled
def address(matrix: np.ndarray, row: int) -> int:
    """Return where a row begins."""
    return np.int64(matrix.ctypes.data) + row * matrix.strides[0]  # type: ignore[return-value]
