"""The operators under PyTorch's transforms. The oracle is the direct call, which test_linalg* checks."""

import os
import subprocess
import sys

import numpy as np
import pytest
from framework_cases import CASES, as_tuple, dominant, gaussian, operands

from smalti import LinAlgError, linalg

torch = pytest.importorskip("torch")
pytest.importorskip("smalti.torch")

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_gpu)]
# Inductor takes half a minute of a CPU to start.
BACKEND = "inductor" if torch.cuda.is_available() or "SMALTI_WIDE_TESTS" in os.environ else "aot_eager"


def tensors(shapes, device="cpu", dtype=np.float64, **options):
    return [torch.tensor(each, device=device, **options) for each in operands(shapes, dtype)]


def chain(a, b):
    """Reaches six operators, and does not depend on the phases of any vectors."""
    w, v = linalg.eigh(a)
    u, s, vh = linalg.svd(linalg.solve(a, b), full_matrices=False)
    root = linalg.matmul(v * w.sqrt()[..., None, :], v.mH)
    return linalg.matmul(linalg.inv(linalg.cholesky(root)), linalg.matmul(u, vh)).abs().sum((-2, -1)) + s[..., 0]


def value_and_gradients(function, inputs):
    value = function(*inputs)
    return value.detach().clone(), *(each.clone() for each in torch.autograd.grad(value.sum(), inputs))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", CASES)
def test_operators_and_their_fakes_agree_with_the_direct_call(name, device):
    function, shapes = CASES[name]
    expected = as_tuple(function(*tensors(shapes, device, np.complex64)))
    results = as_tuple(function(*tensors(shapes, device, np.complex64, requires_grad=True)))
    torch.testing.assert_close(results, expected)
    with torch._subclasses.FakeTensorMode() as mode:
        fakes = as_tuple(function(*(torch.empty(s, dtype=torch.complex64, device=device) for s in shapes)))
    assert all(fake.fake_mode is mode for fake in fakes)
    assert [(x.shape, x.dtype, x.device) for x in fakes] == [(x.shape, x.dtype, x.device) for x in expected]


@pytest.mark.parametrize("name", CASES)
def test_vmap_over_any_one_input_is_a_loop(name):
    function, shapes = CASES[name]
    inputs = tensors(shapes)
    for i, x in enumerate(inputs):
        items = [as_tuple(function(*inputs[:i], each, *inputs[i + 1 :])) for each in (x, 2 * x)]
        axes = tuple(-1 if j == i else None for j in range(len(inputs)))
        results = torch.vmap(function, axes)(*inputs[:i], torch.stack([x, 2 * x], -1), *inputs[i + 1 :])
        torch.testing.assert_close(as_tuple(results), tuple(map(torch.stack, zip(*items, strict=True))))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["matmul", "cholesky", "solve", "inv", "eigh", "svd"])
def test_opcheck(name, device):
    inputs = tensors(CASES[name][1], device, requires_grad=True)
    torch.library.opcheck(getattr(torch.ops.smalti, name).default, (*inputs, 0, -1.0, True))


@pytest.mark.parametrize("device", DEVICES)
def test_one_compiled_graph_serves_every_batch_and_still_raises(device):
    compiled = torch.compile(chain, fullgraph=True, backend=BACKEND)
    for count, stance in ((5, "default"), (7, "fail_on_recompile")):
        inputs = tensors([(count, 3, 3), (3, 2)], device, requires_grad=True)
        torch._dynamo.mark_dynamic(inputs[0], 0)
        with torch.compiler.set_stance(stance):
            results = value_and_gradients(compiled, inputs)
        torch.testing.assert_close(results, value_and_gradients(chain, inputs))
    inputs[0].data[4] = 0
    with pytest.raises(LinAlgError, match="index 4"):
        compiled(*inputs)


def test_symbolic_extents_give_the_right_shapes_whichever_is_larger():
    def shapes(a):
        return [x.shape for x in linalg.svd(a, full_matrices=False)]

    compiled = torch.compile(shapes, fullgraph=True, dynamic=True, backend="eager")
    for shape in (2, 4, 3), (6, 7, 5), (2, 3, 4), (3, 3, 3):
        assert compiled(torch.ones(shape)) == shapes(torch.ones(shape))


