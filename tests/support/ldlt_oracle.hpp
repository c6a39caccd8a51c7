// Symmetric indefinite problems, and independent answers to them.
#pragma once

#include "support/cases.hpp"

namespace support {

/// LAPACKE's dsytrf of the lower triangle. `packed` is mirrored, so that either triangle can be passed on.
struct ldlt_factors {
  dense packed;
  dense pivots;
  int info;
};

ldlt_factors ldlt_of(const dense& A);

/// Each takes an operand 1 of integers for pivots, and its absence for sm::no_pivoting.
case_maker make_ldlt;
case_maker make_ldlt_factors;
case_maker make_inertia;
case_judge judge_ldlt;
case_judge judge_ldlt_solve;
case_judge judge_inertia;

}  // namespace support
