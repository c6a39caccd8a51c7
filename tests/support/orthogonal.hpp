// The descriptions of the routines that work by reflections and rotations. A is m x k, with n right-hand sides.
#pragma once

#include <algorithm>

#include <smalti/host/qr.hpp>
#include <smalti/host/spectral.hpp>

#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/orthogonal_cases.hpp"
#include "support/sweep.hpp"

namespace support::routine {

struct geqrf : cannot_fail {
  static constexpr const char* name = "geqrf";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k, as::output}, {std::min(e.m, e.k), 1, as::output}};
  }
  SMALTI_TEST_CALL(A, tau) { return sm::geqrf(s, A, tau); }
  static constexpr auto make = make_spectral;
  static constexpr auto judge = judge_geqrf;
};

/// It has n - 1 fewer reflectors than columns.
struct orgqr : cannot_fail {
  static constexpr const char* name = "orgqr";
  static constexpr signature operands(extents e) {
    const int cols = std::min(e.m, e.k);
    return {{e.m, cols, as::output}, {cols == sm::dynamic ? cols : std::max(cols - e.n + 1, 0), 1}};
  }
  SMALTI_TEST_CALL(A, tau) { return sm::ungqr(s, A, tau); }
  static constexpr auto make = make_reflectors;
  static constexpr auto judge = judge_orgqr;
};

struct ormqr : cannot_fail {
  static constexpr const char* name = "ormqr";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k, as::linked}, {std::min(e.m, e.k), 1, as::linked}, {e.m, e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, tau, C) { return sm::unmqr(s, A, tau, C); }
  static constexpr argument_numbers misfits{0, 0, 3};
  static constexpr auto make = make_reflectors;
  static constexpr auto judge = judge_q_product;
};

struct adjoint_ormqr : ormqr {
  static constexpr const char* name = "adjoint ormqr";
  static constexpr auto judge = judge_adjoint_q_product;

  template <int I, class View>
  SMALTI_HOST_DEVICE static auto argument(View A) {
    if constexpr (I == 1) {
      return sm::adjoint(A);
    } else {
      return A;
    }
  }
};

struct gels : can_fail {
  static constexpr const char* name = "gels";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k, as::output}, {std::min(e.m, e.k), 1, as::output}, {std::max(e.m, e.k), e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, tau, B) { return sm::gels(s, A, tau, B, results...); }
  static constexpr auto make = make_least_squares;
  static constexpr auto judge = judge_least_squares;
};

struct syev : can_fail {
  static constexpr const char* name = "syev";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric}, {e.m, 1, as::real | as::output}, {e.m, e.m, as::output}};
  }
  SMALTI_TEST_CALL(A, w, V) { return sm::heev(s, A, w, V, results...); }
  static constexpr argument_numbers misfits{1, 2, 3};
  static constexpr auto make = make_eigen;
  static constexpr auto judge = judge_eigen;
};

struct gesvd : can_fail {
  static constexpr const char* name = "gesvd";
  static constexpr signature operands(extents e) {
    const int k = std::min(e.m, e.k);
    return {{e.m, e.k}, {e.m, k, as::output}, {k, 1, as::real | as::output}, {e.k, k, as::output}};
  }
  SMALTI_TEST_CALL(A, U, sigma, V) { return sm::gesvd(s, A, U, sigma, V, results...); }
  static constexpr auto make = make_svd;
  static constexpr auto judge = judge_svd;
};

}  // namespace support::routine

namespace support {

template <class Routine, class T, int... N>
void sweep_squares(const executor& where) {
  if (!wide) GTEST_SKIP() << "Build with SMALTI_WIDE_TESTS for the sweeps.";
  check(where, swept<Routine, T>(std::integer_sequence<int, N...>{}));
}

/// Judges one particular problem, whose other operands start as zeros, and returns the outcome.
inline outcome check_problem(const executor& where, const subject& tested, const dense& A, int info = 0) {
  const trial on{tested, tested.type, {A.rows, 1, A.cols}, {}};
  const signature shapes = tested.which.operands(on.size);
  test_case given;
  given.info = info;
  for (int i = 0; i < shapes.count; ++i)
    given.operands[i] = filled(shapes.operands[i].rows, shapes.operands[i].cols, 0);
  given.operands[0] = rounded(A, tested.type);
  outcome found = execute_one(where, tested, given.operands);
  EXPECT_EQ(faults_of(on, given, found), "") << name_of(tested) << " on\n" << A;
  return found;
}

}  // namespace support
