"""The one use of numba."""

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

Integer = int | np.int64
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a loop on first use, and keep the result on disk.

    Kernels take their output and scratch arrays as arguments: allocating inside one doubles its compile time, which
    every user waits for once.
    """
    options = {"cache": True, "nogil": True, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, _nrt=False, **options))


def has_been_compiled(module: ModuleType) -> bool:
    """Whether the cache on disk knows the kernels of a module."""
    kernels = [each for each in vars(module).values() if isinstance(each, numba.core.dispatcher.Dispatcher)]
    folders = {Path(each.stats.cache_path) for each in kernels if each.stats.cache_path}
    return any(any(folder.glob(f"{module.__name__.rpartition('.')[2]}.*.nbi")) for folder in folders)


def inlined(function: Function) -> Function:
    """A piece of a kernel. The cache notices edits only to the kernel's own file; else delete `__pycache__`."""
    return cast(Function, numba.njit(function, fastmath=True, error_model="numpy", forceinline=True, _nrt=False))


@numba.extending.intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        hint = builder.module.declare_intrinsic(
            "llvm.prefetch", [pointer], ir.FunctionType(ir.VoidType(), [pointer, *[number] * 3])
        )
        builder.call(hint, [builder.inttoptr(arguments[0], pointer), number(0), number(3), number(1)])

    return numba.void(numba.int64), emit


@inlined
def prefetch(array: NDArray[Any], start: int, stop: int) -> None:
    """Ask the processor to fetch these rows of an array while other work goes on."""
    first = np.int64(array.ctypes.data) + start * array.strides[0]
    for offset in range(0, (stop - start) * array.strides[0], 64):
        _prefetch(first + offset)


@inlined
def lowest_bit(mask: Integer) -> int:
    return int(trailing_zeros(mask))
