// Level 3 for the whole GPU, against the definitions.
#include "large/level3_checks.hpp"

namespace support::level3_cases {
namespace {

constexpr unsigned lower = form::lower;
constexpr unsigned upper = form::upper;
constexpr unsigned unit = form::unit_diagonal;
constexpr unsigned conjugated = form::conjugated;

constexpr double infinity = std::numeric_limits<double>::infinity();

SMALTI_EXECUTOR_SUITE(Level3);

TEST_P(Level3, SymmetricProducts) {
  check_symmetric<product::symmetric, false, by_columns<float, lower>, by_columns<float>, by_columns<float>>(where());
  check_symmetric<product::symmetric, false, by_rows<float, upper>, by_rows<float>, by_rows<float>>(where());
  check_symmetric<product::symmetric, true, by_columns<c32, upper>, by_columns<c32>, by_columns<c32>>(where());
}

TEST_P(Level3, Updates) {
  using adjoint = by_rows<c32, conjugated>;
  check_symmetric<product::rank_k, false, by_columns<float>, by_columns<float>, by_columns<float, lower>>(where());
  check_symmetric<product::rank_2k, false, by_rows<float>, by_rows<float>, by_rows<float, upper>>(where());
  check_symmetric<product::rank_k, true, adjoint, adjoint, by_columns<c32, upper>>(where());
  check_symmetric<product::rank_2k, true, adjoint, adjoint, by_columns<c32, lower>>(where());
}

// The smaller takes the direct kernel, and the larger has three block rows.
TEST_P(Level3, OneTriangleOfAGeneralProduct) {
  using result = by_rows<float, upper>;
  for (const auto& [n, k] : {std::pair{5, 3}, {290, 33}}) {
    const table A = integers(n, k, false, 7);
    const table B = integers(k, n, false, 8);
    const table C = integers(n, n, false, 9);
    const operands<float> o{
        2, -1, {where(), A, {0, true, 1}}, {where(), B, {0, false, 1}}, {where(), C, shape_of<result>(1)}};
    ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
      return sm::gemmt(e, o.alpha, o.A.view<by_rows<float>>(), o.B.view<by_columns<float>>(), o.beta,
                       o.C.view<result>());
    })));
    o.C.expect(gemm(2, A, B, -1, C));
  }
}

TEST_P(Level3, Triangles) {
  check_triangular<by_columns<float, lower>, by_columns<float>>(where());
  check_triangular<by_rows<float, upper | unit>, by_rows<float>>(where());
  check_triangular<by_rows<c32, upper | conjugated>, by_columns<c32>>(where());
  check_triangular<by_rows<c32, lower | unit | conjugated>, by_rows<c32, conjugated>>(where());
}

TEST_P(Level3, NoUnitStride) {
  check_symmetric<product::rank_k, false, by_rows<float>, by_rows<float>, scattered<float, upper>>(where());
  check_triangular<scattered<float, lower>, scattered<float>>(where());
}

TEST_P(Level3, TheLargestDiagonalBlocks) {
  check_triangular<by_columns<float, upper>, by_columns<float>>(where(), {{259, 2}});
}

/// X solves a triangle whose condition number is far above 1 / epsilon. An inverted block would leave a large residual.
TEST_P(Level3, SubstitutionIsBackwardStable) {
  constexpr int m = 100;
  constexpr int n = 3;
  std::minstd_rand random(6);
  const auto next = [&](int, int) { return static_cast<float>(std::uniform_real_distribution<>(-1, 1)(random)); };
  const table A = triangle_of(tabulated(m, m, next), lower);
  const table X = tabulated(m, n, next);
  const array<float> triangle(where(), A, {lower, false});
  const array<float> sides(where(), gemm(1, A, X, 0, X), {form::general, false});
  const table B = sides.read();
  const auto solve = call_on<by_columns<float, lower>, by_columns<float>>(where(), no_copies);
  ASSERT_TRUE(succeeded(solve(operation::trsm, 1, triangle, sides)));
  const auto sizes_of = [](const table& M) {
    return tabulated(M.rows, M.cols, [&](int i, int j) { return std::abs(M(i, j)); });
  };
  const table residual = gemm(1, A, sides.read(), -1, B);
  const table bound = gemm(4 * std::numeric_limits<float>::epsilon(), sizes_of(A), sizes_of(sides.read()), 0, B);
  for (std::size_t e = 0; e < B.values.size(); ++e) EXPECT_LE(std::abs(residual.values[e]), bound.values[e].real());
}

