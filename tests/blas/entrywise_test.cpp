#include <algorithm>

#include "blas/entry_checks.hpp"

namespace support {
namespace {

constexpr unsigned tile = as::tile;

struct mask_of_less {
  template <class T>
  SMALTI_HOST_DEVICE bool operator()(T a, T b) const {
    return a < b;
  }
};

struct compare : cannot_fail {
  static constexpr const char* name = "transform of two inputs";
  static constexpr signature operands(extents e) {
    return {{e.m, e.n, as::output | as::integer}, {e.m, e.n}, {e.m, e.n}};
  }
  SMALTI_TEST_CALL(mask, x, y) { return sm::transform(s, mask, mask_of_less{}, x, y); }
  static constexpr argument_numbers misfits{0, 3, 4};
  static void make(test_case& item, generator& draw, const trial& on) {
    for (const int i : {1, 2}) item.operands[i] = short_numbers(draw, on.size.m, on.size.n, 2);
  }
  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const problem& in = given.operands;
    require_entries(says, on, found, 0, [&](int i, int j) { return in[1](i, j) < in[2](i, j) ? 1 : 0; });
  }
};

struct add_position {
  template <class T>
  SMALTI_HOST_DEVICE T operator()(int i, int j, T a) const {
    return a + static_cast<T>(i - 64 * j);
  }
};

struct by_position : exact_map<by_position, 1> {
  static constexpr const char* name = "transform by position";
  SMALTI_TEST_CALL(A) { return sm::transform(s, A, add_position{}); }
  static number entry(old_entries e) { return e.x() + 1.0 * (e.i - 64 * e.j); }
};

struct clamp : exact_map<clamp, 1> {
  static constexpr const char* name = "clamp";
  SMALTI_TEST_CALL(x) { return sm::clamp(s, alpha, beta + 1, x); }
  static void make(test_case& item, generator& draw, const trial& on) {
    dense& x = item.operands[0] = scaled(short_numbers(draw, on.size.m, on.size.n), 3);
    if (item.may_fail && !x.values.empty()) x(0) = item.turn % 2 == 0 ? not_a_number : -infinity;
  }
  static number entry(old_entries e) { return std::clamp(e.x().real(), e.how.alpha.real(), e.how.beta.real() + 1); }
};

struct set_identity : exact_map<set_identity, 1> {
  static constexpr const char* name = "set_identity";
  SMALTI_TEST_CALL(A) { return sm::set_identity(s, A); }
  static number entry(old_entries e) { return e.i == e.j ? 1 : 0; }
};

struct add_to_diagonal : exact_map<add_to_diagonal, 1> {
  static constexpr const char* name = "add_to_diagonal";
  SMALTI_TEST_CALL(A) { return sm::add_to_diagonal(s, alpha, A); }
  static number entry(old_entries e) { return e.i == e.j ? e.x() + e.how.alpha : e.x(); }
};

struct scale_rows : exact_map<scale_rows, 2> {
  static constexpr const char* name = "scale_rows";
  static constexpr signature operands(extents e) { return {{e.m, 1, as::real}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(d, A) { return sm::scale_rows(s, d, A); }
  static constexpr argument_numbers misfits{1, 0};
  static number entry(old_entries e) { return e.first.at(e.i) * e.y(); }
};

struct scale_columns : exact_map<scale_columns, 2> {
  static constexpr const char* name = "scale_columns";
  static constexpr signature operands(extents e) { return {{e.n, 1}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(d, A) { return sm::scale_columns(s, d, A); }
  static constexpr argument_numbers misfits{1, 0};
  static number entry(old_entries e) { return e.first.at(e.j) * e.y(); }
};

struct transpose : exact_map<transpose, 2> {
  static constexpr const char* name = "transpose";
  static constexpr signature operands(extents e) { return {{e.m, e.n}, {e.n, e.m, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::transpose(s, A, B); }
  static number entry(old_entries e) { return e.first.at(e.j, e.i); }
};

template <class Routine>
struct square_map : exact_map<Routine, 1> {
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::output}}; }
  static constexpr argument_numbers misfits{1};
};

struct transpose_in_place : square_map<transpose_in_place> {
  static constexpr const char* name = "transpose in place";
  SMALTI_TEST_CALL(A) { return sm::transpose(s, A); }
  static number entry(old_entries e) { return e.first.at(e.j, e.i); }
};

struct adjoint_onto_itself : square_map<adjoint_onto_itself> {
  static constexpr const char* name = "adjoint onto itself";
  SMALTI_TEST_CALL(A) { return sm::transpose(s, sm::conjugated(A), A); }
  static number entry(old_entries e) { return std::conj(e.first.at(e.j, e.i)); }
};

struct transpose_onto_itself : square_map<transpose_onto_itself> {
  static constexpr const char* name = "transpose onto itself";
  SMALTI_TEST_CALL(A) { return sm::transpose(s, A, A); }
  static number entry(old_entries e) { return e.first.at(e.j, e.i); }
};

struct symmetrize : square_map<symmetrize> {
  static constexpr const char* name = "symmetrize";
  SMALTI_TEST_CALL(A) { return sm::symmetrize(s, A); }
  static number entry(old_entries e) { return 0.5 * (e.x() + std::conj(e.first.at(e.j, e.i))); }
};

struct mirror_upper : square_map<mirror_upper> {
  static constexpr const char* name = "symmetrize of a triangle";
  SMALTI_TEST_CALL(A) { return sm::symmetrize(s, A); }
  template <int I, class View>
  SMALTI_HOST_DEVICE static auto argument(View A) {
    return sm::upper(A);
  }
  static number entry(old_entries e) { return hermitian_from_lower(adjoint(e.first)).at(e.i, e.j); }
};

/// Each triangle is mirrored into shared memory that nothing has written.
struct mirror_into_fresh_memory {
  float* sum;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::warp s;
    const auto both = sm::matrix<3, 6>(sm::shared_memory<float>());
    const auto L = sm::lower(sm::submatrix<3, 3>(both, 0, 0));
    const auto U = sm::upper(sm::submatrix<3, 3>(both, 0, 3));
    sm::fill(s, 1, L);
    sm::fill(s, 2, U);
    sm::symmetrize(s, L);
    sm::symmetrize(s, U);
    const float total = sm::reduce(s, both);
    if (s.rank() == 0) *sum = total;
  }
};

SMALTI_EXECUTOR_SUITE(Entrywise);

TEST_P(Entrywise, Transform) {
  check_routine<compare, float, sm::lanes<8>, size<5, 6>, tile, as::packed, tile>(where());
  check_routine<by_position, double, sm::warp, size<9, 7>, as::lower | as::row_major>(where());
}

TEST(EntrywiseTile, TransformReturnsAnInfo) {
  const sm::thread s;
  sm::tile<float, 2, 1, sm::thread> A(s);
  EXPECT_EQ(sm::transform(s, A, add_position{}), 0);
  EXPECT_EQ(sm::element(s, A, 1), 1);
}

TEST_P(Entrywise, HugeStaticItems) {
  const auto none = sm::batch(sm::matrix<32768, 32768>(static_cast<float*>(nullptr)), 0);
  EXPECT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::set_identity(e, none); })));
}

