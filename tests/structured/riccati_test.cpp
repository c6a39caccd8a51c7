// One step of the Riccati recursion, and of its dual, the Kalman filter.
#include <smalti/host/kalman.hpp>
#include <smalti/host/riccati.hpp>

#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/fused_cases.hpp"

namespace support {
namespace {

// There are m states, and k inputs or measurements.

struct gain : can_fail {
  static constexpr const char* name = "riccati_gain";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m}, {e.m, e.k}, {e.k, e.k, as::symmetric}, {e.m, e.m, as::symmetric}, {e.k, e.m, as::output}};
  }
  SMALTI_TEST_CALL(A, B, R, P, K) { return sm::riccati_gain(s, A, B, R, P, alpha * alpha, K, results...); }
  static constexpr auto make = make_riccati_gain;
  static constexpr auto judge = judge_riccati_gain;
};

struct predict : cannot_fail {
  static constexpr const char* name = "kalman_predict";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m}, {e.m, e.m, as::symmetric}, {e.m, 1, as::output}, {e.m, e.m, as::output}};
  }
  SMALTI_TEST_CALL(F, Q, x, P) { return sm::kalman_predict(s, F, Q, x, P); }
  static constexpr auto make = make_kalman_predict;
  static constexpr auto judge = judge_kalman_predict;
};

struct update : can_fail {
  static constexpr const char* name = "kalman_update";
  static constexpr signature operands(extents e) {
    return {{e.k, e.m}, {e.k, e.k, as::symmetric}, {e.k, 1}, {e.m, 1, as::output}, {e.m, e.m, as::output}};
  }
  SMALTI_TEST_CALL(H, R, z, x, P) { return sm::kalman_update(s, H, R, z, x, P, results...); }
  static constexpr auto make = make_kalman_update;
  static constexpr auto judge = judge_kalman_update;
};

struct predict_with_work : predict {
  static constexpr signature operands(extents e) {
    const int length = static_cast<int>(sm::kalman_predict_workspace(e.m));
    return {
        {e.m, e.m}, {e.m, e.m, as::symmetric}, {e.m, 1, as::output}, {e.m, e.m, as::output}, {length, 1, as::output}};
  }
  SMALTI_TEST_CALL(F, Q, x, P, work) { return sm::kalman_predict(s, F, Q, x, P, work); }
};

/// For a routine with no operand to spare. Its workspace starts as NaN, and follows operand I in the same array.
template <class Routine, int I>
struct with_work_behind : Routine {
  static void make(test_case& item, generator& draw, const trial& on) {
    Routine::make(item, draw, on);
    const operand_spec whole = on.tested.which.operands(on.size).operands[I];
    dense& array = item.operands[I];
    array.rows = whole.rows;
    array.cols = whole.cols;
    array.values.resize(array.index(0, whole.cols), not_a_number);
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const operand_spec part = Routine::operands(on.size).operands[I];
    test_case before = given;
    outcome after = found;
    for (dense* array : {&before.operands[I], &after.operands[I]}) *array = leading(*array, part.rows, part.cols);
    Routine::judge(says, on, before, after);
  }
};

struct gain_with_work : with_work_behind<gain, 4> {
  static constexpr signature operands(extents e) {
    signature all = gain::operands(e);
    if (e.k > 0) all.operands[4].cols += static_cast<int>(sm::riccati_gain_workspace(e.m, e.k) / e.k);
    return all;
  }
  SMALTI_TEST_CALL(A, B, R, P, K_and_work) {
    const int n = B.rows();
    const int m = B.cols();
    return sm::riccati_gain(s, A, B, R, P, alpha * alpha, sm::matrix(K_and_work.data(), m, n),
                            sm::vector(K_and_work.data() + m * n, m * (K_and_work.cols() - n)));
  }
};

struct update_with_work : with_work_behind<update, 3> {
  static constexpr signature operands(extents e) {
    signature all = update::operands(e);
    all.operands[3].rows += static_cast<int>(sm::kalman_update_workspace(e.m, e.k));
    return all;
  }
  SMALTI_TEST_CALL(H, R, z, x_and_work, P) {
    const int n = H.cols();
    return sm::kalman_update(s, H, R, z, sm::vector(x_and_work.data(), n), P,
                             sm::vector(x_and_work.data() + n, x_and_work.rows() - n));
  }
};

/// A block of any shape, and in the wide suite every scope.
template <class Routine, class T>
void check_with_work(const executor& where) {
  const subject block = in_kernel<Routine, T, sm::block<>, any_size>();
  const std::vector<extents> sizes{{0, 1, 2}, {1, 1, 1}, {2, 1, 5}, {9, 1, 4}};
  check(where, {block}, sizes);
  check_block_shapes(where, {block}, {5, 1, 3});
  if constexpr (wide) check(where, cover<Routine>::template exactly<T, any_size>(), sizes);
}

