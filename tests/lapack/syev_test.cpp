#include <cmath>

#include "support/orthogonal.hpp"

namespace support {
namespace {

using routine::syev;

struct eig3 : syev {
  static constexpr const char* name = "eig3";
  SMALTI_TEST_CALL(A, w, V) { return sm::eig3(s, A, w, V); }
};

struct eig2 : syev {
  static constexpr const char* name = "eig2";
  SMALTI_TEST_CALL(A, w, V) { return sm::eig2(s, A, w, V); }
};

subject serial() { return in_kernel<syev, float, sm::thread, any_size>(); }

SMALTI_EXECUTOR_SUITE(Syev);

TEST_P(Syev, RunTimeSizes) {
  const std::vector<subject> all{
      serial(),
      in_kernel<syev, complex_double, sm::lanes<4>, any_size, as::upper | as::padded, as::padded, as::row_major>(),
      in_kernel<syev, double, unsynced<sm::block<>>, any_size>()};
  check(where(), all, {{0}, {1}, {2}, {6}});
  check_at_random(where(), all, 12, 1);
  check_block_shapes(where(), all, {3});
  check_mismatches(where(), all);
  verify(where(), serial(), {wide ? 260 : 40}, {});
}

TEST_P(Syev, StaticSizes) {
  check(where(), {in_kernel<syev, float, sm::thread, size<3>>(),
                  in_kernel<syev, complex_float, sm::lanes<8>, size<7>, as::upper>(),
                  in_kernel<syev, double, sm::block<>, size<5>>()});
  verify(where(), in_kernel<syev, float, sm::warp, size<18>>(), {}, {}, 5);
  verify(where(), in_kernel<syev, double, sm::block<128>, size<35>>(), {}, {}, 1);
}

TEST_P(Syev, RepeatedValuesAndExtremeScales) {
  for (const subject& tested : cover<syev>::for_input<float, size<3>>() + cover<eig3>::exactly<float, size<3>>() +
                                   std::vector{in_kernel<syev, float, sm::thread, size<3>>()}) {
    for (const dense& A : {identity(3), diagonal_matrix(column({0, 0, 1})), filled(3, 3, 0),
                           diagonal_matrix(column({3e38, -1e5, 2e30}))}) {
      EXPECT_EQ(check_problem(where(), tested, A).operands[1], rounded(eigenvalues(A), precision::f32));
    }
    for (const double scale : {1e-36, 1.0, 1e38}) check_problem(where(), tested, filled(3, 3, scale));
    EXPECT_EQ(execute_one(where(), tested, {filled(3, 3, 3e38), filled(3, 1, 0), filled(3, 3, 0)}).result, 1);
  }
}

TEST_P(Syev, ElementsWhoseSquaresOverflow) {
  const auto expect_values = [&](const subject& tested, const dense& A) {
    const dense w = check_problem(where(), tested, scaled(A, 1e20)).operands[1];
    EXPECT_FLOAT_EQ(w(A.rows - 2), 1e20F) << name_of(tested);
    EXPECT_FLOAT_EQ(w(A.rows - 1), 3e20F) << name_of(tested);
  };
  for (const subject& tested : cover<syev>::for_input<float, size<2>>() + cover<eig2>::exactly<float, size<2>>()) {
    expect_values(tested, by_rows({{2, 1}, {1, 2}}));
  }
  for (const subject& tested : cover<eig3>::exactly<float, size<3>>()) {
    expect_values(tested, by_rows({{2, 1, 0}, {1, 2, 0}, {0, 0, 0}}));
  }
}

TEST_P(Syev, SameBitsAnywhereInABatch) {
  if (where().is_gpu() || where().kind == target::random)
    check_repeatable(where(), cover<syev>::for_input<float, size<3>>(), {3});
}

// The matrices on which tridiagonal iterations are known to stall or to lose accuracy.
TEST_P(Syev, StructuredMatrices) {
  const int n = 21;
  const auto banded = [&](auto diagonal, auto beside) {
    return tabulated(n, n, [&](int i, int j) {
      return i == j ? diagonal(i) : std::abs(i - j) == 1 ? beside(std::min(i, j)) : 0.0;
    });
  };
  const auto one = [](int) { return 1.0; };
  for (const dense& A :
       {banded([](int i) { return std::abs(i - 10.0); }, one), banded([](int) { return 0.0; }, one),
        banded(one, [](int) { return 1.5e-7; }), banded(one, [](int i) { return i % 3 == 2 ? 0.0 : 1.0; }),
        banded([](int i) { return std::pow(0.01, i); }, [](int i) { return std::pow(0.01, i + 0.5); }),
        banded([](int i) { return std::pow(0.01, n - i); }, [](int i) { return std::pow(0.01, n - i); }),
        tabulated(n, n, [](int i, int j) { return 1.0 / (i + j + 1); }),
        tabulated(n, n, [&](int i, int j) { return i + j == n - 1 ? 1.0 : 0.0; }),
        filled(n, n, 1) + scaled(identity(n), 1e-6)}) {
    check_problem(where(), serial(), A);
  }
}

// In memory the first row of V is found last, from the others. A graded spectrum leaves no large element in it.
TEST_P(Syev, VectorsInMemoryStayOrthogonalAsTheOrderGrows) {
  const int n = 128;
  generator draw(precision::f32, 1);
  for (int turn = 0; turn < 2; ++turn) {
    const dense A = draw.with_eigenvalues(draw.with_random_signs(falling_values(spectrum::geometric, n, 1e7)));
    const dense V = check_problem(where(), serial(), A).operands[2];
    EXPECT_LT(orthogonality_residual(V, precision::f32), 3) << "in units of n eps / 2";
  }
}

/// Gives both decompositions outputs in shared memory that nothing has written.
struct into_fresh_memory {
  const float* A;
  float* values;

  SMALTI_HOST_DEVICE void operator()() const {
    float* fresh = sm::shared_memory<float>();
    const auto matrix = [](auto* p) { return sm::matrix(p, 2, 2); };
    sm::syev(sm::thread{}, matrix(A), sm::vector(values, 2), matrix(fresh));
    sm::gesvd(sm::thread{}, matrix(A), matrix(fresh + 4), sm::vector(values + 2, 2), matrix(fresh + 8));
  }
};

TEST_P(Syev, OutputsAreNotReadFirst) {
  const buffer<float> A(where(), {0, 2, 2, 3});
  const buffer<float> values(where(), 4);
  ASSERT_TRUE(succeeded(run(where(), {1, 1, 12 * sizeof(float)}, into_fresh_memory{A.data(), values.data()})));
  const std::vector<float> found = values.read();
  EXPECT_LE(distance({4, 1, {found.begin(), found.end()}}, column({-1, 4, 4, 1})), 2e-6);
}

TEST_P(Syev, Batched) {
  const subject shared_warp = from_host<syev, float, size<9>>();
  check(where(), {shared_warp, from_host<syev, complex_float, size<3>, as::upper | as::pointers>()});
  if (where().is_gpu() || where().kind == target::random) check_repeatable(where(), {shared_warp});
}

TEST_P(Syev, BatchedWithRunTimeSizes) {
  const subject tested = from_host<syev, double, any_size, as::upper | as::padded>();
  for (const int n : {0, 1, 2, 9}) verify(where(), tested, {n}, {});
  verify(where(), tested, {35}, {}, 1);
  if (where().is_gpu()) verify(where(), tested, {180}, {}, 2);  // Too large for shared memory
}

}  // namespace
}  // namespace support