TEST_P(Level3, AnInfinityStaysOnItsSide) {
  constexpr int m = 37;
  constexpr int row = 21;
  const array<float> A(where(), tabulated(m, m, [](int, int) { return 1; }), {lower, false});
  for (const operation routine : {operation::trmm, operation::trsm}) {
    const array<float> B(where(), tabulated(m, 2, [](int i, int j) { return i == row && j == 0 ? infinity : 1; }),
                         {form::general, false});
    ASSERT_TRUE(succeeded(call_on<by_columns<float, lower>, by_columns<float>>(where(), no_copies)(routine, 1, A, B)));
    const table found = B.read();
    for (int i = 0; i < m; ++i) {
      EXPECT_EQ(std::isfinite(found(i, 0).real()), i < row) << i;
      EXPECT_TRUE(std::isfinite(found(i, 1).real())) << i;
    }
  }
}

TEST_P(Level3, Gemm) {
  struct size {
    int m, n, k;
    bool is_direct;
  };
  for (const auto& [m, n, k, is_direct] : {size{9, 7, 5, true},
                                           {1, 300, 64, true},
                                           {300, 2, 3, true},
                                           {5, 4, 0, true},
                                           {3, 2, 65, false},
                                           {33, 34, 2, false}}) {
    const table A = integers(m, k, false, 7);
    const table B = integers(k, n, false, 8);
    const table C = integers(m, n, false, 9);
    const operands<float> o{
        2, -1, {where(), A, {0, true, 1}}, {where(), B, {0, false, 1}}, {where(), C, {0, false, 1}}};
    const auto a = o.A.view<by_rows<float>>();
    const auto b = o.B.view<by_columns<float>>();
    const auto c = o.C.view<by_columns<float>>();
    EXPECT_TRUE(succeeded(run_on(where(), [&, is_direct = is_direct](auto chosen) {
      EXPECT_EQ(std::string(sm::plan_gemm(chosen, o.alpha, a, b, o.beta, c).tiling.name) == "direct", is_direct);
      return sm::gemm(chosen, o.alpha, a, b, o.beta, c);
    })));
    o.C.expect(gemm(2, A, B, -1, C));
  }
}

/// Factors with no unit stride must be copied, and no memory is allowed for that.
TEST_P(Level3, GemmInPanels) {
  const table A = integers(35, 40, false, 7);
  const table B = integers(40, 18, false, 8);
  const table C = integers(35, 18, false, 9);
  using view = scattered<float>;
  const auto shape = shape_of<view>(1);
  const operands<float> o{2, -1, {where(), A, shape}, {where(), B, shape}, {where(), C, shape}};
  const level3::any_product<float> p{o.alpha, level3::input_of(o.A.view<view>()), level3::input_of(o.B.view<view>()),
                                     o.beta, level3::output_of(o.C.view<view>())};
  EXPECT_TRUE(succeeded(run_on(where(), [&](auto chosen) {
    const auto bytes_with = [&](const level3::blocking& sizes) {
      return level3::multiply_in_panels<false>(level3::multiplier_for<view, view, view>(chosen, sizes), p)
          .workspace_bytes;
    };
    EXPECT_LT(bytes_with(no_copies), bytes_with({}) / 3);
    return level3::multiply_in_panels<true>(level3::multiplier_for<view, view, view>(chosen, no_copies), p);
  })));
  o.C.expect(gemm(2, A, B, -1, C));
}

TEST_P(Level3, AVectorWithANegativeIncrement) {
  constexpr int m = 260;
  const array<float> A(where(), tabulated(m, m, [](int, int) { return 1; }), {lower, false});
  const auto L = A.view<by_columns<float, lower>>();
  const std::vector<float> ones(2 * m - 1, 1);
  std::vector<float> sums = ones;
  for (int i = 0; i < m; ++i) sums[sums.size() - 1 - i - i] = static_cast<float>(i + 1);
  const buffer<float> memory(where(), ones);
  const auto x = sm::vector(memory.data(), m, -2);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::trmm(e, 1, L, x); })));
  EXPECT_EQ(memory.read(), sums);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::trsm(e, 1, L, x); })));
  EXPECT_EQ(memory.read(), ones);
}

