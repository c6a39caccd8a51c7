// How the sums of a product reach its result.
#pragma once

#include <smalti/arch/convert.hpp>
#include <smalti/blas/symmetric_view.hpp>
#include <smalti/core/repeat.hpp>

namespace smalti::detail {

/// One member's way into a result C. Its elements are named by their constant distance from its first one, (i, j), so
/// that all their addresses share a register.
template <class View>
class result_writer {
  using stored = typename View::scalar;
  using T = sum_type<stored>;

 public:
  SMALTI_INLINE result_writer(View C, int i, int j, T alpha, T beta)
      : whole_(C), mine_(C.moved(i, j)), i_(i), j_(j), alpha_(alpha), beta_(beta) {}

  /// C = alpha * sums + beta * C for Count adjacent rows, clipped to C. With beta == 0, C is not read. The first of the
  /// rows is a multiple of Count.
  template <int Count>
  SMALTI_INLINE void write(int down, int across, arch::packet<T, Count> sums) const {
    const int room = whole_.rows() - down - i_;
    if (room <= 0 || j_ >= whole_.cols() - across) return;
    repeat<Count>([&](int e) { sums.values[e] *= alpha_; });
    if (beta_ != T(0)) {
      repeat<Count>([&](int e) {
        if (e < room) sums.values[e] += beta_ * static_cast<T>(mine_.load(down + e, across));
      });
    }
    const auto results = arch::converted<stored>(sums.values);
    if constexpr (Count > 1 && View::static_row_stride == 1 && View::form == form::general) {
      if (Count <= room && arch::is_aligned_in_its_space<sizeof(results)>(whole_.data()) &&
          whole_.col_stride() % Count == 0) {
        return arch::store_packet(mine_.address(down, across), results);
      }
    }
    repeat<Count>([&](int e) {
      if (e < room) mine_.store(down + e, across, results.values[e]);
    });
  }

  /// The writer for elements that surely lie off the diagonal, in the part of C that is stored.
  SMALTI_INLINE const result_writer& inside() const { return *this; }

 private:
  View whole_, mine_;
  int i_, j_;
  T alpha_, beta_;
};

/// Of a symmetric result, only the stored triangle is touched.
template <class Triangle, bool Hermitian>
class result_writer<symmetric_view<Triangle, Hermitian>> {
  using T = typename Triangle::scalar;
  using whole = symmetric_view<Triangle, Hermitian>;
  using square = decltype(declared<Triangle>().template with_form<Triangle::form & form::conjugated>());

 public:
  SMALTI_INLINE result_writer(whole C, int i, int j, T alpha, T beta)
      : inside_(C.stored.template with_form<square::form>(), i, j, alpha, beta),
        mine_(C.stored.moved(i, j)),
        i_(i),
        j_(j),
        alpha_(alpha),
        beta_(beta) {}

  template <int Count>
  SMALTI_INLINE void write(int down, int across, arch::packet<T, Count> sums) const {
    const int below = i_ - j_ + (down - across);  // How far the first element lies below the diagonal
    constexpr unsigned strict = Triangle::form | (Hermitian ? form::unit_diagonal : 0);
    if (form::stores(strict, below, 0) && form::stores(strict, below + Count - 1, 0)) {
      return inside_.write(down, across, sums);
    }
    if ((Count == 1 && !Hermitian) || j_ >= mine_.cols() - across) return;
    repeat<Count>([&](int e) {
      if (!form::stores(Triangle::form, below + e, 0) || i_ >= mine_.rows() - down - e) return;
      T value = alpha_ * sums.values[e];
      if (beta_ != T(0)) value += beta_ * whole::seen(below + e, 0, mine_.load(down + e, across));
      mine_.store(down + e, across, whole::seen(below + e, 0, value));
    });
  }

  SMALTI_INLINE const result_writer<square>& inside() const { return inside_; }

 private:
  result_writer<square> inside_;
  Triangle mine_;
  int i_, j_;
  T alpha_, beta_;
};

}  // namespace smalti::detail
