// A warp's part of a tile of complex doubles, summed by the real mma.sync. It has the members of tensor_core_warp.
#pragma once

#include <smalti/gemm/portable/tensor_core_warp.hpp>

namespace smalti::detail::matmul {

/// For x + iy in B and u + iv in A, the real atoms add [x; y] u + [-y; x] v. So the upper half of an atom's sums are
/// real parts, and the lower half imaginary ones. An atom of 4 Words adds one of the two products, and one of 16 adds
/// both for two values of k.
///
/// For a conjugated B it sums the conjugate of the result. [x; y] can then stay in the registers that it was loaded to,
/// where otherwise the assembler would copy it for every atom.
template <class Arithmetic, int Rows, int Cols, int Words = 4>
class complex_tensor_core_warp : public tensor_core_layout<Arithmetic, Rows, Cols> {
  using layout = tensor_core_layout<Arithmetic, Rows, Cols>;
  using atom = arch::mma_atom<arch::ptx::f64, arch::ptx::f64, Words>;
  using T = complex<double>;
  static_assert(Words == 4 || Words == 16);
  static constexpr int terms = Words == 4 ? 1 : 2;  // Of a lane in a step

 public:
  static constexpr int least_sm = atom::least_architecture;
  static constexpr int step_depth = 4 * terms;

  struct fragments {
    T a[Rows / 8][terms], b[Cols / 8][terms];
    bool is_conjugate;
  };

  template <class Left, class Right>
  SMALTI_INLINE static fragments load(Left A, Right B, int step) {
    fragments loaded;
    constexpr bool conjugates_a = Left::factor::is_conjugated != Right::factor::is_conjugated;
    loaded.is_conjugate = Right::factor::is_conjugated;
    repeat<Rows / 8>([&](int r) { load_terms<conjugates_a>(loaded.a[r], A, 8 * r, step); });
    repeat<Cols / 8>([&](int c) { load_terms<false>(loaded.b[c], B, 8 * c, step); });
    return loaded;
  }

  SMALTI_INLINE void add(const fragments& f) {
    is_conjugate_ = f.is_conjugate;
    repeat<Cols / 8>([&](int c) {
      const T b = f.b[c][0];
      if constexpr (terms == 1) {
        repeat<Rows / 8>([&](int r) { atom::add(sums_[c][r], {b.re, b.im}, {f.a[r][0].re}); });
        repeat<Rows / 8>([&](int r) { atom::add(sums_[c][r], {negated(b.im), b.re}, {f.a[r][0].im}); });
      } else {
        const T next = f.b[c][1];
        repeat<Rows / 8>([&](int r) {
          atom::add(sums_[c][r], {b.re, b.im, negated(b.im), b.re, next.re, next.im, negated(next.im), next.re},
                    {f.a[r][0].re, f.a[r][0].im, f.a[r][1].re, f.a[r][1].im});
        });
      }
    });
  }

  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) const {
    repeat<Cols / 8>([&](int c) {
      repeat<Rows / 4>([&](int r) {
        const double im = sums_[c][r / 2][2 + r % 2];
        const T sum(sums_[c][r / 2][r % 2], is_conjugate_ ? 0 - im : im);  // A zero stays positive.
        f(r / 2 * 8 + 2 * layout::t() + r % 2, 8 * c + layout::g(), arch::packet<T, 1>{{sum}});
      });
    });
  }

 private:
  /// A plain minus would take a turn in the double-precision pipe.
  SMALTI_INLINE static double negated(double x) {
    return arch::bit_cast<double>(arch::bit_cast<unsigned long long>(x) ^ 1ULL << 63);
  }

  template <bool Conjugates, class Slice>
  SMALTI_INLINE static void load_terms(T (&to)[terms], Slice from, int first, int step) {
    const Slice mine = from.moved(layout::g(), layout::t());
    repeat<terms>([&](int q) {
      const T z = mine.moved(first, step * step_depth + 4 * q).template read<T>().values[0];
      to[q] = {z.re, Conjugates ? negated(z.im) : z.im};
    });
  }

  double sums_[Cols / 8][Rows / 8][4] = {};
  bool is_conjugate_ = false;
};

}  // namespace smalti::detail::matmul
