#include <algorithm>
#include <cmath>
#include <sstream>

#include "support/cases.hpp"
#include "support/oracle.hpp"

namespace support {
namespace {

void require_small(std::ostream& faults, const char* what, double residual) {
  if (!(residual < residual_threshold)) faults << "The residual of " << what << " is " << residual << ". ";
}

void judge_solution(std::ostream& faults, const test_case& given, const dense& B, const dense& X, precision type) {
  if (given.info == 0) {
    require_small(faults, "the solve", solve_residual(given.system, X, B, type));
  } else if (!(X == B)) {
    faults << "B has changed. ";
  }
}

void judge_cholesky(std::ostream& faults, const subject& tested, const test_case& given, const dense& factor) {
  const dense L = tested.passed.operands[0].has(as::upper) ? transposed(factor) : factor;
  const int columns = given.info == 0 ? L.cols : given.info - 1;
  require_small(faults, "the factor", cholesky_residual(given.system, L, columns, tested.type));
  for (int k = 0; k < columns; ++k) {
    if (!(L(k, k) > 0)) faults << "Diagonal element " << k << " is " << L(k, k) << ". ";
  }
}

/// The largest multiplier in columns [first, last) of packed LU factors.
double largest_multiplier(const dense& packed, int first, int last) {
  double largest = 0;
  for (int j = first; j < last; ++j) {
    for (int i = j + 1; i < packed.rows; ++i) largest = std::max(largest, std::abs(packed(i, j)));
  }
  return largest;
}

void judge_lu(std::ostream& faults, const test_case& given, const dense& packed, const dense& pivots, precision type) {
  const double eps = unit_roundoff(type);
  require_small(faults, "the factors", lu_residual(given.system, packed, pivots, type));
  if (largest_multiplier(packed, 0, pivots.rows) > 1 + 4 * eps) faults << "A multiplier exceeds 1. ";

  // Rounding errors choose the last pivots of an ill-conditioned matrix. Elsewhere they can only settle a near tie.
  if (given.kind == family::ill_conditioned) return;
  const lu_factors lapack = lu_of(given.system, type);
  int k = 0;
  while (k < pivots.rows && pivots(k) == lapack.pivots(k)) ++k;
  if (k == pivots.rows) return;
  if (is_exact(given.kind) || largest_multiplier(lapack.packed, k, k + 1) < 1 - std::sqrt(eps)) {
    faults << "Pivot " << k << " is " << pivots(k) << ", and LAPACK's is " << lapack.pivots(k) << ". ";
  }
}

}  // namespace

std::string judge(const subject& tested, const setting& how, const test_case& given, const outcome& found) {
  const problem& in = given.operands;
  const problem& out = found.operands;
  const precision type = tested.type;
  std::ostringstream faults;
  if (!is_reduction(tested.which) && found.result != given.info) {
    faults << "info is " << found.result << ", and should be " << given.info << ". ";
  }
  switch (tested.which) {
    case routine::dot:
      require_small(faults, "dot", product_residual(1, transposed(in[0]), in[1], 0, {}, column({found.result}), type));
      break;
    case routine::nrm2:
      require_small(faults, "nrm2", norm_residual(in[0], found.result, type));
      break;
    case routine::gemv:
    case routine::gemm:
      require_small(faults, "the product", product_residual(how.alpha, in[0], in[1], how.beta, in[2], out[2], type));
      break;
    case routine::trsm:
      if (how.alpha != 0) {
        judge_solution(faults, given, scaled(in[1], how.alpha), out[1], type);
      } else if (!(out[1] == filled(out[1].rows, out[1].cols, 0))) {
        faults << "B is not zero. ";
      }
      break;
    case routine::posv:
      judge_cholesky(faults, tested, given, out[0]);
      [[fallthrough]];
    case routine::trsv:
    case routine::potrs:
      judge_solution(faults, given, in[1], out[1], type);
      break;
    case routine::potrf:
    case routine::floored_potrf:
      judge_cholesky(faults, tested, given, out[0]);
      break;
    case routine::getrf:
      judge_lu(faults, given, out[0], out[1], type);
      break;
    case routine::gesv:
      judge_lu(faults, given, out[0], out[1], type);
      [[fallthrough]];
    case routine::getrs:
      judge_solution(faults, given, in[2], out[2], type);
      break;
  }
  return faults.str();
}

}  // namespace support
