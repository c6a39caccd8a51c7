#include "nvidia/at_vendor.hpp"
#include "support/orthogonal.hpp"
#include "support/routines.hpp"

namespace support {
namespace {

using namespace routine;
using sm::nvidia::thread;

SMALTI_EXECUTOR_SUITE(NvidiaCholesky);

TEST_P(NvidiaCholesky, Block) {
  check(where(), {at_vendor<posv, op::posv, float, forced<64>, size<7, 3>, as::upper | as::padded, as::row_major>(),
#ifdef SMALTI_WIDE_TESTS
                  at_vendor<posv, op::posv, double, unsynced<forced<96>>, size<33>, as::row_major, as::padded>(),
                  at_vendor<posv, op::posv, complex_float, forced<32>, size<5, 2>, as::upper | as::conjugated>(),
                  at_vendor<potrf, op::potrf, float, forced<256>, size<64>>(),
                  at_vendor<potrf, op::potrf, double, sm::nvidia::block<32>, size<1>>(),
                  at_vendor<potrs, op::potrs, double, forced<128>, size<12, 5>, as::packed, as::padded>()
#endif
                 });
}

TEST_P(NvidiaCholesky, Triangles) {
  check(where(),
        {at_vendor<trsm, op::trsm, double, forced<32>, size<6, 9>, as::upper | as::unit, as::padded>(),
#ifdef SMALTI_WIDE_TESTS
         at_vendor<trsm, op::trsm, float, forced<128>, size<19, 2>, as::lower | as::transposed, as::row_major>(),
         at_vendor<trsm, op::trsm, complex_double, forced<64>, size<4>, as::lower | as::conjugated>()
#endif
        });
}

SMALTI_EXECUTOR_SUITE(NvidiaLu);

TEST_P(NvidiaLu, Solves) {
  const std::vector<subject> with_free_pivots{
      at_vendor<gesv, op::gesv, float, forced<64>, size<9, 2>, as::row_major, as::run_time | as::padded>()};
  check(where(), with_free_pivots);
  check_mismatches(where(), with_free_pivots);
  check(where(), {at_vendor<gesv, op::gesv, double, thread, size<4>, as::packed, as::raw>()});
}

SMALTI_EXECUTOR_SUITE(NvidiaQr);

TEST_P(NvidiaQr, Overdetermined) {
  check(where(), {at_vendor<gels, op::gels, float, forced<64>, size<11, 2, 4>, as::padded>()});
}

#ifdef SMALTI_WIDE_TESTS

TEST_P(NvidiaCholesky, Thread) {
  check(where(), {at_vendor<posv, op::posv, float, thread, size<6>>(),
                  at_vendor<potrf, op::potrf, double, thread, size<4>, as::upper | as::padded>(),
                  at_vendor<potrs, op::potrs, double, thread, size<3>, as::row_major, as::padded>(),
                  at_vendor<trsm, op::trsm, float, thread, size<5, 2>, as::lower>()});
}

TEST_P(NvidiaCholesky, RunTimeSizesAndTilesAreNative) {
  check(where(), {at_vendor<potrf, op::potrf, float, sm::nvidia::block<64>, size<5>, as::tile>()});
  const std::vector<subject> free{at_vendor<posv, op::posv, float, sm::nvidia::block<64>, any_size>()};
  check(where(), free, {{9, 2}});
  check_mismatches(where(), free);
}

/// A positive definite matrix needs no pivoting, even with its rows scaled. With a column of zeros it must fail there.
struct plain_gesv : can_fail {
  static constexpr const char* name = "unpivoted gesv";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::output}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::gesv(s, A, sm::no_pivoting, B); }
  static constexpr auto judge = judge_solution;

  static void make(test_case& item, generator& draw, const trial& on) {
    const dense scales = tabulated(on.size.m, 1, [](int i, int /*j*/) { return i + 1; });
    const dense A =
        rounded(product(diagonal_matrix(scales), draw.positive_definite(family::random, on.size.m)), on.type);
    item.operands[1] = draw.right_hand_sides(family::random, A, on.size.n);
    if (item.may_fail) item.info = 1 + draw.below(A.cols);
    item.operands[0] = item.system =
        tabulated(A.rows, A.cols, [&](int i, int j) { return j + 1 == item.info ? 0.0 : A.at(i, j); });
  }
};

/// Solves the transposed system, so A is to be passed as the transpose of the matrix that is factored.
struct plain_getrf_and_getrs : plain_gesv {
  static constexpr const char* name = "unpivoted getrf and transposed getrs";
  SMALTI_TEST_CALL(A, B) {
    const int info = sm::getrf(s, sm::transposed(A), sm::no_pivoting);
    return info != 0 ? info : sm::getrs(s, A, sm::transposed(sm::no_pivoting), B);
  }

  static void make(test_case& item, generator& draw, const trial& on) {
    item.may_fail = false;
    plain_gesv::make(item, draw, on);
  }
};

TEST_P(NvidiaLu, Block) {
  check(where(), {at_vendor<gesv, op::gesv, double, unsynced<forced<128>>, size<35>, as::padded, as::raw>(),
                  at_vendor<getrf, op::getrf, float, forced<32>, size<13, 5>>(),
                  at_vendor<getrf, op::getrf, float, forced<1024>, size<40, 40>>(),
                  at_vendor<getrf, op::getrf, double, forced<96>, size<4, 11>, as::row_major>(),
                  at_vendor<getrs, op::getrs, float, forced<64>, size<8, 3>, as::transposed, as::transposed>(),
                  at_vendor<getrs, op::getrs, complex_double, forced<32>, size<5>, as::transposed, as::transposed>()});
}

TEST_P(NvidiaLu, Thread) {
  check(where(), {at_vendor<getrf, op::getrf, float, thread, size<5, 3>, as::padded, as::padded>(),
                  at_vendor<getrs, op::getrs, float, thread, size<4, 2>>()});
}

TEST_P(NvidiaLu, NoPivoting) {
  check(where(), {at_vendor<plain_gesv, op::gesv, float, forced<64>, size<17, 2>>(),
                  at_vendor<plain_gesv, op::gesv, double, thread, size<3>>(),
                  at_vendor<plain_getrf_and_getrs, op::gesv, double, forced<32>, size<6, 2>>()});
}

TEST_P(NvidiaLu, RefusesAPivotOutOfRange) {
  const subject tested = at_vendor<getrs, op::getrs, float, forced<64>, size<8, 3>, as::transposed, as::transposed>();
  const problem given{identity(8), filled(8, 1, 9), filled(8, 3, 1)};
  const outcome found = execute_one(where(), tested, given);
  EXPECT_EQ(found.result, -2);
  EXPECT_EQ(found.operands, given);
}

TEST_P(NvidiaQr, Factors) {
  check(where(), {at_vendor<geqrf, op::geqrf, double, forced<128>, size<34, 1, 20>>(),
                  at_vendor<geqrf, op::geqrf, float, forced<32>, size<3, 1, 7>, as::row_major, as::padded>(),
                  at_vendor<geqrf, op::geqrf, float, thread, size<5, 1, 3>>()});
}

TEST_P(NvidiaQr, OtherSystems) {
  check(where(), {at_vendor<gels, op::gels, double, forced<32>, size<3, 2, 8>, as::packed, as::packed, as::row_major>(),
                  at_vendor<gels, op::gels, complex_float, forced<64>, size<4, 1, 6>>(),
                  at_vendor<gels, op::gels, double, thread, size<5, 1, 3>>(),
                  at_vendor<gels, op::gels, float, thread, size<2, 1, 4>>()});
}

#endif

}  // namespace
}  // namespace support
