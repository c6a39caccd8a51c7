// inverse and potri.
#include <smalti/host/inverse.hpp>

#include <cmath>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

/// As xGET03 and xPOT03: |I - X A| / (n |A| |X| eps). A is scaled first, so that its norm cannot overflow.
double inverse_residual(const dense& A, const dense& X, precision type) {
  if (A.rows == 0) return 0;
  const double root = std::ldexp(1.0, std::ilogb(max_norm(A)) / 2);
  const double norms = one_norm(scaled(A, 1 / root)) * one_norm(scaled(X, root));
  return one_norm(identity(A.rows) - product(X, A)) / norms / (A.rows * unit_roundoff(type));
}

/// The inverse of a subnormal matrix is out of range.
void keep_in_range(test_case& item) {
  if (item.kind == family::subnormal) item.kind = family::exact;
}

struct inverse : can_fail {
  static constexpr const char* name = "inverse";
  static constexpr signature operands(extents e) { return {{e.m, e.m}, {e.m, e.m, as::output}}; }
  SMALTI_TEST_CALL(A, X) { return sm::inverse(s, A, X, results...); }
  static constexpr argument_numbers misfits{1, 2};

  static void make(test_case& item, generator& draw, const trial& on) {
    keep_in_range(item);
    make_lu(item, draw, on);
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const dense& X = found.operands[on.tested.passed.count - 1];
    if (given.info == 0) says.require_small("the inverse", inverse_residual(given.system, X, on.type));
  }
};

struct inverse_in_place : inverse {
  static constexpr const char* name = "inverse in place";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::output}}; }
  SMALTI_TEST_CALL(A) { return sm::inverse(s, A, A, results...); }
};

struct potri : can_fail {
  static constexpr const char* name = "potri";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::symmetric | as::output}}; }
  SMALTI_TEST_CALL(A) { return sm::potri(s, A, results...); }
  static constexpr argument_numbers misfits{1};

  static void make(test_case& item, generator& draw, const trial& on) {
    const bool fails = item.may_fail && on.size.m > 0;
    keep_in_range(item);
    make_cholesky_factor(item, draw, on);
    if (!fails) return;
    item.info = 1 + draw.below(on.size.m);
    item.operands[0].set(item.info - 1, item.info - 1, 0);
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    if (given.info != 0) return;
    const dense X = on.has(0, as::upper) ? adjoint(found.operands[0]) : found.operands[0];
    says.require_small("the inverse", inverse_residual(given.system, hermitian_from_lower(X), on.type));
    for (int k = 0; k < X.rows; ++k) says.require(X.at(k, k).imag() == 0, "The diagonal is not real.");
  }
};

SMALTI_EXECUTOR_SUITE(Inverse);

std::vector<subject> inverses_in_memory() {
  return {in_kernel<inverse, double, sm::thread, any_size>(),
          in_kernel<inverse, complex_float, sm::lanes<4>, any_size, as::padded, as::row_major>(),
          in_kernel<inverse, float, sm::block<>, any_size, as::row_major, as::padded>()};
}

TEST_P(Inverse, StaticSizes) {
  check(where(), {in_kernel<inverse, float, sm::thread, size<3>>(), in_kernel<inverse, double, sm::lanes<2>, size<1>>(),
                  in_kernel<inverse, complex_double, sm::lanes<8>, size<7>, as::conjugated, as::row_major>(),
                  in_kernel<inverse_in_place, float, sm::warp, size<19>, as::padded>(),
                  in_kernel<inverse_in_place, double, sm::block<96>, size<35>>()});
}

TEST_P(Inverse, RunTimeSizes) {
  check(where(), inverses_in_memory(), {{0}, {1}, {2}, {9}});
  check(where(), {in_kernel<inverse_in_place, double, unsynced<sm::warp>, any_size>()}, {{34}});
  check_at_random(where(), inverses_in_memory(), 20, 2);
  check_block_shapes(where(), inverses_in_memory(), {7});
  check_mismatches(where(), inverses_in_memory());
}

TEST_P(Inverse, Tuned) {
  const subject tested = in_kernel<inverse, double, sm::tuned, size<4>>();
  check(where(), {tested});
  check_block_shapes(where(), {tested}, {});
}

TEST_P(Inverse, LargestRunTimeOrder) {
  const subject tested = inverses_in_memory()[0];
  const problem too_large{identity(257), filled(257, 257, 7)};
  const outcome refusal = execute_one(where(), tested, too_large);
  EXPECT_EQ(refusal.result, -1);
  EXPECT_EQ(refusal.operands, too_large);
  if (!wide && where().kind != target::forward) return;
  const dense cycle = tabulated(256, 256, [](int i, int j) { return (i + 1) % 256 == j ? 1 : 0; });
  EXPECT_EQ(execute_one(where(), tested, {cycle, filled(256, 256, 7)}).operands[1], transposed(cycle));
}

