// The makers and judges of geqp3, gelsy, project_psd and polar.
#pragma once

#include "support/cases.hpp"

namespace support {

case_maker make_geqp3, make_gelsy, make_project_psd, make_polar;
case_judge judge_geqp3, judge_gelsy, judge_project_psd, judge_polar;

/// The A, columns and tau of LAPACKE's geqp3.
problem pivoted_qr_of(const dense& A);

}  // namespace support
