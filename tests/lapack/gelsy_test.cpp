// geqp3, and gelsy, which builds on it.
#include <smalti/host/derived.hpp>

#include "range_cases.hpp"
#include "support/covers.hpp"
#include "support/derived_cases.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

constexpr int steps_of(extents e) { return e.m == sm::dynamic ? sm::dynamic : std::min(e.m, e.k); }

struct geqp3 : can_fail {
  static constexpr const char* name = "geqp3";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k, as::output}, {e.k, 1, as::integer | as::output}, {steps_of(e), 1, as::output}};
  }
  SMALTI_TEST_CALL(A, columns, tau) { return sm::geqp3(s, A, columns, tau, results...); }
  static constexpr auto make = make_geqp3;
  static constexpr auto judge = judge_geqp3;
};

/// The rank is a last operand. If TakesRcond, alpha is the rcond.
template <bool TakesRcond>
struct basic_gelsy : can_fail {
  static constexpr const char* name = "gelsy";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k, as::output},
            {e.k, 1, as::integer | as::output},
            {steps_of(e), 1, as::output},
            {std::max(e.m, e.k), e.n, as::output},
            {1, 1, as::integer | as::output}};
  }
  SMALTI_TEST_CALL(A, columns, tau, B, rank) {
    const sm::rcond cut = TakesRcond ? sm::rcond{alpha} : sm::rcond{};
    if constexpr (on_host<Where>) {
      return sm::gelsy(s, A, columns, tau, B, rank, results..., cut);
    } else {
      const sm::rank_and_info found = sm::gelsy(s, A, columns, tau, B, cut);
      if (found.info >= 0 && s.rank() == s.size() - 1) rank.store(0, 0, found.rank);
      s.sync();
      return found.info;
    }
  }
  static constexpr argument_numbers misfits{0, 2, 3, 4, 0};
  static constexpr auto make = make_gelsy;
  static constexpr auto judge = judge_gelsy;
};

using gelsy = basic_gelsy<false>;
using gelsy_with_rcond = basic_gelsy<true>;

SMALTI_EXECUTOR_SUITE(Geqp3);
SMALTI_EXECUTOR_SUITE(Gelsy);

const std::vector<extents> shapes{{0, 2, 3}, {3, 1, 0}, {1, 1, 1}, {4, 0, 4}, {2, 5, 3}, {5, 1, 11}, {19, 3, 6}};

TEST_P(Geqp3, RunTimeSizes) {
  const std::vector<subject> all{in_kernel<geqp3, float, sm::lanes<4>, any_size, as::row_major, as::padded>(),
                                 in_kernel<geqp3, double, sm::block<>, any_size, as::padded, as::raw>(),
                                 in_kernel<geqp3, float, sm::tuned, any_size>()};
  check(where(), {all[0]}, shapes);
  check_block_shapes(where(), all, {6, 1, 5});
  check_mismatches(where(), all);
  verify(where(), all[1], {5, 1, 11}, {});
}

TEST_P(Geqp3, StaticSizes) {
  check(where(), {in_kernel<geqp3, double, sm::thread, size<4, 1, 3>>(),
                  in_kernel<geqp3, float, sm::lanes<8>, size<6, 1, 9>, as::packed, as::raw>(),
                  in_kernel<geqp3, double, sm::warp, size<14, 1, 7>, as::tile>()});
  verify(where(), in_kernel<geqp3, float, sm::block<128>, size<17, 1, 21>, as::tile>(), {}, {}, 6);
}

TEST_P(Geqp3, Batched) { check(where(), {from_host<geqp3, float, size<7, 1, 7>, as::packed, as::raw>()}); }

TEST_P(Geqp3, StepsThatShareALoopAcrossRegisters) {
  verify(where(), from_host<geqp3, double, size<11, 1, 13>, as::packed, as::raw>(), {}, {}, 6);
}

TEST_P(Geqp3, OnTheCrowdedPlan) {
  verify(where(), from_host<geqp3, double, size<17, 1, 17>, as::packed, as::raw>(), {}, {}, 9);
}

TEST_P(Geqp3, AgreesWithLapack) {
  generator draw(precision::f64, 1);
  for (const auto& [m, n] : {std::pair{9, 6}, {4, 7}}) {
    const dense A = draw.uniform(m, n);
    const problem wanted = pivoted_qr_of(A);
    const outcome found = execute_one(where(), in_kernel<geqp3, double, sm::block<>, any_size, as::padded, as::raw>(),
                                      {A, filled(n, 1, 0), filled(std::min(m, n), 1, 0)});
    for (int i = 0; i < 3; ++i) EXPECT_LT(distance(found.operands[i], wanted[i]), 1e-13) << "operand " << i;
  }
}