TEST_P(Inverse, Batched) {
  check(where(), {from_host<inverse, float, size<6>>(), from_host<inverse_in_place, double, size<18>, as::pointers>()});
}

TEST_P(Inverse, NeedsItsPivoting) {
  const dense exchange = by_rows({{0, 1}, {1, 0}});
  const std::vector<problem> batch{{exchange, filled(2, 2, 0)}, {by_rows({{1e-8, 1}, {1, 1}}), filled(2, 2, 0)}};
  for (const subject& tested : inverses_in_memory() + cover<inverse>::for_input<float, size<2>>() +
                                   std::vector{in_kernel<inverse, float, sm::lanes<2>, size<2>>()}) {
    const std::vector<outcome> found = execute(where(), tested, batch);
    EXPECT_TRUE(found[0].result == 0 && found[1].result == 0) << name_of(tested);
    EXPECT_EQ(found[0].operands[1], exchange) << name_of(tested);
    EXPECT_LE(distance(found[1].operands[1], by_rows({{-1, 1}, {1, -1e-8}})), 1e-7) << name_of(tested);
    EXPECT_FLOAT_EQ(found[1].operands[1](1, 1), -1e-8F) << name_of(tested);
  }
}

TEST_P(Inverse, BadItemsLeaveTheirNeighboursAlone) {
  std::vector<problem> batch;
  for (const dense& A :
       {diagonal_matrix(column({1, 1, 0})), filled(3, 3, not_a_number), filled(3, 3, 0), identity(3)}) {
    batch.push_back({A, filled(3, 3, 7)});
  }
  for (const subject& tested :
       inverses_in_memory() + cover<inverse>::for_input<float, size<3>>() +
           std::vector{in_kernel<inverse, float, sm::thread, size<3>>(), from_host<inverse, double, size<3>>()}) {
    SCOPED_TRACE(name_of(tested));
    const std::vector<outcome> found = execute(where(), tested, batch);
    EXPECT_EQ(found[0].result, 3);
    EXPECT_TRUE(std::isnan(max_norm(found[1].operands[1])));
    EXPECT_EQ(found[2].result, 1);
    EXPECT_EQ(found[3].result, 0);
    EXPECT_EQ(found[3].operands[1], identity(3));
  }
}

TEST_P(Inverse, HostCallRefusesAResultThatDoesNotFit) {
  const buffer<float> X(where(), 72);
  const buffer<int> info(where(), 2);
  const auto call = [&](auto X_items) {
    return run_on(where(), [&](auto e) {
      return sm::inverse(e, sm::batch(sm::matrix<6, 6>(static_cast<const float*>(X.data())), 2), X_items, info.data());
    });
  };
  EXPECT_TRUE(refused(call(sm::batch(sm::matrix<6, 6>(X.data()), 3)), sm::status_code::invalid_problem, "2 items"));
  EXPECT_TRUE(refused(call(sm::batch(sm::matrix<6, 6>(X.data()), 2, 35)), sm::status_code::invalid_layout, "X is"));
  EXPECT_TRUE(X.untouched() && info.untouched());
}

SMALTI_EXECUTOR_SUITE(Potri);

TEST_P(Potri, StaticSizes) {
  check(where(), {in_kernel<potri, double, sm::thread, size<4>>(),
                  in_kernel<potri, complex_float, sm::lanes<8>, size<7>, as::upper | as::tile>(),
                  in_kernel<potri, float, sm::warp, size<19>, as::upper>(),
                  in_kernel<potri, complex_double, sm::block<128>, size<33>>(), from_host<potri, float, size<6>>()});
}

TEST_P(Potri, RunTimeSizes) {
  const std::vector<subject> all{in_kernel<potri, complex_double, sm::lanes<16>, any_size, as::upper | as::padded>(),
                                 in_kernel<potri, float, sm::block<>, any_size>(),
                                 in_kernel<potri, float, sm::tuned, any_size>()};
  check(where(), all, {{0}, {1}, {11}});
  check_block_shapes(where(), all, {7});
  check_mismatches(where(), all);
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Inverse, EveryScope) {
  check(where(), cover<inverse>::run_time(), {{33}});
  check(where(), {in_kernel<inverse, float, sm::block<>, size<5>>(), in_kernel<inverse, float, sm::warp, size<0>>(),
                  in_kernel<inverse, float, sm::lanes<2>, size<41>>()});
}

TEST_P(Inverse, LargeBatchedSizes) {
  check(where(), {from_host<inverse, float, size<16>>(), from_host<inverse, float, size<32>>(),
                  from_host<inverse, complex_float, size<37>>(), from_host<inverse, double, size<128>>()});
  check(where(), {from_host<inverse, double, any_size>(), from_host<potri, double, any_size>()}, {{5}, {40}, {180}});
}
#endif

}  // namespace
}  // namespace support