SMALTI_EXECUTOR_SUITE(Riccati);
SMALTI_EXECUTOR_SUITE(Kalman);

TEST_P(Riccati, BatchedGain) { check(where(), {from_host<gain, float, size<12, 1, 4>>()}); }

TEST_P(Riccati, GainInTheCallersWorkspace) { check_with_work<gain_with_work, double>(where()); }

TEST_P(Kalman, InTheCallersWorkspace) {
  check_with_work<predict_with_work, double>(where());
  check_with_work<update_with_work, float>(where());
}

TEST_P(Kalman, InAKernel) {
  constexpr unsigned tile = as::tile;
  check(where(), {in_kernel<predict, double, sm::lanes<2>, size<4>, as::row_major, as::upper, tile, tile | as::lower>(),
                  in_kernel<update, float, sm::lanes<8>, size<6, 1, 3>, as::packed, as::upper, tile, tile, tile>()});
}

/// Nothing but tiles comes between the reading of a view and its writing.
TEST_P(Kalman, ViewsBesideTiles) {
  constexpr unsigned tile = as::tile;
  check(where(), {in_kernel<predict, float, sm::lanes<4>, size<2>, as::packed, tile>(),
                  in_kernel<update, float, sm::lanes<4>, size<2, 1, 2>, as::packed, tile, tile, tile>()});
}

TEST_P(Kalman, BatchedWithRunTimeSizes) {
  const subject tested = from_host<update, double, any_size>();
  check(where(), {tested}, {{1, 1, 1}, {3, 1, 0}, {2, 1, 5}});
  verify(where(), tested, {23, 1, 6}, {}, 4);
}

TEST_P(Kalman, UpdatesEveryItemOfAnyCount) {
  check_counts(where(), {from_host<update, double, any_size>()}, batch_counts(where()), {2, 1, 1});
}

TEST(RiccatiOnTheHost, NamesTheArgumentThatDoesNotFit) {
  const sm::thread s{};
  float* const none = nullptr;
  for (int wrong = 2; wrong <= 8; ++wrong) {
    const auto A = [&](int argument) { return sm::matrix(none, argument == wrong ? 3 : 2, 2); };
    const auto x = [&](int argument) { return sm::vector(none, argument == wrong ? 3 : 2); };
    const auto knots = [&](int argument) { return sm::stack(A(0), argument == wrong ? 3 : 2); };
    const auto work = sm::vector(none, 1);  // Always too short
    EXPECT_EQ(sm::kalman_predict(s, A(1), A(2), x(3), A(4), work), -std::min(wrong, 5));
    EXPECT_EQ(sm::kalman_update(s, A(1), A(2), x(3), x(4), A(5), work), -std::min(wrong, 6));
    EXPECT_EQ(sm::riccati_gain(s, A(1), A(2), A(3), A(4), 0, A(6), work), wrong == 5 ? -7 : -std::min(wrong, 7));
    EXPECT_EQ(sm::riccati_sweep(s, knots(1), knots(2), knots(3), knots(4), A(5), 0, knots(7), work),
              wrong == 6 ? -8 : -wrong);
  }
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Riccati, EveryScope) {
  constexpr unsigned tile = as::tile;
  const subject block = in_kernel<gain, float, sm::block<>, size<12, 1, 4>>();
  check(where(), {block, in_kernel<gain, double, sm::thread, size<4, 1, 2>, as::row_major>(),
                  in_kernel<gain, float, sm::warp, size<14, 1, 7>, tile, tile, tile, tile | as::upper, tile>(),
                  in_kernel<gain, double, sm::block<128>, size<36, 1, 12>>(), from_host<gain, float, size<14, 1, 7>>(),
                  from_host<gain, float, size<36, 1, 12>>(), from_host<gain, double, size<14, 1, 7>, as::padded>()});
  check_block_shapes(where(), {block}, {});
  check_repeatable(where(), {from_host<gain, float, size<14, 1, 7>>()});
  check(where(), {from_host<gain, float, any_size>()}, {{0, 1, 2}, {4, 1, 0}, {5, 1, 9}, {50, 1, 20}});
  check_counts(where(), {from_host<gain, float, any_size>()}, batch_counts(where()), {2, 1, 1});
}

TEST_P(Kalman, EveryScope) {
  const subject block = in_kernel<update, double, sm::block<>, size<4, 1, 2>>();
  check(where(), {block, in_kernel<predict, float, sm::thread, size<3>>(), from_host<predict, float, size<15>>(),
                  from_host<update, float, size<15, 1, 6>>(), from_host<update, double, size<4, 1, 2>>(),
                  in_kernel<predict_with_work, float, sm::lanes<2>, size<19>>()});
  check_block_shapes(where(), {block}, {});
  check(where(), {from_host<predict, double, any_size>()}, {{0}, {5}, {40}});
  check_counts(where(), {from_host<predict, double, any_size>()}, batch_counts(where()), {2});
}
#endif

}  // namespace
}  // namespace support
