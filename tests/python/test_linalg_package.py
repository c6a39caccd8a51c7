"""The installed package, and what is special to each framework's arrays."""

import ctypes
import gc
import importlib.metadata
import os
import subprocess
import sys
import threading
import time
import tracemalloc
import weakref
from pathlib import Path

import numpy as np
import pytest
import robots
from kinds import KINDS, assert_close, conditioned, random

import smalti
from smalti import linalg

DATA = Path(__file__).resolve().parents[2] / "data"


def test_robot_problems(la):
    robots.check_dynamics(la, DATA)
    robots.check_gains(la, DATA)


def test_it_needs_no_framework_and_no_driver():
    program = """if True:
        import sys, numpy, smalti
        assert smalti.linalg.det(2 * numpy.eye(3)) == 8
        assert not {"torch", "jax", "jaxlib", "cupy", "scipy"} & set(sys.modules)
        assert not any(name in open("/proc/self/maps").read() for name in ("libcuda.", "libnvrtc."))
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_process_may_end_while_daemon_threads_are_in_calls():
    program = """if True:
        import numpy, smalti, threading, time
        def work(a):
            while True: smalti.linalg.svd(a)
        for n in 0, 0, 8: threading.Thread(target=work, args=(numpy.eye(n),), daemon=True).start()
        time.sleep(0.02)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_headers_compile_from_include_dir():
    source = DATA.parent / "tests/packaging/consumer/serial.cpp"
    subprocess.run(["g++", "-std=c++17", "-fsyntax-only", "-I", smalti.include_dir(), source], check=True)


def test_metadata():
    assert smalti.__version__ == importlib.metadata.version("smalti")
    assert (Path(smalti.__file__).parent / "py.typed").exists()


def test_a_strided_input_is_not_copied():
    a = random((400, 16, 16))[::-2].mT
    tracemalloc.start()
    linalg.det(a)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < a.nbytes / 10


def test_numpy_elements_that_are_not_aligned():
    a = conditioned((3, 4, 4), np.complex128)
    shifted = np.zeros(a.nbytes + 8, np.uint8)[8:].view(a.dtype).reshape(a.shape)
    field = np.zeros(a.shape, [("value", a.dtype), ("tag", np.uint8)])["value"]
    for view in (shifted, field):
        view[...] = a
        assert_close(linalg.inv(view), np.linalg.inv(a))


def test_calls_keep_no_references():
    a, bad = np.eye(3), np.zeros((3, 3))
    before = sys.getrefcount(a), sys.getrefcount(bad)
    x = linalg.solve(a, a)
    with pytest.raises(smalti.LinAlgError):
        linalg.solve(bad, a)
    with pytest.raises(ValueError, match="b has shape"):
        linalg.solve(a, bad[:2])
    result = weakref.ref(x)
    del x
    gc.collect()
    after = sys.getrefcount(a), sys.getrefcount(bad)
    assert (after, result()) == (before, None)


def test_other_threads_run_during_a_call():
    a, ticks = random((40, 32, 32)), 0
    interval = sys.getswitchinterval()
    sys.setswitchinterval(60)  # Only a thread that gives the GIL up then lets another run.
    try:
        worker = threading.Thread(target=linalg.svd, args=(a,))
        worker.start()
        while worker.is_alive():
            ticks += 1
            time.sleep(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert ticks > 3


def test_an_array_on_a_gpu_that_cannot_be_used_is_explained():
    class Elsewhere(np.ndarray):
        """Its DLPack capsule names another kind of device."""

        def __dlpack__(self, **options):
            capsule = np.asarray(self).__dlpack__()
            get_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
            tensor = get_pointer(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
            ctypes.c_int.from_address(tensor + 8).value = self.device_type
            return capsule

    b = np.eye(2).view(Elsewhere)
    b.device_type = 2
    error, words = (ValueError, "GPU 0, and a is on the CPU") if smalti.has_gpu_kernels else (RuntimeError, "CPU alone")
    with pytest.raises(error, match=f"^solve: b is on .*{words}"):
        linalg.solve(np.eye(2), b)
    b.device_type = 10
    with pytest.raises(ValueError, match=r"^solve: b is on a device that is neither"):
        linalg.solve(np.eye(2), b)


@pytest.fixture(params=["torch", "gpu_torch"])
def tensors(request):
    return KINDS[request.param]()


def test_lazy_conjugates_and_negatives(tensors):
    a = conditioned((3, 4, 4), np.complex128) + 4j * np.eye(4)
    conjugate = tensors.put(a).conj()
    assert conjugate.is_conj()
    assert conjugate.imag.is_neg()
    assert_close(tensors.get(linalg.inv(conjugate)), np.linalg.inv(a.conj()))
    assert_close(tensors.get(linalg.inv(conjugate.imag)), np.linalg.inv(-a.imag))


@pytest.mark.parametrize(
    ("value", "words"), [("0", "Specialisation is off"), ("1", "kernel: specialised"), ("no", "must be 0 or 1")]
)
def test_the_environment_turns_specialisation_off_on_a_gpu(value, words):
    KINDS["gpu_cupy"]()  # It skips where the framework, the GPU or the kernels are absent.
    program = "import cupy, smalti; print(smalti.explain(smalti.linalg.cholesky, cupy.eye(2)))"
    environment = {**os.environ, "SMALTI_SPECIALIZE": value}
    said = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=False)
    assert words in said.stdout + said.stderr


def test_explain_says_where_a_call_ran(tensors):
    a = tensors.put(np.eye(3))
    assert ("potrf" if a.is_cuda else "on the CPU") in smalti.explain(linalg.cholesky, a, upper=True)
    with pytest.raises(smalti.LinAlgError):
        smalti.explain(linalg.cholesky, -a)
    linalg.cholesky(a)
    assert smalti.explain(int) == ""


def test_a_result_is_an_ordinary_tensor(tensors):
    torch = tensors.torch
    a = torch.nn.Parameter(tensors.put(np.eye(3)))
    assert linalg.inv(a).grad_fn is not None
    with torch.no_grad():
        result = linalg.inv(a)
    assert not result.requires_grad
    assert result.resize_(100).shape == (100,)
    with torch.inference_mode():
        assert linalg.inv(a).is_inference()


def test_frameworks_and_layouts_do_not_mix(tensors):
    a = tensors.put(np.eye(3))
    with pytest.raises(TypeError, match=r"^solve: b is a PyTorch tensor, and a is a NumPy array"):
        linalg.solve(np.eye(3), a)
    with pytest.raises(TypeError, match=r"^solve: b .*(NumPy|ndarray)"):
        linalg.solve(a, np.eye(3))
    with pytest.raises(TypeError, match=r"^solve: b, of type torch.float64, is not a dense array"):
        linalg.solve(a, a.to_sparse())
    if a.is_cuda:
        with pytest.raises(ValueError, match=r"^solve: b is on the CPU, and a is on GPU 0"):
            linalg.solve(a, a.cpu())
