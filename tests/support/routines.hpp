// The descriptions of the routines that several test files share. Any other routine is described where it is tested.
#pragma once

#include <algorithm>

#include <smalti/host.hpp>

#include "support/description.hpp"
#include "support/routine_cases.hpp"

namespace support::routine {

struct dot : returns_value {
  static constexpr const char* name = "dot";
  static constexpr signature operands(extents e) { return {{e.m, 1}, {e.m, 1}}; }
  SMALTI_TEST_CALL(x, y) { return sm::dot(s, x, y, results...); }
  static constexpr auto make = make_product;
  static constexpr auto judge = judge_dot;
};

struct nrm2 : returns_real {
  static constexpr const char* name = "nrm2";
  static constexpr signature operands(extents e) { return {{e.m, 1}}; }
  SMALTI_TEST_CALL(x) { return sm::nrm2(s, x, results...); }
  static constexpr auto make = make_product;
  static constexpr auto judge = judge_nrm2;
  static constexpr int turn = 1;
};

struct gemv : cannot_fail {
  static constexpr const char* name = "gemv";
  static constexpr signature operands(extents e) { return {{e.m, e.k}, {e.k, 1}, {e.m, 1, as::output}}; }
  SMALTI_TEST_CALL(A, x, y) { return sm::gemv(s, alpha, A, x, beta, y); }
  static constexpr auto make = make_product;
  static constexpr auto judge = judge_product;
  static constexpr argument_numbers misfits{0, 3, 5};
  static constexpr scalars takes = scalars::alpha_and_beta;
};

struct gemm : cannot_fail {
  static constexpr const char* name = "gemm";
  static constexpr signature operands(extents e) { return {{e.m, e.k}, {e.k, e.n}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B, C) { return sm::gemm(s, alpha, A, B, beta, C); }
  static constexpr auto make = make_product;
  static constexpr auto judge = judge_product;
  static constexpr argument_numbers misfits{0, 3, 5};
  static constexpr scalars takes = scalars::alpha_and_beta;
  static constexpr int turn = 1;
};

struct trsv : cannot_fail {
  static constexpr const char* name = "trsv";
  static constexpr signature operands(extents e) { return {{e.m, e.m}, {e.m, 1, as::output}}; }
  SMALTI_TEST_CALL(A, x) { return sm::trsv(s, A, x); }
  static constexpr auto make = make_triangular;
  static constexpr auto judge = judge_solution;
  static constexpr argument_numbers misfits{1, 2};
  static constexpr scope_share share = scope_share::second_half;
};

struct trsm : cannot_fail {
  static constexpr const char* name = "trsm";
  static constexpr signature operands(extents e) { return {{e.m, e.m}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::trsm(s, alpha, A, B); }
  static constexpr auto make = make_triangular;
  static constexpr auto judge = judge_trsm;
  static constexpr argument_numbers misfits{2, 3};
  static constexpr scalars takes = scalars::alpha;
  static constexpr int turn = 1;
  static constexpr scope_share share = scope_share::first_half;
};

struct potrf : can_fail {
  static constexpr const char* name = "potrf";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::symmetric | as::output}}; }
  SMALTI_TEST_CALL(A) { return sm::potrf(s, A, results...); }
  static constexpr auto make = make_cholesky;
  static constexpr auto judge = judge_potrf;
  static constexpr argument_numbers misfits{1};
  static constexpr scope_share share = scope_share::second_half;
};

/// With alpha as the floor.
struct floored_potrf : potrf {
  static constexpr const char* name = "floored potrf";
  SMALTI_TEST_CALL(A) { return sm::potrf(s, A, sm::pivot_floor{alpha}); }
  static constexpr bool real_alpha = true;
};

struct potrs : cannot_fail {
  static constexpr const char* name = "potrs";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::symmetric}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::potrs(s, A, B); }
  static constexpr auto make = make_cholesky_factor;
  static constexpr auto judge = judge_solution;
  static constexpr argument_numbers misfits{1, 2};
  static constexpr scope_share share = scope_share::first_half;
};

struct posv : can_fail {
  static constexpr const char* name = "posv";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric | as::output}, {e.m, e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, B) { return sm::posv(s, A, B, results...); }
  static constexpr auto make = make_cholesky;
  static constexpr auto judge = judge_both<judge_potrf, judge_solution>;
  static constexpr argument_numbers misfits{1, 2};
  static constexpr int turn = 1;
  static constexpr scope_share share = scope_share::first_half;
};

struct getrf : can_fail {
  static constexpr const char* name = "getrf";
  static constexpr signature operands(extents e) {
    return {{e.m, e.n, as::output}, {std::min(e.m, e.n), 1, as::integer | as::output}};
  }
  SMALTI_TEST_CALL(A, pivots) { return sm::getrf(s, A, pivots, results...); }
  static constexpr auto make = make_lu;
  static constexpr auto judge = judge_getrf;
  static constexpr scope_share share = scope_share::second_half;
  static constexpr bool few_columns = false;
};

struct getrs : can_fail {
  static constexpr const char* name = "getrs";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::linked}, {e.m, 1, as::integer | as::linked}, {e.m, e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, pivots, B) { return sm::getrs(s, A, pivots, B, results...); }
  static constexpr auto make = make_lu_factors;
  static constexpr auto judge = judge_solution;
  static constexpr argument_numbers misfits{1, 2, 3};
  static constexpr int turn = 1;
  static constexpr scope_share share = scope_share::second_half;
};

struct gesv : can_fail {
  static constexpr const char* name = "gesv";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::output}, {e.m, 1, as::integer | as::output}, {e.m, e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, pivots, B) { return sm::gesv(s, A, pivots, B, results...); }
  static constexpr auto make = make_lu;
  static constexpr auto judge = judge_both<judge_getrf, judge_solution>;
  static constexpr argument_numbers misfits{1, 2, 3};
  static constexpr scope_share share = scope_share::first_half;
};

}  // namespace support::routine
