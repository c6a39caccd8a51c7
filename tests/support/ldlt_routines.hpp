// The descriptions of the LDL^T family.
#pragma once

#include <smalti/host/ldlt.hpp>

#include "support/description.hpp"
#include "support/ldlt_oracle.hpp"

namespace support::routine {

struct ldlt : can_fail {
  static constexpr const char* name = "ldlt";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric | as::output}, {e.m, 1, as::integer | as::output}};
  }
  SMALTI_TEST_CALL(A, pivots) { return sm::ldlt(s, A, pivots, results...); }
  static constexpr auto make = make_ldlt;
  static constexpr auto judge = judge_ldlt;
  static constexpr argument_numbers misfits{1, 2};
};

struct unpivoted_ldlt : ldlt {
  static constexpr const char* name = "unpivoted ldlt";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::symmetric | as::output}}; }
  SMALTI_TEST_CALL(A) { return sm::ldlt(s, A, sm::no_pivoting, results...); }
  static constexpr scope_share share = scope_share::first_half;
};

struct ldlt_solve : can_fail {
  static constexpr const char* name = "ldlt_solve";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric | as::linked}, {e.m, 1, as::integer | as::linked}, {e.m, e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, pivots, B) { return sm::ldlt_solve(s, A, pivots, B, results...); }
  static constexpr auto make = make_ldlt_factors;
  static constexpr auto judge = judge_ldlt_solve;
  static constexpr argument_numbers misfits{1, 2, 3};
  static constexpr int turn = 1;
  static constexpr scope_share share = scope_share::first_half;
};

struct unpivoted_ldlt_solve : ldlt_solve {
  static constexpr const char* name = "unpivoted ldlt_solve";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::symmetric}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::ldlt_solve(s, A, sm::no_pivoting, B, results...); }
  static constexpr argument_numbers misfits{1, 3};
  static constexpr scope_share share = scope_share::second_half;
};

struct inertia : returns_value {
  static constexpr const char* name = "inertia";
  template <class T>
  using result = sm::eigenvalue_signs;
  static dense fields(sm::eigenvalue_signs signs) {
    return column({to_number(signs.positive), to_number(signs.negative), to_number(signs.zero), to_number(signs.info)});
  }
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric | as::linked}, {e.m, 1, as::integer | as::linked}};
  }
  SMALTI_TEST_CALL(A, pivots) { return sm::inertia(s, A, pivots, results...); }
  static constexpr auto make = make_inertia;
  static constexpr auto judge = judge_inertia;
};

struct unpivoted_inertia : inertia {
  static constexpr const char* name = "unpivoted inertia";
  static constexpr signature operands(extents e) { return {{e.m, e.m, as::symmetric}}; }
  SMALTI_TEST_CALL(A) { return sm::inertia(s, A, sm::no_pivoting, results...); }
};

}  // namespace support::routine
