// What the 2 x 2 and 3 x 3 routines share: a matrix in one thread's registers, its scaling, and plane rotations.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/blas/require.hpp>

namespace smalti::detail::tiny {

/// Jacobi's method converges quadratically, and takes about four sweeps. This only makes sure that it ends.
inline constexpr int most_sweeps = 14;

/// Calls visit(p, q) for each p < q < N.
template <int N, class Visit>
SMALTI_INLINE void for_pairs(Visit visit) {
  repeat<N * N>([&](int e) SMALTI_INLINE_LAMBDA {
    if (e / N < e % N) visit(e / N, e % N);
  });
}

template <class T>
struct rotation {
  T c, s;

  SMALTI_INLINE void operator()(T& x, T& y) const {
    const T old_x = x;
    x = c * old_x - s * y;
    y = s * old_x + c * y;
  }
};

/// A rotation by an angle of at most 45 degrees. Once the tangent is small, the cosine is exactly 1, so that the late
/// steps of an iteration add no error to the lengths.
template <class T>
SMALTI_INLINE rotation<T> with_tangent(T t) {
  const T c = arch::quick_reciprocal_root(t * t + 1);
  return {c, t * c};
}

/// The tangent of the smaller rotation that makes [[a, b], [b, d]] diagonal. Their squares must not overflow.
template <class T>
SMALTI_INLINE T jacobi_tangent(T a, T b, T d) {
  const T gap = (d - a) / 2;
  const T square = gap * gap + (b * b + scalar_traits<T>::smallest_normal);
  const T inverse_sum = arch::quick_reciprocal(arch::copysign(square, gap) * arch::quick_reciprocal_root(square) + gap);
  return b * inverse_sum;
}

template <class T>
SMALTI_INLINE void swap_if(bool wanted, T& x, T& y) {
  const T old_x = x;
  x = wanted ? y : x;
  y = wanted ? old_x : y;
}

template <class T, int N>
struct square_matrix {
  T at[N][N];

  /// The matrix whose elements are element(i, j).
  template <class Element>
  SMALTI_INLINE static square_matrix of(Element element) {
    square_matrix result{};
    repeat<N * N>([&](int e) { result.at[e % N][e / N] = element(e % N, e / N); });
    return result;
  }

  SMALTI_INLINE static square_matrix identity() {
    return of([](int i, int j) { return T(i == j ? 1 : 0); });
  }

  template <class View>
  SMALTI_INLINE void store(View to) const {
    repeat<N * N>([&](int e) { to.store(e % N, e / N, at[e % N][e / N]); });
  }

  SMALTI_INLINE T column_product(int p, int q) const {
    T sum = at[0][p] * at[0][q];
    repeat<N - 1>([&](int i) { sum += at[i + 1][p] * at[i + 1][q]; });
    return sum;
  }

  SMALTI_INLINE void rotate_columns(int p, int q, rotation<T> rotate) {
    repeat<N>([&](int i) { rotate(at[i][p], at[i][q]); });
  }

  SMALTI_INLINE void scale_column(int j, T factor) {
    repeat<N>([&](int i) { at[i][j] *= factor; });
  }

  /// Exchanges two columns if `wanted`, and negates one of them, which keeps the determinant.
  SMALTI_INLINE void exchange_columns_if(bool wanted, int p, int q) {
    repeat<N>([&](int i) {
      const T old_p = at[i][p];
      at[i][p] = wanted ? at[i][q] : old_p;
      at[i][q] = wanted ? -old_p : at[i][q];
    });
  }
};

/// Scales a matrix by a power of two, to the largest size at which fourth powers cannot overflow. That leaves its small
/// elements the most room.
template <class T>
class scaling {
 public:
  template <int N>
  SMALTI_INLINE explicit scaling(const square_matrix<T, N>& A) {
    repeat<N * N>([&](int e) { size_ += arch::abs(A.at[e % N][e / N]) / 32; });  // Unlike a maximum, it keeps a NaN.
    factor_ = unit_scale(size_);
  }

  SMALTI_INLINE bool is_finite() const { return size_ <= scalar_traits<T>::largest; }

  template <int N>
  SMALTI_INLINE square_matrix<T, N> applied(const square_matrix<T, N>& A) const {
    return square_matrix<T, N>::of([&](int i, int j) { return A.at[i][j] * factor_ * lift; });
  }

  SMALTI_INLINE T undone(T value) const { return value / lift * arch::quick_reciprocal(factor_); }

 private:
  static constexpr T lift = T(sizeof(T) == sizeof(float) ? 0x1p24 : 0x1p240);

  T size_ = 0;
  T factor_ = 1;
};

template <class View>
SMALTI_INLINE constexpr bool has_shape(int rows, int cols) {
  return View::static_rows == rows && View::static_cols == cols;
}

}  // namespace smalti::detail::tiny

/// A is a real view of the static size `size`, which is N x N.
#define SMALTI_DETAIL_REQUIRE_TINY_INPUT(routine, A, N, size)                          \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)                                              \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, A)                                               \
  SMALTI_DETAIL_REQUIRE_REAL(routine, A)                                               \
  SMALTI_DETAIL_REQUIRE(routine, detail::tiny::has_shape<SMALTI_DETAIL_VIEW(A)>(N, N), \
                        #A " must have the static size " size ". Make it with sm::matrix<R, C>(p).")

/// X is written, and has the static rows of A, and so many columns.
#define SMALTI_DETAIL_REQUIRE_TINY_OUTPUT(routine, A, X, cols, remedy) \
  SMALTI_DETAIL_REQUIRE_RESULT(routine, A, X)                          \
  SMALTI_DETAIL_REFUSE(                                                \
      routine, X, !detail::tiny::has_shape<SMALTI_DETAIL_VIEW(X)>(detail::rows_for<decltype(A)>, cols), #X remedy)

#define SMALTI_DETAIL_REQUIRE_TINY_MATRIX(routine, A, X)                               \
  SMALTI_DETAIL_REQUIRE_TINY_OUTPUT(routine, A, X, SMALTI_DETAIL_VIEW(A)::static_cols, \
                                    " must have the static size of " #A ". Make it with sm::matrix<R, C>(p).")

#define SMALTI_DETAIL_REQUIRE_TINY_VECTOR(routine, A, x) \
  SMALTI_DETAIL_REQUIRE_TINY_OUTPUT(                     \
      routine, A, x, 1, " must be a static vector as long as a side of " #A ". Make it with sm::vector<N>(p).")
