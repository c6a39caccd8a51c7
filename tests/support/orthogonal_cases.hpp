// Problems and verdicts for QR, least squares, eigenvalues and singular values.
#pragma once

#include "support/cases.hpp"

namespace support {

case_maker make_spectral, make_hermitian, make_reflectors, make_least_squares;

/// The same as make_spectral and make_hermitian, with an infinity or a NaN in the items that may fail.
case_maker make_svd, make_eigen;

case_judge judge_geqrf, judge_orgqr, judge_q_product, judge_adjoint_q_product, judge_least_squares;
case_judge judge_eigen, judge_svd;

}  // namespace support
