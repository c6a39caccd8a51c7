// The makers and judges of the fused routines. The judges use the textbook formulas, which the routines do not.
#pragma once

#include "support/cases.hpp"

namespace support {

case_maker make_congruence, make_bilinear, make_gauss_newton, make_riccati_gain, make_kalman_predict,
    make_kalman_update;
case_judge judge_congruence, judge_bilinear, judge_gauss_newton, judge_riccati_gain, judge_kalman_predict,
    judge_kalman_update;

/// (R + B^T P B + rho I)^-1 B^T P A
dense textbook_gain(const dense& A, const dense& B, const dense& R, const dense& P, double rho);

/// The largest error, over that of `terms` roundings of the largest element or of 1.
double rounding_residual(const dense& found, const dense& wanted, int terms, precision type);

}  // namespace support
