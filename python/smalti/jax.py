"""Registers the operations of smalti.linalg as XLA's foreign calls, for the CPU and for CUDA.

smalti.linalg imports this module when it meets a JAX array.
"""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import Primitive
from jax.extend.mlir.dialects import sdy
from jax.interpreters import ad, batching, mlir, xla

from smalti import _core
from smalti._errors import check_info
from smalti._operations import OPERATIONS, as_matrices, per_item

_TARGET = "smalti"


def _call(name: str, arrays: tuple[Any, ...], flags: int, rcond: float, check: bool) -> tuple[Any, ...]:
    """smalti.linalg's way in, with the arguments and results of `_core.call`."""
    results: tuple[Any, ...] = _run(name, arrays, flags, rcond)
    if not (check and OPERATIONS[name].has_info):
        return results
    values, info = results[:-1], results[-1]
    if isinstance(info, jax.core.Tracer):
        return tuple(x if x.dtype == np.int32 else jnp.where(per_item(info != 0, x), np.nan, x) for x in values)
    if info.any():
        check_info(name, info)
    return values


def _describe(name: str, arrays: Sequence[Any], flags: int) -> list[tuple[tuple[int, ...], str]]:
    return _core.describe(name, [(x.shape, x.dtype.name) for x in arrays], flags)


@partial(jax.jit, static_argnums=(0, 2, 3), inline=True)
def _run(name: str, arrays: tuple[Any, ...], flags: int, rcond: float) -> tuple[Any, ...]:
    _describe(name, arrays, flags)  # A bad argument is named before JAX trips over it.
    arrays, index = as_matrices(name, arrays)
    first, *others = _bind(arrays, name=name, flags=flags, rcond=rcond)
    return (first if index is None else first[index], *others)


def _bind(arrays: Sequence[Any], *, name: str, **options: Any) -> Any:
    """The primitive's inputs all have one batch shape, since only then can XLA split them alike between devices."""
    pairs = list(zip(arrays, OPERATIONS[name].item_ranks, strict=True))
    batch = np.broadcast_shapes(*(x.shape[:-rank] for x, rank in pairs))
    return _primitive.bind(*(jnp.broadcast_to(x, batch + x.shape[-rank:]) for x, rank in pairs), name=name, **options)


def _result_types(*inputs: Any, name: str, flags: int, rcond: float) -> list[Any]:
    """A result is sharded, or varies within a shard_map, along every mesh axis that an input's batch does."""
    first = inputs[0]
    specs = [next((x.sharding.spec[i] for x in inputs if x.sharding.spec[i]), None) for i in range(first.ndim - 2)]
    sharding = next((x.sharding for x in inputs if not x.sharding.mesh.empty), first.sharding)
    varying = frozenset().union(*(x.manual_axis_type.varying for x in inputs))
    common = {
        "weak_type": False,
        "sharding": sharding.update(spec=jax.P(*specs)),
        "manual_axis_type": first.manual_axis_type.update(varying=varying),
    }
    return [first.update(shape, np.dtype(dtype), **common) for shape, dtype in _describe(name, inputs, flags)]


def _sharding_rule(inputs: Sequence[Any], results: Sequence[Any]) -> Any:
    """Tells Shardy that the arrays share their batch axes, and no others."""
    sizes = list(inputs[0].shape[:-2])
    shared = len(sizes)

    def mapping(array: Any) -> Any:
        own = range(len(sizes), len(sizes) + array.ndim - shared)
        sizes.extend(array.shape[shared:])
        return sdy.TensorMappingAttr.get([sdy.DimMappingAttr.get([i]) for i in itertools.chain(range(shared), own)])

    of_inputs, of_results = [mapping(x) for x in inputs], [mapping(x) for x in results]
    return sdy.OpShardingRuleAttr.get(sizes, of_inputs, of_results, is_custom=True)


def _lower(context: Any, *operands: Any, name: str, flags: int, rcond: float) -> Any:
    attributes = {
        "mhlo.frontend_attributes": mlir.ir_attribute({"num_batch_dims": str(context.avals_in[0].ndim - 2)}),
        "sdy.sharding_rule": _sharding_rule(context.avals_in, context.avals_out),
    }
    lowering = jax.ffi.ffi_lowering(_TARGET, extra_attributes=attributes)
    return lowering(context, *operands, operation=name, flags=np.uint32(flags), rcond=np.float64(rcond))


def _vmap(arrays: Sequence[Any], axes: Sequence[int | None], **options: Any) -> tuple[Any, list[int]]:
    leading = [x if axis is None else jnp.moveaxis(x, axis, 0) for x, axis in zip(arrays, axes, strict=True)]
    results = _bind(leading, **options)
    return results, [0] * len(results)


def _refuse_derivative(*_: Any, name: str, **options: Any) -> NoReturn:
    raise NotImplementedError(f"smalti.linalg: {name} has no derivative in JAX. Use stop_gradient, or jnp.linalg.")


# jax.ffi.ffi_call would gather a sharded batch, since it cannot be given a sharding rule.
_primitive = Primitive("smalti")
_primitive.multiple_results = True
_primitive.def_impl(partial(xla.apply_primitive, _primitive))
_primitive.def_abstract_eval(_result_types)
batching.primitive_batchers[_primitive] = _vmap
ad.primitive_jvps[_primitive] = _refuse_derivative

for _platform, _handler in _core.xla_handlers.items():
    jax.ffi.register_ffi_target(_TARGET, _handler, platform=_platform)
    mlir.register_lowering(_primitive, _lower, platform=_platform.lower())
jax.ffi.register_ffi_target_as_batch_partitionable(_TARGET)
