// The plane rotation of one-sided Jacobi, which makes two columns orthogonal.
#pragma once

#include <smalti/lapack/rescaling.hpp>

namespace smalti::detail {

inline constexpr int most_jacobi_sweeps = 60;
inline constexpr int strict_jacobi_sweeps = 20;

/// A column may be stored sqrt(gain) times too large. That leaves the cosine out of a rotation, and halves its cost.
template <class Real>
struct column_size {
  Real squares;  // Of the true column
  Real gain;
};

/// x and y become x + to_x y and y - to_y x.
template <class T>
struct shear {
  T to_x, to_y;
};

/// Chooses rotations, and watches for those that are large enough to undo earlier ones.
template <class T>
class jacobi_judge {
  using real = real_of<T>;
  static constexpr real epsilon = scalar_traits<real>::epsilon;

 public:
  /// For columns of this length, from a matrix of the working size.
  SMALTI_INLINE explicit jacobi_judge(int length)
      : tolerance_(epsilon * epsilon * (static_cast<real>(length) / 4 + 2)) {}

  /// The rotation for columns whose stored forms have dot = y^H x. Their sizes become those that they will have.
  SMALTI_INLINE shear<T> rotate(T dot, column_size<real>& x, column_size<real>& y) {
    const T plain_dot = dot * arch::quick_reciprocal(x.gain * y.gain);
    const real overlap = real_part(plain_dot * conj(dot));  // |y^H x|^2, of the true columns
    const real lengths = x.squares * y.squares;
    const real half_gap = (x.squares - y.squares) / 2;
    const real squares = half_gap * half_gap + overlap;
    const real radius = arch::copysign(squares * arch::quick_reciprocal_root(squares), half_gap);
    const bool turns = overlap > tolerance_ * arch::abs(lengths) + negligible_;
    const real inverse = turns ? arch::quick_reciprocal(half_gap + radius) : 0;

    const T factor = plain_dot * inverse;
    const shear<T> result{factor * x.gain, conj(factor) * y.gain};
    const real moved = overlap * inverse;
    const real tangent_squared = moved * inverse;
    x = {x.squares + moved, x.gain + x.gain * tangent_squared};
    y = {y.squares - moved, y.gain + y.gain * tangent_squared};
    // A rotation disturbs the other pairs by about its angle times their cosines.
    is_unsettled_ |= tangent_squared > 4 * epsilon || (turns && overlap > epsilon / 4 * lengths);
    return result;
  }

  /// Ends a sweep, in which `anyone` of the team's judges may have been unsettled. If none was, it rotates no more.
  template <class Anyone>
  SMALTI_INLINE bool needs_another_sweep(Anyone anyone) {
    const bool again = anyone(is_unsettled_);
    is_unsettled_ = false;
    negligible_ = again ? negligible_ : scalar_traits<real>::largest;
    return again;
  }

  /// The first tolerance suits rounding errors of random sign. If those of a dot all lean one way, columns of equal
  /// length would turn for ever. So each call takes it nearer to their bound.
  SMALTI_INLINE void relax(int length) {
    const real bound = epsilon * (static_cast<real>(length) + 2);
    tolerance_ = min(2 * tolerance_, bound * bound);
  }

 private:
  static constexpr real least_dot = real(working_size) * working_size * epsilon * epsilon * epsilon * epsilon;

  real tolerance_;
  real negligible_ = least_dot * least_dot;  // A column that is only rounding error would otherwise shrink for ever.
  bool is_unsettled_ = false;
};

}  // namespace smalti::detail
