// laswp, and LU with no pivoting.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

struct laswp : can_fail {
  static constexpr const char* name = "laswp";
  static constexpr signature operands(extents e) {
    return {{e.m, e.n, as::output}, {std::min(e.m, e.k), 1, as::integer}};
  }
  SMALTI_TEST_CALL(A, pivots) { return sm::laswp(s, A, pivots, results...); }

  static void make(test_case& item, generator& draw, const trial& on) {
    const int m = on.size.m;
    const int count = std::min(m, on.size.k);
    item.operands = {draw.uniform(m, on.size.n), tabulated(count, 1, [&](int, int) { return 1 + draw.below(m); })};
    if (!item.may_fail || count == 0 || on.how.shared_operand >= 0) return;
    item.operands[1](draw.below(count)) = draw.below(2) * (m + 1);
    item.info = -2;
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const dense& pivots = given.operands[1];
    std::vector<int> order(on.size.m);
    std::iota(order.begin(), order.end(), 0);
    for (int k = 0; k < pivots.rows && given.info == 0; ++k)
      std::swap(order[k], order[static_cast<int>(pivots(k)) - 1]);
    const dense P = tabulated(on.size.m, on.size.m, [&](int i, int j) { return order[i] == j ? 1 : 0; });
    says.require(found.operands[0] == product(on.has(1, as::transposed) ? transposed(P) : P, given.operands[0]),
                 "The rows are not in the right order.");
  }
};

SMALTI_EXECUTOR_SUITE(Laswp);

TEST_P(Laswp, BothDirections) {
  check(where(),
        {in_kernel<laswp, float, sm::thread, size<3, 2, 3>, as::packed, as::raw>(),
         in_kernel<laswp, complex_float, sm::lanes<8>, size<7, 3, 5>, as::tile, as::transposed>(),
         in_kernel<laswp, double, sm::block<128>, size<40, 33, 33>>(),
         in_kernel<laswp, float, sm::warp, any_size, as::row_major, as::padded>(),
         in_kernel<laswp, double, sm::block<>, any_size, as::padded, as::transposed>(),
         from_host<laswp, float, size<6, 2, 6>, as::packed, as::raw>(),
         from_host<laswp, double, size<7, 3, 4>, as::packed, as::transposed>()},
        {{13, 5, 9}});
}

TEST_P(Laswp, AnyBlockShape) {
  check_block_shapes(where(), {in_kernel<laswp, double, sm::block<>, any_size, as::padded, as::transposed>()},
                     {13, 35, 9});
}

TEST_P(Laswp, EmptyAndSurplusPivots) {
  const subject tested = in_kernel<laswp, float, sm::warp, any_size, as::row_major, as::padded>();
  check(where(), {tested}, {{0, 2, 0}, {3, 0, 3}, {3, 2, 0}});
  const problem surplus{by_rows({{1, 2}, {3, 4}}), filled(3, 1, 2)};
  const outcome found = execute_one(where(), tested, surplus);
  EXPECT_EQ(found.result, -2);
  EXPECT_EQ(found.operands, surplus);
}

/// Each row's diagonal dominates it, so elimination is stable. The rows' scales differ, so pivoting would exchange
/// them.
dense dominant(generator& draw, family kind, int rows, int cols) {
  dense A = draw.uniform(rows, cols);
  for (int k = 0; k < std::min(rows, cols); ++k) A(k, k) += 2 * cols;
  const dense scales = tabulated(rows, 1, [&](int, int) { return std::ldexp(1.0, -draw.below(10)); });
  return draw.finished(product(diagonal_matrix(scales), A), is_exact(kind) ? family::random : kind);
}

struct unpivoted_getrf : can_fail {
  static constexpr const char* name = "unpivoted getrf";
  static constexpr signature operands(extents e) { return {{e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A) { return sm::getrf(s, A, sm::no_pivoting, results...); }

  static void make(test_case& item, generator& draw, const trial& on) {
    const operand_spec shape = on.tested.which.operands(on.size).operands[0];
    dense A = dominant(draw, item.kind, shape.rows, shape.cols);
    if (item.may_fail && std::min(A.rows, A.cols) > 0) {
      item.info = 1 + draw.below(std::min(A.rows, A.cols));
      for (int i = 0; i < A.rows; ++i) A.set(i, item.info - 1, 0);
    }
    item.operands[0] = item.system = A;
    if (on.tested.passed.count > 1) item.operands[1] = draw.right_hand_sides(family::random, A, on.size.n);
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const dense& A = given.system;
    const dense in_order = tabulated(std::min(A.rows, A.cols), 1, [](int k, int) { return k + 1; });
    says.require_small("the factors", lu_residual(A, found.operands[0], in_order, on.type));
    if (on.tested.passed.count > 1) judge_solution(says, on, given, found);
  }
};

struct unpivoted_gesv : unpivoted_getrf {
  static constexpr const char* name = "unpivoted gesv";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::output}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::gesv(s, A, sm::no_pivoting, B, results...); }
  static constexpr argument_numbers misfits{1, 3};
};

/// Solves the adjoint system, so A is to be passed as the adjoint of the factors.
struct unpivoted_getrs : can_fail {
  static constexpr const char* name = "unpivoted getrs";
  static constexpr signature operands(extents e) { return {{e.m, e.m}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::getrs(s, A, sm::transposed(sm::no_pivoting), B, results...); }
  static constexpr auto judge = judge_solution;

  static void make(test_case& item, generator& draw, const trial& on) {
    const int n = on.size.m;
    const dense L = draw.lower_triangular(family::random, n, true);
    const dense U = upper_triangle(dominant(draw, family::random, n, n));
    item.system = adjoint(product(L, U));
    const dense packed = tabulated(n, n, [&](int i, int j) { return i > j ? L.at(i, j) : U.at(i, j); });
    item.operands = {adjoint(packed), draw.right_hand_sides(family::random, item.system, on.size.n)};
  }
};

SMALTI_EXECUTOR_SUITE(NoPivoting);

TEST_P(NoPivoting, StaticSizes) {
  check(where(),
        {in_kernel<unpivoted_getrf, float, sm::lanes<4>, size<7, 5>, as::tile>(),
         in_kernel<unpivoted_getrf, double, sm::block<128>, size<33, 41>>(),
         in_kernel<unpivoted_gesv, complex_float, sm::warp, size<18, 2>>(), from_host<unpivoted_gesv, float, size<6>>(),
         from_host<unpivoted_getrs, complex_double, size<5, 2>, as::transposed | as::conjugated>()});
}

TEST_P(NoPivoting, RunTimeSizes) {
  const std::vector<subject> all{in_kernel<unpivoted_gesv, double, sm::block<>, any_size, as::padded>()};
  check(where(), all, {{0, 2}, {1, 1}, {11, 3}});
  check_mismatches(where(), all);
  check_block_shapes(where(),
                     all + std::vector{in_kernel<unpivoted_getrf, float, sm::block<>, any_size>(),
                                       in_kernel<unpivoted_getrs, float, sm::block<>, any_size, as::transposed>()},
                     {7, 5});
}

TEST_P(NoPivoting, ZeroPivotOfANonsingularMatrixIsReported) {
  const subject tested = in_kernel<unpivoted_gesv, double, sm::block<>, any_size, as::padded>();
  const outcome found = execute_one(where(), tested, {by_rows({{0, 1}, {1, 0}}), column({2, 3})});
  EXPECT_EQ(found.result, 1);
  EXPECT_EQ(found.operands[1], column({2, 3}));
}

}  // namespace
}  // namespace support