TEST_P(Geqp3, BatchedWithRunTimeSizes) {
  const subject tested = from_host<geqp3, double, any_size, as::padded, as::raw>();
  check(where(), {tested}, {{0, 1, 3}, {3, 1, 0}, {2, 1, 5}, {9, 1, 4}});
  verify(where(), tested, {37, 1, 20}, {}, 3);
  if (where().is_gpu()) verify(where(), tested, {210, 1, 150}, {}, 2);  // Too large for shared memory
}

TEST_P(Geqp3, OrdersColumnsWhoseSquaresAreOutOfRange) {
  const dense A = rounded(diagonal_matrix(column({1e-40, 1e25, 1e-30, 1, 1e35, 1e-25, 1})), precision::f32);
  for (const subject& tested : {from_host<geqp3, float, size<7, 1, 7>, as::packed, as::raw>(),
                                in_kernel<geqp3, float, sm::lanes<4>, any_size, as::row_major, as::padded>()}) {
    const outcome found = execute_one(where(), tested, {A, filled(7, 1, 0), filled(7, 1, 0)});
    EXPECT_EQ(found.result, 0);
    EXPECT_EQ(found.operands[1], column({5, 2, 4, 7, 6, 3, 1}));
  }
}

TEST_P(Gelsy, RunTimeSizes) {
  const std::vector<subject> all{
      in_kernel<gelsy, float, sm::thread, any_size>(), in_kernel<gelsy, float, sm::tuned, any_size>(),
      in_kernel<gelsy, double, sm::block<>, any_size, as::row_major, as::padded, as::padded>()};
  check(where(), {all[0]}, shapes);
  check_at_random(where(), {all[0]}, 12, 30);
  check_block_shapes(where(), all, {4, 2, 5});
  check_mismatches(where(), all);
  verify(where(), all[1], {7, 3, 4}, {});
}

TEST_P(Gelsy, StaticSizes) { check(where(), {in_kernel<gelsy, double, sm::lanes<4>, size<4, 2, 7>>()}); }

subject batched_gelsy() {
  return from_host<gelsy, float, size<9, 2, 6>, as::packed, as::raw, as::packed, as::packed, as::raw>();
}

TEST_P(Gelsy, Batched) { check(where(), {batched_gelsy()}); }

outcome solved(const executor& where, const subject& tested, const dense& A, const dense& B, double rcond = -1) {
  setting how;
  how.alpha = rcond;
  return execute_one(where, tested, {A, filled(A.cols, 1, 0), filled(std::min(A.rows, A.cols), 1, 0), B, column({-7})},
                     how);
}

TEST_P(Gelsy, SharesTheSolutionBetweenEqualColumns) {
  std::vector<subject> all{in_kernel<gelsy, float, sm::thread, any_size>(),
                           in_kernel<gelsy, double, sm::lanes<4>, any_size>(),
                           in_kernel<gelsy, float, sm::warp, any_size>(),
                           in_kernel<gelsy, double, sm::block<>, any_size, as::row_major, as::padded, as::padded>()};
#ifdef SMALTI_WIDE_TESTS
  all = all + cover<gelsy>::exactly<float, size<3, 1, 2>>();
#endif
  for (const subject& tested : all) {
    SCOPED_TRACE(name_of(tested));
    const outcome found = solved(where(), tested, filled(3, 2, 1), filled(3, 1, 2));
    EXPECT_EQ(found.result, 0);
    EXPECT_EQ(found.operands[4](0), 1);
    EXPECT_LT(distance(leading(found.operands[3], 2, 1), column({1, 1})), 20 * unit_roundoff(tested.type));
  }
}

TEST_P(Gelsy, AtTheEndsOfTheRange) {
  const dense A = tabulated(9, 6, [](int i, int j) { return (i % 3 + 1) * (j % 2 + 1); });
  const dense B = leading(A, 9, 2);
  const dense X = tabulated(6, 2, [](int i, int j) { return (i % 2 + 1) * (j + 1) / 15.0; });
  for (const subject& tested : {in_kernel<gelsy, float, sm::thread, any_size>(), batched_gelsy()}) {
    for (const auto& [a, b] : {std::pair{0x1p125, 0x1p125}, {0x1p-149, 0x1p-149}, {0x1p-140, 0x1p-40}, {1, 0x1p125}}) {
      const outcome found = solved(where(), tested, scaled(A, a), scaled(B, b));
      EXPECT_EQ(found.result, 0) << a;
      EXPECT_EQ(found.operands[4](0), 1) << a;
      EXPECT_LT(distance(scaled(leading(found.operands[3], 6, 2), a / b), X), 1e-6) << a;
    }
  }
}

