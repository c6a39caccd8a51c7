// gemm, symm, syrk, syr2k and their Hermitian forms are one product. A formula says how each reads its operands.
#pragma once

#include <smalti/blas/symmetric_view.hpp>

namespace smalti::detail {

/// What alpha multiplies. A prime is the transpose, or in a Hermitian formula the adjoint.
enum class product {
  general,     // A B
  symmetric,   // A B, for a symmetric A
  triangular,  // A B, for a triangle A. Only panel_kernel forms it, and writes it over B.
  rank_k,      // A B', where B is A
  rank_2k,     // A B' + B A'
};

template <product Kind, bool Hermitian = false>
struct formula {
  static constexpr product kind = Kind;
  static constexpr bool is_hermitian = Hermitian;
  static constexpr int products = Kind == product::rank_2k ? 2 : 1;
  static constexpr bool updates_triangle = Kind == product::rank_k || Kind == product::rank_2k;

  /// The first factor, the second factor and the result, from the arguments A, B and C.
  template <class Matrix>
  SMALTI_INLINE static auto left(Matrix A) {
    return symmetric_if<Kind == product::symmetric>(A);
  }

  template <class Matrix>
  SMALTI_INLINE static auto right(Matrix B) {
    if constexpr (updates_triangle) {
      return primed(B);
    } else {
      return B;
    }
  }

  template <class Matrix>
  SMALTI_INLINE static auto result(Matrix C) {
    return symmetric_if<updates_triangle>(C);
  }

  template <class Matrix>
  SMALTI_INLINE static auto primed(Matrix A) {
    if constexpr (Hermitian) {
      return adjoint(A);
    } else {
      return transposed(A);
    }
  }

  /// Adds the terms to an accumulator, given the two factors. They are still to be multiplied by factor(alpha).
  template <class Sum, class Left, class Right, class T>
  SMALTI_INLINE static void add_terms(Sum& sum, Left A, Right B, [[maybe_unused]] T alpha) {
    if constexpr (has_two_factors) {
      sum.add_product(A, B, [&](T b) { return alpha * b; });
      sum.add_product(primed(B), primed(A), [&](T b) { return conj(alpha) * b; });
    } else {
      sum.add_product(A, B);
      if constexpr (Kind == product::rank_2k) sum.add_product(primed(B), primed(A));
    }
  }

  template <class T>
  SMALTI_INLINE static T factor(T alpha) {
    return has_two_factors ? T(1) : alpha;
  }

 private:
  /// her2k multiplies one term by alpha, and the other by its conjugate.
  static constexpr bool has_two_factors = Kind == product::rank_2k && Hermitian;

  template <bool IsSymmetric, class Matrix>
  SMALTI_INLINE static auto symmetric_if(Matrix A) {
    if constexpr (IsSymmetric) {
      return symmetric_view<decltype(named_triangle(A)), Hermitian>{named_triangle(A)};
    } else {
      return A;
    }
  }
};

using general_product = formula<product::general>;

/// For a real type, the Hermitian formula is the symmetric one.
template <product Kind, class T>
using hermitian_formula = formula<Kind, is_complex<T>>;

}  // namespace smalti::detail