TEST_P(Level3, Refusals) {
  const buffer<float> memory(where(), 64);
  const auto square = sm::matrix(memory.data(), 3, 3);
  const auto wide = sm::matrix(memory.data() + 16, 3, 4);
  const auto tall = sm::matrix(memory.data() + 32, 4, 3);
  const auto crowded = sm::matrix(memory.data() + 48, 3, 3, 2);
  const auto missing = sm::matrix(static_cast<float*>(nullptr), 3, 3);
  constexpr sm::status_code problem = sm::status_code::invalid_problem;
  constexpr sm::status_code layout = sm::status_code::invalid_layout;
  run_on(where(), [&](auto e) {
    EXPECT_TRUE(refused(sm::symm(e, 1, wide, tall, 0, square), problem, "symm: A is 3 x 4, but must be 3 x 3"));
    EXPECT_TRUE(refused(sm::hemm(e, 1, square, tall, 0, wide), problem, "hemm: B is 4 x 3"));
    EXPECT_TRUE(refused(sm::syrk(e, 1, tall, 0, square), problem, "syrk: C is 3 x 3, but must be 4 x 4"));
    EXPECT_TRUE(refused(sm::herk(e, 1, wide, 0, crowded), layout, "herk: C"));
    EXPECT_TRUE(refused(sm::syr2k(e, 1, wide, tall, 0, square), problem, "syr2k: B is 4 x 3, but must be 3 x 4"));
    EXPECT_TRUE(refused(sm::her2k(e, 1, missing, missing, 0, square), problem, "her2k: A is a null pointer"));
    EXPECT_TRUE(refused(sm::gemmt(e, 1, wide, wide, 0, square), problem, "gemmt: B is 3 x 4, but must be 4 x 3"));
    EXPECT_TRUE(refused(sm::gemmt(e, 1, tall, wide, 0, square), problem, "gemmt: C is 3 x 3, but must be 4 x 4"));
    EXPECT_TRUE(refused(sm::gemmt(e, 1, wide, tall, 0, crowded), layout, "gemmt: C"));
    EXPECT_TRUE(refused(sm::gemmt(e, 1, square, missing, 0, square), problem, "gemmt: B is a null pointer"));
    EXPECT_TRUE(refused(sm::trmm(e, 1, sm::lower(square), tall), problem, "trmm: B is 4 x 3"));
    EXPECT_TRUE(refused(sm::trsm(e, 1, sm::lower(crowded), wide), layout, "trsm: A"));
    return sm::status{};
  });
  EXPECT_TRUE(memory.untouched());
}

#ifdef SMALTI_WIDE_TESTS

/// Every case of the BLAS with one triangle. The right side is the transposed views.
template <class T, unsigned Triangle>
void check_every_case(const executor& where) {
  constexpr bool is_complex = sm::detail::is_complex<T>;
  constexpr unsigned starred = is_complex ? conjugated : 0;
  using plain = by_columns<T>;
  using turned = by_rows<T>;
  using adjoint = by_rows<T, starred>;
  using result = by_columns<T, Triangle>;
  check_symmetric<product::symmetric, false, result, plain, plain>(where);
  check_symmetric<product::symmetric, false, by_rows<T, Triangle>, turned, turned>(where);
  check_symmetric<product::rank_k, false, plain, plain, result>(where);
  check_symmetric<product::rank_k, false, turned, turned, result>(where);
  check_symmetric<product::rank_2k, false, plain, plain, result>(where);
  check_symmetric<product::rank_2k, false, turned, turned, result>(where);
  if constexpr (is_complex) {
    check_symmetric<product::symmetric, true, result, plain, plain>(where);
    check_symmetric<product::symmetric, true, by_rows<T, Triangle>, turned, turned>(where);
    check_symmetric<product::rank_k, true, plain, plain, result>(where);
    check_symmetric<product::rank_k, true, adjoint, adjoint, result>(where);
    check_symmetric<product::rank_2k, true, plain, plain, result>(where);
    check_symmetric<product::rank_2k, true, adjoint, adjoint, result>(where);
  }
  const auto with_diagonal = [&](auto flags) {
    constexpr unsigned named = decltype(flags)::value;
    check_triangular<by_columns<T, named>, plain>(where);
    check_triangular<by_rows<T, named>, plain>(where);
    check_triangular<by_rows<T, named>, turned>(where);
    check_triangular<by_columns<T, named>, turned>(where);
    if constexpr (is_complex) {
      check_triangular<by_rows<T, named | starred>, plain>(where);
      check_triangular<by_columns<T, named | starred>, turned>(where);
    }
  };
  with_diagonal(std::integral_constant<unsigned, Triangle>{});
  with_diagonal(std::integral_constant<unsigned, Triangle | unit>{});
}

template <class T>
void check_every_case(const executor& where) {
  check_every_case<T, lower>(where);
  check_every_case<T, upper>(where);
}

TEST_P(Level3, EveryCaseInFloat) { check_every_case<float>(where()); }
TEST_P(Level3, EveryCaseInDouble) { check_every_case<double>(where()); }
TEST_P(Level3, EveryCaseInComplexFloat) { check_every_case<c32>(where()); }
TEST_P(Level3, EveryCaseInComplexDouble) { check_every_case<sm::complex<double>>(where()); }

#endif

}  // namespace
}  // namespace support::level3_cases