TEST_P(Gelsy, AgreesWithLapackAtTheEndsOfTheRange) {
  const auto compare = [&](const subject& tested, extents shape) {
    check_ends_of_range(tested.type, shape,
                        [&](const dense& A, const dense& B) { return solved(where(), tested, A, B).operands[3]; });
  };
  compare(in_kernel<gelsy, double, sm::lanes<4>, size<4, 2, 7>>(), {4, 2, 7});
  compare(batched_gelsy(), {9, 2, 6});
}

TEST_P(Gelsy, RcondSetsTheRank) {
  const subject tested = in_kernel<gelsy_with_rcond, float, sm::thread, any_size>();
  const dense A = diagonal_matrix(column({0x1p-10, 1, 0x1p-30, 0}));
  const dense b = filled(4, 1, 1);
  EXPECT_EQ(solved(where(), tested, A, b).operands[3], column({0x1p10, 1, 0, 0}));
  EXPECT_EQ(solved(where(), tested, A, b, 0.01).operands[3], column({0, 1, 0, 0}));
  EXPECT_EQ(solved(where(), tested, A, b, 0).operands[3], column({0x1p10, 1, 0x1p30, 0}));
  EXPECT_EQ(solved(where(), tested, A, b, 0).operands[4](0), 3);
}

TEST_P(Gelsy, TheDefaultSeesThroughRoundingErrors) {
  for (const extents shape : {extents{2, 1, 2}, {3, 1, 3}, {3, 1, 2}, {6, 1, 4}}) {
    verify(where(), in_kernel<gelsy, float, sm::thread, any_size>(), shape, {}, 1000);
  }
}

TEST_P(Gelsy, HostCallsCheckTheirArguments) {
  const buffer<float> room(where(), 100);
  const buffer<int> ints(where(), 20);
  const auto solve = [&](int rows_of_b, int* columns, int* rank) {
    return run_on(where(), [&](auto executor) {
      return sm::gelsy(executor, sm::matrix(room.data(), 2, 3), columns, sm::vector(room.data() + 10, 2),
                       sm::vector(room.data() + 20, rows_of_b), rank, ints.data() + 11);
    });
  };
  constexpr auto invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(refused(solve(2, ints.data(), ints.data() + 10), invalid, "gelsy: B is 2 x 1, but must be 3 x 1"));
  EXPECT_TRUE(refused(solve(3, nullptr, ints.data() + 10), invalid, "columns is a null"));
  EXPECT_TRUE(refused(solve(3, ints.data(), nullptr), invalid, "rank is a null"));
  EXPECT_TRUE(room.untouched() && ints.untouched());

  room.write(std::vector<float>(100, 3));
  ASSERT_TRUE(succeeded(solve(3, ints.data(), ints.data() + 10)));
  EXPECT_EQ(ints.read()[10], 1);
  EXPECT_NEAR(room.read()[22], 1 / 3.0, 1e-6);
}

TEST(GelsyOnHost, Order128) { verify({}, in_serial<gelsy, float, any_size>(), {128, 2, 128}, {}, 3); }

#ifdef SMALTI_WIDE_TESTS
TEST_P(Geqp3, OtherScopesAndSizes) {
  check(where(), cover<geqp3>::extreme());
  check(where(),
        {in_kernel<geqp3, float, sm::block<>, size<4, 1, 4>>(),
         in_kernel<geqp3, double, sm::lanes<16>, size<13, 1, 5>>(), from_host<geqp3, float, size<37, 1, 24>>()});
}

TEST_P(Gelsy, OtherScopesAndSizes) {
  check(where(),
        {in_kernel<gelsy, float, sm::thread, size<3, 1, 2>>(), in_kernel<gelsy, double, sm::warp, size<14, 3, 5>>(),
         in_kernel<gelsy, float, sm::block<96>, size<5, 2, 20>>(),
         from_host<gelsy, double, size<5, 1, 18>, as::pointers, as::packed, as::packed, as::packed, as::raw>()});
  check_repeatable(where(), {batched_gelsy()});
}

TEST_P(Gelsy, LargeSizes) {
  const subject any = from_host<gelsy, double, any_size, as::packed, as::raw, as::packed, as::packed, as::raw>();
  check(where(), {any}, {{9, 2, 9}, {20, 1, 33}});
  for (const extents shape : {extents{128, 2, 128}, {150, 1, 260}}) verify(where(), any, shape, {}, 3);
}
#endif

}  // namespace
}  // namespace support
