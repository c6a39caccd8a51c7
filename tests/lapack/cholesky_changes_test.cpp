// The factor of a changed matrix: by a shift, by a floor on its pivots, or by a term of rank one.
#include <cmath>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

/// With alpha as the shift and beta as the floor.
struct adjusted_posv : routine::posv {
  static constexpr const char* name = "shifted and floored posv";
  SMALTI_TEST_CALL(A, B) { return sm::posv(s, A, B, results..., sm::pivot_floor{beta}, sm::diagonal_shift{alpha}); }
  static constexpr bool real_alpha = true;
  static constexpr bool real_beta = true;

  /// The eigenvalues of the shifted matrix lie above the floor, and so do its pivots.
  static void make(test_case& item, generator& draw, const trial& on) {
    const dense I = identity(on.size.m);
    const dense A = draw.positive_definite(family::random, on.size.m) + scaled(I, on.how.beta - on.how.alpha);
    item.operands[0] = rounded(A, on.type);
    item.system = item.operands[0] + scaled(I, on.how.alpha);
    item.operands[1] = draw.right_hand_sides(family::random, item.system, on.size.n);
  }
};

struct shifted_potrf : routine::potrf {
  static constexpr const char* name = "shifted potrf";
  SMALTI_TEST_CALL(A) { return sm::potrf(s, A, results..., sm::diagonal_shift{alpha}); }
  static constexpr bool real_alpha = true;
};

SMALTI_EXECUTOR_SUITE(CholeskyOptions);

std::vector<subject> adjusted_in_memory() { return {in_kernel<adjusted_posv, float, sm::block<>, any_size>()}; }

TEST_P(CholeskyOptions, ShiftedSystems) {
  check(where(),
        adjusted_in_memory() +
            std::vector{in_kernel<adjusted_posv, complex_double, sm::lanes<8>, size<7, 2>, as::upper>()},
        {{9, 2}});
}

TEST_P(CholeskyOptions, FloorComesAfterTheShift) {
  setting how;
  how.alpha = 3;
  how.beta = 4;
  for (const subject& tested : adjusted_in_memory() + std::vector{from_host<adjusted_posv, double, size<3>>()}) {
    const outcome found =
        execute_one(where(), tested, {diagonal_matrix(column({13, -8, 0})), column({16, 8, 12})}, how);
    EXPECT_EQ(found.result, 0) << name_of(tested);
    EXPECT_LE(distance(found.operands[0], diagonal_matrix(column({4, 2, 2}))), 1e-6) << name_of(tested);
    EXPECT_LE(distance(found.operands[1], column({1, 2, 3})), 1e-6) << name_of(tested);
  }
}

// Added to the diagonal beforehand, this shift would be lost to rounding.
TEST_P(CholeskyOptions, SmallShiftRescuesASingularMatrix) {
  setting how;
  how.alpha = 1e-4;
  const subject tested = from_host<shifted_potrf, float, size<2>>();
  const std::vector<outcome> found = execute(where(), tested, {{filled(2, 2, 0x1p26)}, {filled(2, 2, -1)}}, how);
  EXPECT_EQ(found[0].result, 0);
  EXPECT_FLOAT_EQ(found[0].operands[0](1, 0), 8192);
  EXPECT_FLOAT_EQ(found[0].operands[0](1, 1), 0.01F);
  EXPECT_EQ(found[1].result, 1);
}

/// Sets L, and x = L p for a p of norm 0.9. A downdate fails where the norm of the start of p passes 1.
template <int Sign>
void make_change(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  const family kind = is_exact(item.kind) ? family::exact : item.kind;
  const dense L = rounded(cholesky_factor(draw.positive_definite(kind, n)), on.type);
  dense p = draw.uniform(n, 1);
  p = scaled(p, 0.9 / frobenius_norm(p));
  if (Sign < 0 && item.may_fail && n > 0) {
    item.info = 1 + draw.below(n);
    p.set(item.info - 1, 0, 1.25);
  }
  const dense x = rounded(product(L, p), on.type);
  item.system = product(L, adjoint(L)) + scaled(product(x, adjoint(x)), Sign);
  item.operands = {on.has(0, as::upper) ? adjoint(L) : L, x};
}

