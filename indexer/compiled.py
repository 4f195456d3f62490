"""The one use of numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a loop on first use, and keep the result on disk.

    Kernels take their output and scratch arrays as arguments: allocating inside one doubles its compile time, which
    every user waits for once.
    """
    options = {"cache": True, "nogil": True, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, _nrt=False, **options))


def inlined(function: Function) -> Function:
    """A piece of a kernel. The cache notices edits only to the kernel's own file, so keep the two together."""
    return cast(Function, numba.njit(function, fastmath=True, error_model="numpy", forceinline=True, _nrt=False))
