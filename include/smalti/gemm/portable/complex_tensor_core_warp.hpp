// A warp's part of a tile of complex doubles, summed by the real mma.sync. It has the members of tensor_core_warp.
#pragma once

#include <smalti/gemm/portable/tensor_core_warp.hpp>

namespace smalti::detail::matmul {

/// For x + iy in B and u + iv in A, one real atom adds [x; y] u and another [-y; x] v. So the upper half of an atom's
/// sums are real parts, and the lower half imaginary ones.
template <class Arithmetic, int Rows, int Cols>
class complex_tensor_core_warp : public tensor_core_layout<Arithmetic, Rows, Cols> {
  using layout = tensor_core_layout<Arithmetic, Rows, Cols>;
  using atom = arch::mma_atom<arch::ptx::f64, arch::ptx::f64, 4>;
  using T = complex<double>;

 public:
  static constexpr int least_sm = atom::least_architecture;
  static constexpr int step_depth = 4;

  struct fragments {
    T a[Rows / 8], b[Cols / 8];
  };

  template <class Left, class Right>
  SMALTI_INLINE static fragments load(Left A, Right B, int step) {
    fragments loaded;
    repeat<Rows / 8>([&](int r) { loaded.a[r] = element(A, 8 * r, step); });
    repeat<Cols / 8>([&](int c) { loaded.b[c] = element(B, 8 * c, step); });
    return loaded;
  }

  SMALTI_INLINE void add(const fragments& f) {
    repeat<Cols / 8>([&](int c) {
      const T b = f.b[c];
      repeat<Rows / 8>([&](int r) { atom::add(sums_[c][r], {b.re, b.im}, {f.a[r].re}); });
      repeat<Rows / 8>([&](int r) { atom::add(sums_[c][r], {negated(b.im), b.re}, {f.a[r].im}); });
    });
  }

  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) const {
    repeat<Cols / 8>([&](int c) {
      repeat<Rows / 4>([&](int r) {
        const T sum(sums_[c][r / 2][r % 2], sums_[c][r / 2][2 + r % 2]);
        f(r / 2 * 8 + 2 * layout::t() + r % 2, 8 * c + layout::g(), arch::packet<T, 1>{{sum}});
      });
    });
  }

 private:
  /// A plain minus would take a turn in the double-precision pipe.
  SMALTI_INLINE static double negated(double x) {
    return arch::bit_cast<double>(arch::bit_cast<unsigned long long>(x) ^ 1ULL << 63);
  }

  template <class Slice>
  SMALTI_INLINE static T element(Slice from, int first, int step) {
    const T z = from.moved(layout::g(), layout::t()).moved(first, step * step_depth).template read<T>().values[0];
    return {z.re, Slice::factor::is_conjugated ? negated(z.im) : z.im};
  }

  double sums_[Cols / 8][Rows / 8][4] = {};
};

}  // namespace smalti::detail::matmul
