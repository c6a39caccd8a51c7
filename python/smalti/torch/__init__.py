"""Registers the operations of smalti.linalg as PyTorch's operators, `torch.ops.smalti`.

smalti.linalg imports this module when PyTorch must see a call. Import it yourself to load an exported program.
"""

from typing import Any

import torch

from smalti._operations import OPERATIONS, as_matrices
from smalti.torch._operators import TransformedOperator


def _call(name: str, arrays: tuple[Any, ...], flags: int, rcond: float, check: bool) -> tuple[Any, ...]:
    """smalti.linalg's way in, with the arguments and results of `_core.call`."""
    inputs = OPERATIONS[name].inputs
    for argument, array in zip(inputs, arrays, strict=True):
        if not isinstance(array, torch.Tensor):
            raise TypeError(f"{name}: {argument} must be a tensor, as {inputs[0]} is, not {type(array).__name__}.")
    arrays, index = as_matrices(name, arrays)
    if torch._C._are_functorch_transforms_active() or torch.autograd.forward_ad._current_level >= 0:
        results = _transformed(name, *arrays, flags, rcond, check)
    else:
        results = getattr(torch.ops.smalti, name)(*arrays, flags, rcond, check)
    if isinstance(results, torch.Tensor):
        results = (results,)
    if index is not None:
        results = (results[0][index], *results[1:])
    return tuple(results[:-1] if check and OPERATIONS[name].has_info else results)


@torch.compiler.allow_in_graph
def _transformed(name: str, *arguments: Any) -> Any:
    """Dynamo cannot look into it, but the tracer behind Dynamo can."""
    return TransformedOperator.apply(name, *arguments)
