#include "blas/entry_checks.hpp"

namespace support {
namespace {

constexpr unsigned tile = as::tile;

struct axpby : exact_map<axpby, 2> {
  static constexpr const char* name = "axpby";
  SMALTI_TEST_CALL(x, y) { return sm::axpby(s, alpha, x, beta, y); }
  static constexpr argument_numbers misfits{0, 4};
  static constexpr scalars takes = scalars::alpha_and_beta;
  static void make(test_case& item, generator& draw, const trial& on) {
    if (on.how.alpha != 0.0) item.operands[0] = short_numbers(draw, on.size.m, on.size.n);  // Or else it is all NaN.
    if (on.how.beta != 0.0) item.operands[1] = short_numbers(draw, on.size.m, on.size.n);
  }
  static number entry(old_entries e) {
    return (e.how.alpha == 0.0 ? 0 : e.how.alpha * e.x()) + (e.how.beta == 0.0 ? 0 : e.how.beta * e.y());
  }
};

struct axpy : exact_map<axpy, 2> {
  static constexpr const char* name = "axpy";
  SMALTI_TEST_CALL(x, y) { return sm::axpy(s, alpha, x, y); }
  static constexpr argument_numbers misfits{0, 3};
  static constexpr scalars takes = scalars::alpha;
  static void make(test_case& item, generator& draw, const trial& on) {
    make_short_numbers(item, draw, on);
    if (on.how.alpha == 0.0) item.operands[0] = {};
  }
  static number entry(old_entries e) { return e.how.alpha == 0.0 ? e.y() : e.how.alpha * e.x() + e.y(); }
};

template <bool RealAlpha>
struct scal : exact_map<scal<RealAlpha>, 1> {
  static constexpr const char* name = "scal";
  SMALTI_TEST_CALL(x) { return sm::scal(s, alpha, x); }
  static constexpr scalars takes = scalars::alpha;
  static constexpr bool real_alpha = RealAlpha;
  static void make(test_case& item, generator& draw, const trial& on) {
    if (on.how.alpha != 0.0) make_short_numbers(item, draw, on);
  }
  static number entry(old_entries e) { return e.how.alpha == 0.0 ? 0 : e.how.alpha * e.x(); }
};

struct copy : exact_map<copy, 2> {
  static constexpr const char* name = "copy";
  SMALTI_TEST_CALL(x, y) { return sm::copy(s, x, y); }
  static number entry(old_entries e) { return e.x(); }
};

struct fill : exact_map<fill, 1> {
  static constexpr const char* name = "fill";
  SMALTI_TEST_CALL(x) { return sm::fill(s, alpha, x); }
  static number entry(old_entries e) { return e.how.alpha; }
};

struct swap : exact_map<swap, 2, true> {
  static constexpr const char* name = "swap";
  SMALTI_TEST_CALL(x, y) { return sm::swap(s, x, y); }
  static number entry(old_entries e) { return e.operand == 0 ? e.y() : e.x(); }
};

struct rot : exact_map<rot, 2, true> {
  static constexpr const char* name = "rot";
  SMALTI_TEST_CALL(x, y) { return sm::rot(s, x, y, beta, alpha); }
  static constexpr bool real_beta = true;
  static number entry(old_entries e) {
    const number c = e.how.beta;
    return e.operand == 0 ? c * e.x() + e.how.alpha * e.y() : c * e.y() - std::conj(e.how.alpha) * e.x();
  }
};

/// Alpha is the flag.
struct rotm : exact_map<rotm, 2, true> {
  static constexpr const char* name = "rotm";
  SMALTI_TEST_CALL(x, y) { return sm::rotm(s, x, y, {alpha, 2, 3, 5, 7}); }
  static number entry(old_entries e) {
    const double flag = e.how.alpha.real();
    const dense H = flag == -2  ? identity(2)
                    : flag == 0 ? by_rows({{1, 5}, {3, 1}})
                    : flag == 1 ? by_rows({{2, 1}, {-1, 7}})
                                : by_rows({{2, 5}, {3, 7}});
    return H(e.operand, 0) * e.x() + H(e.operand, 1) * e.y();
  }
};

SMALTI_EXECUTOR_SUITE(VectorUpdates);

TEST_P(VectorUpdates, AxpyAtEveryScope) {
  const std::vector<subject> all = cover<axpy, as::padded, as::row_major>::run_time();
  check(where(), all, run_time_sizes);
  check_at_random(where(), all, 40, 3);
  check_block_shapes(where(), all, {33, 5});
  check_mismatches(where(), all);
  check(where(), complex_cover<axpy>::fixed() + cover<axpy>::extreme());
}

TEST_P(VectorUpdates, NegativeIncrementStartsAtTheHighestAddress) {
  const buffer<float> x(where(), {1, 2, 3});
  const buffer<float> results(where(), 70);
  for (const subject& tested : cover<axpy, as::padded>::exactly<float, any_length>()) {
    const buffer<float> y(where(), {10, 20, 30});
    const arguments given{
        {{x.data(), 3, 1, -1, 3, 0, false, 0}, {y.data(), 3, 1, 1, 3, 0, false, 0}}, 1, 0, 1, results.data(), 0};
    ASSERT_TRUE(succeeded(tested.call(where(), {1, tested.members == sm::dynamic ? 70 : tested.members}, given)));
    EXPECT_EQ(y.read(), (std::vector<float>{13, 22, 31})) << name_of(tested);
  }
}

TEST_P(VectorUpdates, EachRoutine) {
  check_routine<axpby, complex_float, sm::lanes<8>, size<5, 3>, tile, tile>(where());
  check_routine<scal<false>, complex_double, sm::thread, size<7>, tile>(where());
  check_routine<copy, double, sm::warp, size<37>, as::padded>(where());
  check_routine<fill, float, sm::lanes<2>, size<4, 6>, as::upper | as::unit>(where());
  check_routine<swap, float, sm::block<96>, size<9, 10>, tile>(where());
  check_routine<rot, complex_double, sm::lanes<16>, size<18>, tile | as::conjugated, tile>(where());
  check_routine<rotm, double, sm::lanes<4>, size<12>>(where());
}

TEST_P(VectorUpdates, RealAxpby) {
  check(where(),
        {in_kernel<axpby, float, sm::warp, any_size, as::padded>(),
         in_kernel<axpby, double, sm::lanes<4>, size<5, 3>, tile, tile>()},
        run_time_sizes);
}

TEST_P(VectorUpdates, RotmHonoursEachFlag) {
  for (const double flag : {-2, -1, 0, 1}) {
    setting how;
    how.alpha = flag;
    verify(where(), in_kernel<rotm, double, sm::lanes<4>, size<12>>(), {}, how);
  }
}

TEST_P(VectorUpdates, RealFactorKeepsThePartsApart) {
  setting how;
  how.alpha = 2;
  const subject tested = in_kernel<scal<true>, complex_float, sm::warp, any_length>();
  EXPECT_EQ(execute_one(where(), tested, {column({{infinity, 3}})}, how).operands[0], column({{infinity, 6}}));
}

TEST_P(VectorUpdates, TrianglesAndTiles) {
  check(where(),
        {in_kernel<axpy, float, sm::warp, size<9, 9>, as::packed, tile | as::lower>(),
         in_kernel<axpy, double, unsynced<sm::block<96>>, size<11, 6>, tile, as::upper>(),
         in_kernel<copy, complex_float, sm::lanes<8>, size<5, 7>, tile | as::transposed | as::conjugated, tile>(),
         in_kernel<copy, float, sm::block<128>, size<19, 10>, tile | as::transposed>()});
  check(where(), {in_kernel<copy, float, sm::lanes<8>, any_size, as::lower, as::lower | as::transposed>()},
        run_time_sizes);
}

TEST_P(VectorUpdates, BatchesOfEveryKind) {
  check(where(),
        {from_host<axpy, float, size<3>>(), from_host<axpy, double, size<7>, as::interleaved, as::interleaved>(),
         from_host<axpy, float, size<6, 6>, as::plain, as::lower | as::pointers>(),
         from_host<copy, float, size<50, 47>, as::row_major>()});
  check(where(), {from_host<axpy, float, any_size, as::padded>()}, {{0, 3}, {5, 2}, {33, 7}, {50, 47}});
}

}  // namespace
}  // namespace support
