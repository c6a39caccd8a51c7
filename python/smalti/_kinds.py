"""What the extension module needs of each framework: an array's memory, the current stream, and new arrays.

A `device` is the number of a GPU, which is current during a call, or -1 for the CPU.
"""

import sys
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

DTYPE_NAMES = ("float16", "bfloat16", "float32", "float64", "complex64", "complex128", "int32")

Shape = tuple[int, ...]
Allocator = Callable[[Shape, Shape, Any], Any]  # (shape, C-contiguous strides, dtype) to a new array


class Kind(NamedTuple):
    """native/framework.hpp takes these by position. Each Python frame shows in a call's host time."""

    name: str
    export: Callable[[Any], object]  # A DLPack capsule, with no wait and no order among streams
    copy: Callable[[Any], Any]  # For elements that are not aligned
    on_device: Callable[[int], tuple[int, Allocator]]  # With the current stream
    dtypes: tuple[Any, ...]  # Those of DTYPE_NAMES
    address: Callable[[Any], int]
    has_scalars: bool = False  # Whether a result with no dimensions becomes a scalar


@cache
def _numpy_dtype(name: str) -> np.dtype[Any]:
    """Found late, so bfloat16 is there once a caller has imported ml_dtypes."""
    return np.dtype(name)


@cache
def _numpy() -> Kind:
    def export(array: Any) -> object:
        try:
            return array.__dlpack__(max_version=(1, 0))
        except BufferError:
            if array.dtype.kind not in "fci" or not array.dtype.isnative:  # The type is then found by its name.
                return array.view(f"u{array.itemsize}").__dlpack__(max_version=(1, 0))
            return array.copy().__dlpack__()  # Its strides are not whole elements.

    def empty(shape: Shape, strides: Shape, dtype: str) -> Any:
        return np.empty(shape, _numpy_dtype(dtype))

    address = attrgetter("ctypes.data")
    return Kind("NumPy array", export, np.array, lambda device: (0, empty), DTYPE_NAMES, address, has_scalars=True)


@cache
def _torch(torch: Any) -> Kind:
    dtypes = tuple(getattr(torch, name) for name in DTYPE_NAMES)
    to_dlpack, state = torch.utils.dlpack.to_dlpack, torch._C
    # What torch.compile's own output allocates with. It takes half the time of torch.empty.
    allocators = state._dynamo.guards

    def export(tensor: Any) -> object:
        if tensor.is_conj() or tensor.is_neg():  # DLPack has no word for either.
            tensor = tensor.resolve_conj().resolve_neg()
        return to_dlpack(tensor)

    def on_device(device: int) -> tuple[int, Allocator]:
        if device < 0:
            return 0, allocators._empty_strided_cpu
        stream = state._cuda_getCurrentRawStream(device)
        if device == state._cuda_getDevice():  # PyTorch may only have noted a change of device.
            return stream, allocators._empty_strided_cuda
        return stream, lambda shape, strides, dtype: torch.empty(shape, dtype=dtype, device=f"cuda:{device}")

    return Kind("PyTorch tensor", export, torch.clone, on_device, dtypes, torch.Tensor.data_ptr)


@cache
def _cupy(cupy: Any) -> Kind:
    def export(array: Any) -> object:
        return array.__dlpack__(stream=-1)

    def empty(shape: Shape, strides: Shape, dtype: str) -> Any:
        return cupy.ndarray(shape, _numpy_dtype(dtype))

    def on_device(device: int) -> tuple[int, Allocator]:
        return cupy.cuda.get_current_stream(device).ptr, empty

    return Kind("CuPy array", export, cupy.copy, on_device, DTYPE_NAMES, attrgetter("data.ptr"))


def kind_of(array_type: type) -> Kind | None:
    """A framework that has not been imported can have made no array."""
    if issubclass(array_type, np.ndarray):
        return _numpy()
    if (torch := sys.modules.get("torch")) is not None and issubclass(array_type, torch.Tensor):
        return _torch(torch)
    if (cupy := sys.modules.get("cupy")) is not None and issubclass(array_type, cupy.ndarray):
        return _cupy(cupy)
    return None
