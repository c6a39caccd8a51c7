// Level 3 past 2^31 elements, and in a graph. Kernels fill and check the matrices, whose elements follow from their
// rows.
#include <memory>
#include <vector>

#include "support/fixture.hpp"

namespace support::level3_scale {
namespace {

using view = decltype(sm::matrix(static_cast<float*>(nullptr), 0, 0));

/// Element (i, j) is first + i * slope, or `above` if j > i and that is not 0.
struct pattern {
  float first, slope = 0, above = 0;
};

/// Writes a pattern, unless it has somewhere to report a difference from it.
struct pattern_kernel {
  view A;
  pattern wanted;
  int* differs;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::index_t threads = sm::grid_shape().count() * sm::block_shape().x;
    const sm::index_t first = sm::index_t{sm::block_index().x} * sm::block_shape().x + sm::thread_index().x;
    for (sm::index_t e = first; e < sm::index_t{A.rows()} * A.cols(); e += threads) {
      const sm::index_t i = e % A.rows();
      const bool is_above = wanted.above != 0 && e / A.rows() > i;
      const float value = is_above ? wanted.above : wanted.first + static_cast<float>(i) * wanted.slope;
      if (differs == nullptr) A.data()[e] = value;
      if (A.data()[e] != value && differs != nullptr) *differs = 1;
    }
  }
};

class matrix {
 public:
  matrix(const executor& where, int rows, int cols, pattern values)
      : where_(where),
        memory_(where.memory->allocate(sizeof(float) * rows * cols), where.memory->release),
        view_(sm::matrix(static_cast<float*>(memory_.get()), rows, cols)) {
    visit(values, nullptr);
  }

  view operator*() const { return view_; }

  bool holds(pattern wanted) const {
    const buffer<int> differs(where_, std::vector<int>{0});
    visit(wanted, differs.data());
    return differs.read()[0] == 0;
  }

 private:
  void visit(pattern values, int* differs) const {
    const sm::launch_config config = where_.is_gpu() ? sm::launch_config{4096, 256} : sm::launch_config{1, 1};
    EXPECT_TRUE(succeeded(run(where_, config, pattern_kernel{view_, values, differs})));
  }

  const executor& where_;
  std::unique_ptr<void, void (*)(void*)> memory_;
  view view_;
};

/// Each routine with a triangle of order m, and n sides or terms.
void check_every_routine(const executor& where, int m, int n) {
  SCOPED_TRACE(testing::Message() << m << " by " << n);
  const auto expect = [&](const char* routine, const matrix& result, pattern wanted, auto call) {
    EXPECT_TRUE(succeeded(run_on(where, call))) << routine;
    EXPECT_TRUE(result.holds(wanted)) << routine;
  };
  const auto order = static_cast<float>(m);
  const auto terms = static_cast<float>(n);
  const matrix A(where, m, m, {2, 0, -7});
  const matrix B(where, m, n, {1});
  const matrix C(where, m, n, {3});
  expect("trmm", B, {2, 2}, [&](auto e) { return sm::trmm(e, 1, sm::lower(*A), *B); });
  expect("trsm", B, {1}, [&](auto e) { return sm::trsm(e, 1, sm::lower(*A), *B); });
  expect("symm", C, {2 * order + 3}, [&](auto e) { return sm::symm(e, 1, *A, *B, 1, *C); });
  expect("syrk", A, {terms + 2, 0, -7}, [&](auto e) { return sm::syrk(e, 1, *B, 1, *A); });
  expect("deep gemm", A, {terms}, [&](auto e) { return sm::gemm(e, 1, *B, sm::transposed(*B), 0, *A); });
  const matrix ones(where, m, m, {1});
  expect("gemm", C, {order}, [&](auto e) { return sm::gemm(e, 1, *ones, *B, 0, *C); });
}

SMALTI_EXECUTOR_SUITE(Level3Patterns);

TEST_P(Level3Patterns, EveryRoutine) { check_every_routine(where(), where().is_gpu() ? 1000 : 70, 3); }

SMALTI_GPU_SUITE(Level3AtScale);

TEST_P(Level3AtScale, HugeTriangle) { check_every_routine(where(), 46401, 70); }

TEST_P(Level3AtScale, HugeSides) { check_every_routine(where(), 301, 7200000); }

TEST_P(Level3AtScale, HugeAndThin) {
  constexpr int longest = 2147483647;
  const matrix A(where(), 1, 1, {2});
  const matrix B(where(), 1, longest, {1});
  const matrix C(where(), 1, longest, {3});
  EXPECT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::trmm(e, 2, sm::lower(*A), *B); })));
  EXPECT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::trsm(e, 1, sm::lower(*A), *B); })));
  EXPECT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::gemm(e, 1, *A, *B, 1, *C); })));
  EXPECT_TRUE(C.holds({7}));
}

TEST_P(Level3AtScale, OverlappedCallsSeeEachOthersResults) {
  constexpr int m = 1024;
  const matrix ones(where(), m, 96, {1});
  const matrix C(where(), m, m, {0});
  const auto chain = [&](auto e) {
    sm::status verdict;
    for (int round = 0; round < 100 && verdict.ok(); ++round) {
      verdict = sm::gemm(e, 1, *ones, sm::transposed(*ones), 1, *C);
      if (verdict.ok()) verdict = sm::scal(e, -1, *C);
      if (verdict.ok()) verdict = sm::gemm(e, 2, *ones, sm::transposed(*ones), -1, *C);
    }
    return verdict;
  };
  EXPECT_TRUE(succeeded(run_on(where(), chain)));
  EXPECT_TRUE(C.holds({100 * 3 * 96}));
}

TEST_P(Level3AtScale, InAGraph) {
#ifdef __CUDACC__
  constexpr int m = 300;
  const matrix A(where(), m, m, {2});
  const matrix B(where(), m, m, {1});
  const matrix C(where(), m, m, {0});
  const matrix D(where(), m, m, {0, 0, -7});
  const captured_graph graph([&](sm::device gpu) {
    EXPECT_TRUE(succeeded(sm::trmm(gpu, 1, sm::lower(*A), *B)));
    EXPECT_TRUE(succeeded(sm::trsm(gpu, 1, sm::lower(*A), *B)));
    EXPECT_TRUE(succeeded(sm::symm(gpu, 1, *A, *B, 1, *C)));
    EXPECT_TRUE(succeeded(sm::syrk(gpu, 1, *B, 1, *D)));
  });
  for (const float rounds : {0.0F, 1.0F, 2.0F}) {
    EXPECT_TRUE(C.holds({rounds * 2 * m}));
    EXPECT_TRUE(D.holds({rounds * m, 0, -7}));
    graph.replay();
  }
#endif
}

}  // namespace
}  // namespace support::level3_scale