TEST_P(Entrywise, Clamp) {
  check_routine<clamp, float, sm::lanes<2>, size<7>, tile>(where());
  setting crossed;
  for (const double low : {5.0, not_a_number}) {
    crossed.alpha = low;
    const outcome found =
        execute_one(where(), in_kernel<clamp, float, sm::block<>, any_length, as::padded>(), {column({9})}, crossed);
    EXPECT_EQ(found.result, -2);
    EXPECT_EQ(found.operands[0], column({9}));
  }
}

TEST_P(Entrywise, Diagonals) {
  check_routine<set_identity, double, sm::lanes<16>, size<6, 9>, tile>(where());
  check_routine<add_to_diagonal, complex_float, sm::thread, size<4, 3>, tile | as::lower>(where());
  check_routine<scale_rows, complex_double, sm::warp, size<11, 5>, tile, tile>(where());
  check_routine<scale_columns, float, sm::block<128>, size<20, 19>, tile, tile>(where());
  check(where(), {in_kernel<scale_columns, double, sm::lanes<8>, size<5, 7>, as::packed, tile>(),
                  in_kernel<scale_columns, float, sm::lanes<2>, size<3, 5>, tile, as::row_major>()});
}

TEST_P(Entrywise, ScalesRealRowsAndComplexColumns) {
  check(where(),
        {in_kernel<scale_rows, float, sm::block<>, any_size, as::padded>(),
         in_kernel<scale_rows, double, sm::lanes<4>, size<5, 3>, tile, tile>(),
         in_kernel<scale_columns, complex_double, sm::warp, any_size, as::padded>(),
         in_kernel<scale_columns, complex_float, sm::lanes<8>, size<3, 5>, tile, tile>()},
        {{0, 2}, {1, 1}, {9, 17}});
}

TEST_P(Entrywise, Transposes) {
  check_routine<transpose, float, sm::lanes<4>, size<5, 3>, tile, tile>(where());
  check_routine<transpose_in_place, double, sm::block<64>, size<18, 18>, tile>(where());
}

TEST_P(Entrywise, TransposesOntoItself) {
  check(where(), {in_kernel<adjoint_onto_itself, complex_float, sm::block<>, any_size>()}, {{1}, {19}});
  check(where(), {from_host<transpose_onto_itself, float, size<5, 5>, as::interleaved>()});
}

TEST_P(Entrywise, SymmetrizeReadsOnlyItsTriangle) {
  const buffer<float> sum(where(), 1);
  ASSERT_TRUE(succeeded(run(where(), {1, 32, 18 * sizeof(float)}, mirror_into_fresh_memory{sum.data()})));
  EXPECT_EQ(sum.read()[0], 27);
}

TEST_P(Entrywise, Symmetrize) {
  check_routine<symmetrize, complex_float, sm::warp, size<9, 9>, tile>(where());
  check(where(), {in_kernel<mirror_upper, complex_double, sm::lanes<8>, size<6, 6>>(),
                  from_host<mirror_upper, float, size<4, 4>>()});
}

TEST_P(Entrywise, SymmetrizeKeepsTheWholeRange) {
  const subject tested = in_kernel<symmetrize, complex_float, sm::block<>, any_size, as::padded>();
  const dense tiny = filled(2, 2, 0x1p-149);
  EXPECT_EQ(execute_one(where(), tested, {tiny}).operands[0], tiny);
  EXPECT_EQ(execute_one(where(), tested, {by_rows({{0, 0x1p127}, {0x1.8p127, 0}})}).operands[0],
            by_rows({{0, 0x1.4p127}, {0x1.4p127, 0}}));
}

}  // namespace
}  // namespace support
