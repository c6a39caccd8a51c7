#include "bench/dx/solver.hpp"

namespace bench::dx {
namespace {

/// Most routines take the job's operands in the job's order, and then the info.
solver plain(const job& work, cusolverdxFunction function, numbers size, solver_description more = {}) {
  more.insert({{CUSOLVERDX_OPERATOR_FUNCTION, {function}}, {CUSOLVERDX_OPERATOR_SIZE, std::move(size)}});
  solver made{more, parameters_of(work), false, work.op->is(has_info) && function != CUSOLVERDX_FUNCTION_GELS};
  made.parameters[a].is_lower = more.count(CUSOLVERDX_OPERATOR_FILL_MODE) > 0;
  return made;
}

solver eigensolver(const job& work) {
  const per_slot<operand> x = work.operands();
  const solver_description routine = {{CUSOLVERDX_OPERATOR_FUNCTION, {CUSOLVERDX_FUNCTION_HEEV}},
                                      {CUSOLVERDX_OPERATOR_SIZE, {x[a].rows}},
                                      {CUSOLVERDX_OPERATOR_FILL_MODE, {CUSOLVERDX_FILL_MODE_LOWER}},
                                      {CUSOLVERDX_OPERATOR_JOB, {CUSOLVERDX_JOB_OVERWRITE_VECTORS}}};
  return {routine, {{x[a], a, c, x[a].rows}, {x[b], nowhere, b}}, true, true};
}

/// A row-major V^T is the job's V.
solver svd(const job& work) {
  const per_slot<operand> x = work.operands();
  constexpr long long by_columns = CUSOLVERDX_ARRANGEMENT_COL_MAJOR;
  const solver_description routine = {
      {CUSOLVERDX_OPERATOR_FUNCTION, {CUSOLVERDX_FUNCTION_GESVD}},
      {CUSOLVERDX_OPERATOR_SIZE, {x[a].rows, x[a].cols}},
      {CUSOLVERDX_OPERATOR_ARRANGEMENT, {by_columns, by_columns, CUSOLVERDX_ARRANGEMENT_ROW_MAJOR}},
      {CUSOLVERDX_OPERATOR_JOB, {CUSOLVERDX_JOB_SOME_VECTORS, CUSOLVERDX_JOB_SOME_VECTORS}}};
  return {
      routine,
      {{x[a], a, nowhere, x[a].rows}, {x[c], nowhere, c}, {x[b], nowhere, b, x[b].rows}, {x[d], nowhere, d, x[d].rows}},
      true,
      true};
}

}  // namespace

std::optional<solver> solver_for(const job& work) {
  const std::string_view op = work.op->name;
  const per_slot<operand> x = work.operands();
  const long long m = x[a].rows;
  const long long n = x[a].cols;
  const solver_description lower = {{CUSOLVERDX_OPERATOR_FILL_MODE, {CUSOLVERDX_FILL_MODE_LOWER}}};
  solver_description lower_left = lower;
  lower_left[CUSOLVERDX_OPERATOR_SIDE] = {CUSOLVERDX_SIDE_LEFT};
  lower_left[CUSOLVERDX_OPERATOR_DIAG] = {CUSOLVERDX_DIAG_NON_UNIT};

  if (op == "trsm" || op == "trsv") return plain(work, CUSOLVERDX_FUNCTION_TRSM, {m, x[b].cols}, lower_left);
  if (op == "potrf") return plain(work, CUSOLVERDX_FUNCTION_POTRF, {n}, lower);
  if (op == "potrs") return plain(work, CUSOLVERDX_FUNCTION_POTRS, {n, n, 1}, lower);
  if (op == "posv") return plain(work, CUSOLVERDX_FUNCTION_POSV, {n, n, 1}, lower);
  if (op == "getrf") return plain(work, CUSOLVERDX_FUNCTION_GETRF_PARTIAL_PIVOT, {n, n});
  if (op == "getrs") return plain(work, CUSOLVERDX_FUNCTION_GETRS_PARTIAL_PIVOT, {n, n, x[c].cols});
  if (op == "gesv") return plain(work, CUSOLVERDX_FUNCTION_GESV_PARTIAL_PIVOT, {n, n, x[c].cols});
  if (op == "getrf_unpivoted") return plain(work, CUSOLVERDX_FUNCTION_GETRF_NO_PIVOT, {n, n});
  if (op == "getrs_unpivoted") return plain(work, CUSOLVERDX_FUNCTION_GETRS_NO_PIVOT, {n, n, x[c].cols});
  if (op == "gesv_unpivoted") return plain(work, CUSOLVERDX_FUNCTION_GESV_NO_PIVOT, {n, n, x[c].cols});
  if (op == "geqrf") return plain(work, CUSOLVERDX_FUNCTION_GEQRF, {m, n});
  if (op == "gels") return plain(work, CUSOLVERDX_FUNCTION_GELS, {m, n, 1});
  if (op == "syev") return eigensolver(work);
  if (op == "gesvd") return svd(work);
  return std::nullopt;
}

}  // namespace bench::dx
