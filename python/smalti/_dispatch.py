"""Sends an operation straight to the extension module, or through the framework that must see it.

`smalti.torch._call` and `smalti.jax._call` have the arguments and results of `_core.call`.
"""

import sys
from typing import Any

from smalti import _core
from smalti._conversion import converted, holds_jax_array, namespace_of


def call(name: str, arrays: tuple[Any, ...], flags: int, check: bool, rcond: float = -1.0) -> tuple[Any, ...]:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(arrays[0], torch.Tensor):
        if not _torch_must_see(torch, arrays, check):
            try:
                return _core.call(name, arrays, flags, rcond, check)
            except TypeError:  # Nothing has run yet. A tensor with no memory is too rare to look for beforehand.
                if not any(a.is_meta or not torch._C._has_storage(a) for a in arrays):
                    raise
        from smalti.torch import _call as call_in_torch

        return call_in_torch(name, arrays, flags, rcond, check)

    if holds_jax_array(arrays) and (xp := namespace_of(arrays)) is not None:
        from smalti.jax import _call as call_in_jax

        return call_in_jax(name, converted(xp, name, arrays), flags, rcond, check)

    try:
        return _core.call(name, arrays, flags, rcond, check)
    except TypeError:  # Nothing has run yet. Arrays that need no conversion so pay nothing for it.
        if (xp := namespace_of(arrays)) is None:
            raise
    return _core.call(name, converted(xp, name, arrays), flags, rcond, check)


def is_traced(array: Any) -> bool:
    """Whether its values are unknown, so that no shape can depend on them."""
    if (torch := sys.modules.get("torch")) is not None and isinstance(array, torch.Tensor):
        return bool(
            _torch_is_tracing(torch) or array.is_meta or (array.is_cuda and torch.cuda.is_current_stream_capturing())
        )
    return (jax := sys.modules.get("jax")) is not None and isinstance(array, jax.core.Tracer)


def _torch_is_tracing(torch: Any) -> object:
    state = torch._C
    return (
        torch.compiler.is_compiling()
        or state._are_functorch_transforms_active()
        or state._len_torch_dispatch_stack()
        or state._is_tracing()
    )


def _torch_must_see(torch: Any, arrays: tuple[Any, ...], check: bool) -> object:
    """An operator takes several times the host time of a direct call, so plain tensors avoid it."""
    if _torch_is_tracing(torch) or torch.autograd.forward_ad._current_level >= 0:
        return True
    for a in arrays:
        if type(a) is not torch.Tensor or a.requires_grad:
            return True
    return check and arrays[0].is_cuda and torch.cuda.is_current_stream_capturing()
