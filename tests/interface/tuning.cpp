// docs/tuning.md, and the requirements of docs/reference.md.
#include <string>
#include <string_view>

#include <smalti/host.hpp>

#include "common.hpp"

namespace tuning {

using op = sm::operation;

static_assert(sm::target_sm() == SMALTI_TARGET_SM);

void operations() {
  expect<op>(op::axpy, op::axpby, op::scal, op::copy, op::swap, op::fill, op::rot, op::rotm, op::dot, op::dotc,
             op::nrm2, op::asum, op::norm_inf, op::distance_l1, op::iamax, op::iamin);
  expect<op>(op::reduce, op::any, op::all, op::argmax, op::argmin, op::inclusive_scan, op::exclusive_scan, op::softmax,
             op::logsumexp);
  expect<op>(op::transform, op::clamp, op::set_identity, op::add_to_diagonal, op::scale_rows, op::scale_columns,
             op::transpose, op::symmetrize);
  expect<op>(op::gemv, op::symv, op::hemv, op::trmv, op::trsv, op::ger, op::syr, op::her, op::syr2, op::her2);
  expect<op>(op::gemm, op::symm, op::hemm, op::syrk, op::herk, op::syr2k, op::her2k, op::trmm, op::trsm, op::gemm_batch,
             op::gemv_batch);
  expect<op>(op::potrf, op::potrs, op::posv, op::potri, op::cholesky_update, op::cholesky_downdate);
  expect<op>(op::getrf, op::getrs, op::gesv, op::laswp, op::inverse, op::det, op::logdet);
  expect<op>(op::getrf_no_pivoting, op::gesv_no_pivoting);
  expect<op>(op::ldlt, op::ldlt_solve, op::ldlt_no_pivoting, op::ldlt_solve_no_pivoting, op::inertia);
  expect<op>(op::geqrf, op::orgqr, op::ungqr, op::ormqr, op::unmqr, op::gels, op::geqp3, op::gelsy);
  expect<op>(op::syev, op::heev, op::gesvd, op::project_psd, op::polar);
  expect<op>(op::eig2, op::eig3, op::svd2, op::svd3, op::closest_rotation);
  expect<std::string_view>(sm::name_of(op::posv));
  static_assert(sm::name_of(op::posv) == "posv");
}

void requirements() {
  constexpr auto square = sm::requirements_of<float>(op::posv, sm::block<64>{}, 3);
  constexpr auto tall = sm::requirements_of<double>(op::geqrf, sm::warp{}, sm::dynamic, 3);
  constexpr auto product = sm::requirements_of<complex_float>(op::gemm, sm::thread{}, 2, 3, 4);
  static_assert(square.scratch_bytes == 2048 && tall.scratch_bytes == 0 && !product.in_registers);
  expect<int>(square.scratch_bytes, square.least_threads, square.preferred_threads);
  expect<bool>(square.in_registers);
}

void advisor(sm::index_t count) {
  constexpr sm::problem wanted = sm::problem_of<float>(op::posv, 3);
  expect<sm::problem>(sm::problem_of<double>(op::geqrf, 3, 2), sm::problem_of<float>(op::gemm, 2, 3, 4));
  constexpr auto lanes = sm::tuned_lanes(wanted);
  expect<int>(lanes);

  constexpr auto plan = sm::advise(wanted);
  expect<sm::plan>(plan, sm::advise(wanted, count), sm::advise(wanted, sm::regime::few));
  expect<sm::plan>(sm::advise(wanted, count, sm::libraries::with_nvidia));
  expect<sm::plan>(sm::advise(wanted, sm::regime::full, sm::libraries::with_nvidia));
  expect<std::string>(sm::explain(wanted), sm::explain(wanted, count), sm::explain(wanted, sm::regime::few));
  expect<std::string>(sm::explain(wanted, count, sm::libraries::with_nvidia));
  expect<std::string>(sm::explain(wanted, sm::regime::full, sm::libraries::with_nvidia));

  using kind = sm::scope_kind;
  expect<kind>(plan.scope, kind::thread, kind::lanes, kind::warp, kind::block);
  expect<kind>(kind::several_blocks, kind::nvidia_block, kind::device);
  expect<int>(plan.lanes, plan.block_threads, plan.problems_per_block, plan.blocks_per_problem);
  expect<int>(plan.shared_bytes, plan.measured_size);
  static_assert(!plan.uses_vendor());
}

void tuned(float* p) { expect<int>(sm::posv(sm::tuned{}, sm::matrix<3, 3>(p), sm::vector<3>(p))); }

}  // namespace tuning
