// Checks one case of a level 3 routine against its definition. Small integers make every product exact.
#pragma once

#include <array>
#include <functional>

#include "large/level3_arrays.hpp"

namespace support::level3_cases {

/// One call. The triangle is m x m. k is the other extent of A in an update, and of B elsewhere.
struct trial {
  int m, k;
  number alpha = {2, -1}, beta = {-1, 2};
  int padding = 0;
  level3::blocking sizes = {};
};

inline std::ostream& operator<<(std::ostream& out, const trial& it) {
  return out << it.m << " by " << it.k << ", alpha " << it.alpha << ", beta " << it.beta << ", padding " << it.padding;
}

/// Small problems then take every path.
inline constexpr level3::blocking tiny_blocks{16, 16, 40, 0, 2500, 1 << 30};
inline constexpr level3::blocking no_copies{16, 32, 64, 0, 1 << 20, 0};

inline std::vector<trial> trials(const executor& where) {
  std::vector<trial> all{{0, 3}, {3, 0}, {1, 1}, {9, 5, 1, 0, 1}, {7, 40, 0, 2}, {35, 3, 0, 0}, {20, 33, 1, 1, 3},
                         {61, 2}};
  const std::vector<trial> cut{
      {53, 19, 2, 0, 3, tiny_blocks}, {48, 36, {2, -1}, {-1, 2}, 0, tiny_blocks}, {37, 5, 1, 2, 2, no_copies}};
  for (std::size_t n = 0; n < cut.size(); ++n) {
    if (where.is_gpu() || n == static_cast<std::size_t>(where.kind)) all.push_back(cut[n]);  // The orders share them.
  }
  if (where.is_gpu()) all.insert(all.end(), {{129, 130, 1, 0, 1}, {384, 256}, {515, 70, 2, -1, 1}, {70, 1030}});
#ifdef SMALTI_WIDE_TESTS
  if (where.kind == target::random) all.push_back({261, 66, 2, -1, 3});
#endif
  return all;
}

/// With beta = 0 the result starts as NaN, and with alpha = 0 the factors do.
inline table unless_zero(number scalar, const table& A) {
  return scalar != 0.0 ? A : tabulated(A.rows, A.cols, [](int, int) { return number{nan, nan}; });
}

template <class T>
struct operands {
  T alpha, beta;
  array<T> A, B, C;
};

/// Makes the operands of a symmetric routine, and checks what call(operands) makes of C.
template <class T, class Call>
void check_symmetric(const executor& where, product kind, bool is_hermitian, const trial& it,
                     const std::array<typename array<T>::shape, 3>& shapes, Call call) {
  SCOPED_TRACE(testing::Message() << it << ", forms " << shapes[0].flags << " and " << shapes[2].flags);
  constexpr bool is_complex = sm::detail::is_complex<T>;
  const bool is_update = kind != product::symmetric;
  const number alpha = widened(narrowed<T>(is_hermitian && kind == product::rank_k ? it.alpha.real() : it.alpha));
  const number beta = widened(narrowed<T>(is_hermitian && is_update ? it.beta.real() : it.beta));
  const table square = symmetrised(integers(it.m, it.m, is_complex, 1), is_hermitian);
  const table first = integers(it.m, it.k, is_complex, 2);
  const table second = kind == product::rank_k ? first : integers(it.m, it.k, is_complex, 3);
  const table& A = is_update ? first : square;
  const table& C = is_update ? square : first;
  const operands<T> given{narrowed<T>(alpha),
                          narrowed<T>(beta),
                          {where, unless_zero(alpha, A), shapes[0]},
                          {where, unless_zero(alpha, second), shapes[1]},
                          {where, unless_zero(beta, C), shapes[2]}};
  ASSERT_TRUE(succeeded(call(given)));
  table wanted = gemm(alpha, A, is_update ? primed(second, is_hermitian) : second, beta, C);
  if (kind == product::rank_2k) {
    wanted = gemm(is_hermitian ? std::conj(alpha) : alpha, second, primed(A, is_hermitian), 1, wanted);
  }
  given.C.expect(wanted);
}

template <product Kind, bool Hermitian, class Left, class Right, class Result>
void check_symmetric(const executor& where) {
  using T = typename Result::scalar;
  using formula = sm::detail::formula<Kind, Hermitian>;
  constexpr bool is_update = formula::updates_triangle;
  for (const trial& it : trials(where)) {
    const std::array shapes{shape_of<Left>(it.padding, Hermitian && !is_update), shape_of<Right>(it.padding),
                            shape_of<Result>(it.padding, Hermitian && is_update)};
    const std::function<sm::status(const operands<T>&)> call = [&](const operands<T>& o) {
      return run_on(where, [&](auto chosen) {
        return level3::symmetric_product<formula>(chosen, operation::symm, o.alpha, o.A.template view<Left>(),
                                                  o.B.template view<Right>(), o.beta, o.C.template view<Result>(),
                                                  it.sizes);
      });
    };
    check_symmetric<T>(where, Kind, Hermitian, it, shapes, call);
  }
}

/// Runs trmm or trsm.
template <class T>
using triangular_call = std::function<sm::status(operation, T alpha, const array<T>& A, const array<T>& B)>;

template <class Matrix, class Sides, class T = typename Sides::scalar>
triangular_call<T> call_on(const executor& where, const level3::blocking& sizes) {
  return [&where, sizes](operation routine, T alpha, const array<T>& A, const array<T>& B) {
    return run_on(where, [&](auto chosen) {
      const auto triangle = A.template view<Matrix>();
      const auto sides = B.template view<Sides>();
      return routine == operation::trmm ? level3::triangular<operation::trmm>(chosen, alpha, triangle, sides, sizes)
                                        : level3::triangular<operation::trsm>(chosen, alpha, triangle, sides, sizes);
    });
  };
}

/// With powers of two on the diagonal, and integers in the solution, substitution is exact too.
template <class T>
void check_triangular(const executor& where, const trial& it, typename array<T>::shape of_a,
                      typename array<T>::shape of_b, const triangular_call<T>& call) {
  SCOPED_TRACE(testing::Message() << it << ", forms " << of_a.flags << " and " << of_b.flags);
  constexpr bool is_complex = sm::detail::is_complex<T>;
  table whole = integers(it.m, it.m, is_complex, 4);
  const std::array<number, 4> diagonal{2, -1, is_complex ? number{0, 4} : 4, is_complex ? number{1, 1} : 0.5};
  for (int i = 0; i < it.m; ++i) whole(i, i) = diagonal.at(i % 4);
  const table A = triangle_of(whole, of_a.flags);
  const table X = integers(it.m, it.k, is_complex, 5);
  const table B = gemm(1, A, X, 0, X);
  const number alpha = widened(narrowed<T>(it.alpha));
  const array<T> triangle(where, unless_zero(alpha, A), of_a);
  for (const operation routine : {operation::trmm, operation::trsm}) {
    SCOPED_TRACE(sm::name_of(routine));
    const array<T> sides(where, unless_zero(alpha, routine == operation::trmm ? X : B), of_b);
    ASSERT_TRUE(succeeded(call(routine, narrowed<T>(alpha), triangle, sides)));
    sides.expect(gemm(0, table{it.m, 0}, table{0, it.k}, alpha, routine == operation::trmm ? B : X));
  }
}

template <class Matrix, class Sides>
void check_triangular(const executor& where, const std::vector<trial>& all) {
  for (const trial& it : all) {
    check_triangular(where, it, shape_of<Matrix>(it.padding), shape_of<Sides>(it.padding),
                     call_on<Matrix, Sides>(where, it.sizes));
  }
}

template <class Matrix, class Sides>
void check_triangular(const executor& where) {
  check_triangular<Matrix, Sides>(where, trials(where));
}

}  // namespace support::level3_cases
