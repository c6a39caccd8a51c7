// gemm on a group of small items. No values pass between the members of a team, which read the factors in place.
#pragma once

#include <smalti/arch/load_early.hpp>
#include <smalti/arch/predicated.hpp>
#include <smalti/blas/accumulator.hpp>
#include <smalti/host/group/run.hpp>
#include <smalti/runtime/signature.hpp>

namespace smalti::detail::groups {

/// C's neighbouring elements lie down its columns.
template <class T>
struct alignas(16) product_item {
  located<const T> A, B;
  located<T> C;
  int m, n, k;
  bool is_turned;  // It stands for the transpose of the caller's product, so A is the caller's B.

  SMALTI_INLINE int size() const { return max(m, n); }
};

/// What the kernels take from the call.
template <class T>
struct product_settings {
  T alpha, beta;
  unsigned form_of_a, form_of_b, form_of_c;

  product_settings(const group_call& call)
      : alpha(runtime::value_of<T>(call.alpha)),
        beta(runtime::value_of<T>(call.beta)),
        form_of_a(call.A.form),
        form_of_b(call.B.form),
        form_of_c(call.C.form) {}
};

/// A team is Down x Across threads, each of which sums Rows x Cols elements of a tile. Shares blocks take turns at the
/// tiles of an item.
template <class T, int Largest, int Down, int Across, int Rows, int Cols, int Shares = 1>
struct small_product_kernel {
  using smalti_kernel_tag = void;
  static constexpr int largest = Largest;
  static constexpr int max_threads = max(Down * Across, 128);
  static constexpr int teams = max_threads / (Down * Across);
  static constexpr int shares = Shares;

  product_settings<T> settings;
  stretch<product_item<T>> part;

  SMALTI_INLINE void operator()() const {
    const unsigned rank = thread_index().x;
    const index_t end = part.end();
    SMALTI_DETAIL_NO_UNROLL
    for (index_t at = part.begin() + index_t{block_index().x} * teams + rank / (Down * Across); at < end;
         at += index_t{grid_shape().x} * teams) {
      const product_item<T> item = part.items[at];
      if constexpr (Largest <= min(Down * Rows, Across * Cols)) {
        multiply(item, rank % Down, rank / Down % Across);
      } else {
        const index_t tiles_down = ceil_div<index_t>(item.m, Down * Rows);
        const index_t tiles = tiles_down * ceil_div<index_t>(item.n, Across * Cols);
        for (index_t tile = block_index().y; tile < tiles; tile += Shares) {
          multiply(item, static_cast<unsigned>(tile % tiles_down) * (Down * Rows) + rank % Down,
                   static_cast<unsigned>(tile / tiles_down) * (Across * Cols) + rank / Down % Across);
        }
      }
    }
  }

 private:
  SMALTI_INLINE static T next(const any_matrix<const T>& factor, const T*& from, index_t stride) {
    const T value = arch::load_early<1>(from).values[0];
    from += stride;
    return factor.as_read(value);
  }

  /// The caller's elements, of which (i, j) is the first. One past an edge repeats that first line, and is not stored.
  SMALTI_INLINE void multiply(const product_item<T>& item, unsigned i, unsigned j) const {
    if (i >= static_cast<unsigned>(item.m) || j >= static_cast<unsigned>(item.n)) return;
    const int rows = item.m - static_cast<int>(i);
    const int cols = item.n - static_cast<int>(j);
    const auto A = item.A.sized(item.m, item.k, item.is_turned ? settings.form_of_b : settings.form_of_a);
    const auto B = item.B.sized(item.k, item.n, item.is_turned ? settings.form_of_a : settings.form_of_b);
    const T* in_a[Rows];
    const T* in_b[Cols];
    repeat<Rows>([&](int r) { in_a[r] = A.address(i + (r * Down < rows ? r * Down : 0), 0); });
    repeat<Cols>([&](int c) { in_b[c] = B.address(0, j + (c * Across < cols ? c * Across : 0)); });

    T sums[Cols][Rows] = {};
    SMALTI_DETAIL_UNROLL_BY(2)
    for (int k = 0; k < item.k; ++k) {
      T a[Rows];
      repeat<Rows>([&](int r) { a[r] = next(A, in_a[r], A.col_stride); });
      repeat<Cols>([&](int c) {
        const T b = next(B, in_b[c], B.row_stride);
        repeat<Rows>([&](int r) { sums[c][r] = add_term(sums[c][r], a[r], b); });
      });
    }

    // All of the caller's loads from C come before its stores, so that they overlap.
    const auto C = item.C.sized(item.m, item.n, settings.form_of_c)
                       .part({static_cast<int>(i), item.m}, {static_cast<int>(j), item.n});
    const auto for_each_sum = [&](auto visit) SMALTI_INLINE_LAMBDA {
      repeat<Rows * Cols>([&](int s) {
        const int r = s % Rows, c = s / Rows;
        visit(r * Down < rows && c * Across < cols, C.address(r * Down, c * Across), sums[c][r]);
      });
    };
    const T alpha = item.k == 0 ? T(0) : settings.alpha;  // An infinite one must not turn the empty sum into NaN.
    for_each_sum([&](bool /*is_inside*/, T* /*to*/, T& sum) { sum *= alpha; });
    if (settings.beta != T(0)) {
      for_each_sum(
          [&](bool is_inside, T* to, T& sum) { sum += settings.beta * C.as_read(arch::load_if(is_inside, to)); });
    }
    for_each_sum([&](bool is_inside, T* to, T& sum) { arch::store_if(is_inside, to, C.as_read(sum)); });
  }
};

template <class T>
struct product_work {
  using item = product_item<T>;
  using classes =
      size_classes<small_product_kernel<T, INT_MAX, 16, 16, 4, 4, 16>, small_product_kernel<T, 64, 16, 16, 4, 4>,
                   small_product_kernel<T, 32, 8, 8, 4, 4>, small_product_kernel<T, 16, 4, 4, 4, 4>,
                   small_product_kernel<T, 8, 4, 2, 2, 4>, small_product_kernel<T, 4, 2, 2, 2, 2>>;

  SMALTI_INLINE static bool reads_factors(const group_call& call) { return call.alpha.re != 0 || call.alpha.im != 0; }

  SMALTI_INLINE static item describe(const group_call& call, const matrices& given, int /*number*/) {
    const group_matrix& C = given.C;
    if (C.rows == 0 || C.cols == 0) return {};
    const auto A = located<const T>::of(given.A);
    const auto B = located<const T>::of(given.B);
    const int k = reads_factors(call) ? given.A.cols : 0;
    if (!located<T>::of(C).sized(C.rows, C.cols, 0).runs_along_rows())
      return {A, B, located<T>::of(C), C.rows, C.cols, k, false};
    return {B.transposed(), A.transposed(), located<T>::of(C).transposed(), C.cols, C.rows, k, true};
  }

  SMALTI_INLINE static bool misfit(const group_call& call, const matrices& given) {
    const auto& [A, B, C] = given;
    return !is_sound<T>(A, reads_factors(call)) || !is_sound<T>(B, reads_factors(call)) || !is_sound<T>(C) ||
           B.rows != A.cols || C.rows != A.rows || C.cols != B.cols;
  }

  SMALTI_INLINE static item describe_unchecked(const group_call& call, const matrices& given, int number) {
    return misfit(call, given) ? item{} : describe(call, given, number);
  }
};

}  // namespace smalti::detail::groups