struct update : can_fail {
  static constexpr const char* name = "cholesky_update";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric | as::output}, {e.m, 1, as::output}};
  }
  SMALTI_TEST_CALL(L, x) { return sm::cholesky_update(s, L, x, results...); }
  static constexpr argument_numbers misfits{1, 2};
  static constexpr auto make = make_change<1>;

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    if (given.info == 0) return judge_potrf(says, on, given, found);
    says.require(found.operands[0] == given.operands[0], "L has changed.");
  }
};

struct downdate : update {
  static constexpr const char* name = "cholesky_downdate";
  SMALTI_TEST_CALL(L, x) { return sm::cholesky_downdate(s, L, x, results...); }
  static constexpr auto make = make_change<-1>;
};

SMALTI_EXECUTOR_SUITE(CholeskyUpdate);

std::vector<subject> updates() {
  return {in_kernel<update, float, sm::thread, size<3>>(), in_kernel<update, double, sm::tuned, any_size>(),
          in_kernel<update, complex_float, sm::block<>, any_size, as::upper | as::padded, as::padded>()};
}

std::vector<subject> downdates() {
  return {in_kernel<downdate, float, sm::lanes<2>, size<3>>(), in_kernel<downdate, complex_float, sm::warp, any_size>(),
          in_kernel<downdate, float, sm::block<>, any_size>()};
}

TEST_P(CholeskyUpdate, StaticSizes) {
  check(where(), {in_kernel<update, complex_double, sm::lanes<8>, size<7>, as::upper | as::tile, as::tile>(),
                  in_kernel<update, double, sm::block<128>, size<49>>(),
                  in_kernel<downdate, complex_double, sm::warp, size<18>, as::upper | as::tile, as::tile>(),
                  in_kernel<downdate, double, sm::block<128>, size<49>>(), from_host<update, float, size<6>>(),
                  from_host<downdate, double, size<6>, as::upper>()});
}

TEST_P(CholeskyUpdate, RunTimeSizes) {
  check(where(), updates() + downdates(), {{0}, {1}, {11}});
  check_block_shapes(where(), updates() + downdates(), {7});
  check_mismatches(where(), updates() + downdates());
}

TEST_P(CholeskyUpdate, FactorsWhoseSquaresAreOutOfRange) {
  for (const double scale : {0x1p120, 0x1p-120}) {
    const dense before = scaled(by_rows({{3, 0, 0}, {0, 1, 0}, {0, 0, 1}}), scale);
    const dense after = scaled(by_rows({{5, 0, 0}, {0, 1, 0}, {0, 0, 1}}), scale);
    const dense x = column({4 * scale, 0, 0});
    for (const subject& tested : updates()) {
      EXPECT_LE(distance(execute_one(where(), tested, {before, x}).operands[0], after), 4e-6 * scale)
          << name_of(tested);
    }
    for (const subject& tested : downdates()) {
      EXPECT_LE(distance(execute_one(where(), tested, {after, x}).operands[0], before), 4e-6 * scale)
          << name_of(tested);
    }
  }
}

TEST_P(CholeskyUpdate, BuildsAFactorFromZeroAndReportsWhereItIsSingular) {
  const subject tested = updates()[0];
  const outcome found = execute_one(where(), tested, {filled(3, 3, 0), column({-2, 4, 0})});
  EXPECT_EQ(found.result, 2);
  EXPECT_LE(distance(found.operands[0], by_rows({{2, 0, 0}, {-4, 0, 0}, {0, 0, 0}})), 1e-6);
}

TEST_P(CholeskyUpdate, ReportsWhatIsNotFiniteOrNotDefinite) {
  for (const subject& tested : updates() + downdates()) {
    for (const double bad : {not_a_number, infinity}) {
      EXPECT_EQ(execute_one(where(), tested, {identity(3), column({0, bad, 0})}).result, 2) << name_of(tested);
    }
  }
  for (const subject& tested : downdates()) {
    const outcome found = execute_one(where(), tested, {identity(3), column({0, 0, 1})});
    EXPECT_EQ(found.result, 3) << name_of(tested);
    EXPECT_EQ(found.operands[0], identity(3)) << name_of(tested);
  }
}

}  // namespace
}  // namespace support
