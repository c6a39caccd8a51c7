// The problems and the judges of the routines in routines.hpp, for real and complex types.
#pragma once

#include "support/cases.hpp"

namespace support {

case_maker make_product, make_triangular, make_cholesky, make_cholesky_factor, make_lu, make_lu_factors;

case_judge judge_dot, judge_nrm2, judge_product, judge_trsm, judge_potrf, judge_getrf;

/// Of a solve whose last operand is B.
case_judge judge_solution;

template <case_judge& First, case_judge& Second>
void judge_both(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  First(says, on, given, found);
  Second(says, on, given, found);
}

}  // namespace support
