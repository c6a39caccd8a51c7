// What an iterative solver is told, and what it reports.
#pragma once

#include <smalti/lapack/rescaling.hpp>

namespace smalti {

/// A solver has converged once its residual is at most max(relative * scale, absolute). Each solver says what its
/// residual and scale are. It gives up after `max_iterations`.
struct stopping {
  double relative = 1e-6;
  double absolute = 0;
  int max_iterations = 1000;
};

/// How a solve ended. From the host there is one for each item, in device memory.
struct convergence {
  static constexpr int not_finite = detail::not_finite;  // The first two are also the info of syev and gesvd.
  static constexpr int out_of_iterations = detail::not_converged;
  static constexpr int not_positive_definite = 3;

  int info = 0;  // 0 if it converged, one of the above, or -i if argument i is invalid
  int iterations = 0;
  double residual = 0;
};

/// The identity, as the M of pcg.
struct no_preconditioner_t {};
inline constexpr no_preconditioner_t no_preconditioner{};

namespace detail {

/// A NaN tolerance is invalid too.
SMALTI_INLINE constexpr bool is_valid(stopping stop) {
  return stop.relative >= 0 && stop.absolute >= 0 && stop.max_iterations >= 0;
}

/// The largest residual that counts as converged.
template <class T>
SMALTI_INLINE constexpr T tolerance(stopping stop, T scale) {
  const T relative = static_cast<T>(stop.relative) * scale;
  const T absolute = static_cast<T>(stop.absolute);
  return relative > absolute ? relative : absolute;
}

}  // namespace detail
}  // namespace smalti