def test_a_process_whose_first_call_is_compiled_finds_the_operators():
    program = """if True:
        import smalti, torch
        def f(a): return smalti.linalg.lstsq(a, a).x, smalti.linalg.inv_ex(a[:2])
        x, (inverse, info) = torch.compile(f, fullgraph=True, backend="eager")(2 * torch.eye(3, 2))
        assert x.tolist() == (2 * inverse).tolist() == [[1, 0], [0, 1]] and info == 0
    """
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("device", DEVICES)
def test_a_failed_item_raises_or_shows_in_info(device):
    a = torch.tensor(dominant(2, 3, 3, 3), device=device)
    a[1, 2] *= -1
    a.requires_grad_()
    assert linalg.cholesky_ex(a).info.tolist() == [[0, 0, 0], [0, 0, 1]]
    for function in linalg.cholesky, torch.vmap(linalg.cholesky):
        with pytest.raises(LinAlgError, match=r"index \(1, 2\)"):
            function(a)


def test_under_capture_only_a_failed_item_becomes_nan(monkeypatch):
    a = torch.tensor(dominant(3, 2, 2, dtype=np.complex64))
    a[1] = 0
    lu, piv, _ = linalg.lu_factor_ex(a)
    lu[1] = np.nan
    monkeypatch.setattr("smalti.torch._operators._is_captured", lambda _: True)
    torch.testing.assert_close(tuple(linalg.lu_factor(a.requires_grad_())), (lu, piv), equal_nan=True)


def test_an_exported_program_holds_the_operator():
    class Solve(torch.nn.Module):
        def forward(self, a, b):
            return linalg.solve(a, b)

    batch = torch.export.Dim("batch")
    program = torch.export.export(Solve(), (*tensors([(4, 3, 3), (3,)]),), dynamic_shapes=({0: batch}, None))
    inputs = tensors([(6, 3, 3), (3,)])
    assert "smalti.solve" in str(program)
    torch.testing.assert_close(program.module()(*inputs), torch.linalg.solve(*inputs))


def test_a_bad_argument_is_named():
    a = torch.eye(3, requires_grad=True)
    with pytest.raises(TypeError, match="solve: b "):
        linalg.solve(a, gaussian(3, dtype=np.float32))
    for device in "cpu", "meta":
        with pytest.raises(TypeError, match=r"\bb\b"):
            linalg.solve(a.to(device), torch.ones(3, dtype=torch.float64, device=device))
        with pytest.raises(ValueError, match=r"\bb\b"):
            linalg.solve(a.to(device), torch.ones(4, 2, device=device))
    with pytest.raises(ValueError, match=r"\bb\b"):
        linalg.solve(a, torch.ones(3, device="meta"))
    with pytest.raises(ValueError, match=r"inv: a\b"):
        torch.vmap(linalg.inv)(a)


def test_a_tensor_with_no_memory_and_no_gradient_gets_its_shapes():
    result = linalg.svd_ex(torch.ones(2, 4, 3, device="meta"), full_matrices=False)
    assert isinstance(result, linalg.SVDExResult)
    assert [(x.is_meta, *x.shape) for x in result] == [(True, 2, 4, 3), (True, 2, 3), (True, 2, 3, 3), (True, 2)]


@needs_gpu
@pytest.mark.parametrize("requires_grad", [False, True])
def test_a_cuda_graph_replays_on_new_inputs_and_marks_failure_with_nan(requires_grad):
    def step(*inputs):
        return value_and_gradients(chain, inputs) if requires_grad else (chain(*inputs),)

    a, b = tensors([(5, 3, 3), (5, 3, 2)], "cuda", requires_grad=requires_grad)
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        step(a, b)  # PyTorch needs a warm-up, off the default stream.
    with torch.cuda.graph(graph, stream=stream):
        results = step(a, b)
    a.data *= 2
    expected = step(*(x.detach().requires_grad_(requires_grad) for x in (a, b)))
    a.data[4] = 0
    graph.replay()
    torch.testing.assert_close([x[:4] for x in results], [x[:4] for x in expected])
    assert results[0][4].isnan()


@needs_gpu
def test_torch_compile_makes_cuda_graphs():
    torch.compiler.reset()
    compiled = torch.compile(chain, fullgraph=True, mode="reduce-overhead")
    inputs = tensors([(5, 3, 3), (3, 2)], "cuda", requires_grad=True)
    for _ in range(4):  # A warm-up, a capture and two replays
        inputs[0].data *= 2
        torch.testing.assert_close(value_and_gradients(compiled, inputs), value_and_gradients(chain, inputs))
    assert not torch._dynamo.utils.counters["inductor"]["cudagraph_skips"]
