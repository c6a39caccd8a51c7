// Who takes a call at a vendor scope, and what it then needs. The calls decide by these same functions.
#pragma once

#include <smalti/nvidia/scopes.hpp>
#include <smalti/tuning/requirements.hpp>
#include <smalti/tuning/table.hpp>

namespace smalti {
namespace nvidia {

enum class library { native, cub, cublasdx, cusolverdx };

struct requirements {
  library body;             // On a GPU
  int scratch_bytes;        // Enough wherever the operands lie
  int least_scratch_bytes;  // Enough if they lie in shared memory
  int least_threads;        // A valid block is a multiple of this.
  int preferred_threads;
  bool is_valid;  // Whether the call compiles at the scope's own size

  SMALTI_INLINE constexpr bool uses_vendor() const { return body != library::native; }
  SMALTI_INLINE constexpr bool is_valid_block_size(int threads) const {
    return threads >= least_threads && threads <= 1024 && threads % least_threads == 0;
  }
};

}  // namespace nvidia

namespace detail::vendor {

using nvidia::library;

/// The library that has a routine for a scope.
template <class Scope>
SMALTI_INLINE constexpr library library_with(operation op) {
  constexpr bool is_thread = !Scope::is_block && Scope::static_size == 1;
  // clang-format off
  switch (op) {
    case operation::reduce: case operation::dot: case operation::dotc: case operation::nrm2:
      return is_thread ? library::native : library::cub;
    case operation::gemm: case operation::gemv: case operation::gemm_batch: case operation::gemv_batch:
      return Scope::is_block ? library::cublasdx : library::native;
    case operation::potrf: case operation::potrs: case operation::posv: case operation::trsm:
    case operation::getrf: case operation::getrs: case operation::gesv: case operation::geqrf: case operation::gels:
    case operation::getrf_no_pivoting: case operation::gesv_no_pivoting:
      return Scope::is_block || is_thread ? library::cusolverdx : library::native;
    default:
      return library::native;
  }
  // clang-format on
}

/// Room for a copy of every operand, with no gaps.
SMALTI_INLINE constexpr index_t staged_bytes(problem p) {
  const int steps = min(p.rows, p.cols);
  const bool is_product = library_with<block<>>(p.op) == library::cublasdx;
  const bool has_pivots = p.op == operation::getrf || p.op == operation::getrs || p.op == operation::gesv;
  const int taus = p.op == operation::geqrf || p.op == operation::gels ? steps : 0;
  const index_t sides = index_t{is_product ? p.rows + p.cols : max(p.rows, p.cols)} * p.sides;
  return (index_t{p.rows} * p.cols + sides + taus) * p.scalar_bytes + (has_pivots ? steps * int{sizeof(int)} : 0);
}

/// The most shared memory that a block can have. With no target, nothing that some GPU could take is refused.
SMALTI_INLINE constexpr int shared_kibibytes(int sm) {
  if (sm == 0 || (sm >= 90 && sm < 120)) return 227;
  if (sm == 80 || sm == 87) return 163;
  return sm == 75 ? 64 : sm < 75 ? 96 : 99;
}

/// The vendor works in shared memory, which its operands share with the block's own scratch.
SMALTI_INLINE constexpr bool fits_target(problem p) {
  constexpr int room = shared_kibibytes(target) * 1024 - arch::block_scratch_bytes;
  return max(p.rows, max(p.cols, p.sides)) <= room && staged_bytes(p) <= room;
}

/// A bound on CUB's storage, which the host cannot ask for. A partial result may be a value with a flag.
SMALTI_INLINE constexpr int cub_bytes(int threads, int scalar_bytes) {
  const int warps = ceil_div(threads, int{arch::warp_size});
  return round_up(warps + (warps + 2) * 2 * round_up(scalar_bytes, 4), 16);
}

SMALTI_INLINE constexpr measured_vendor measured(tuning_table table, problem p) {
  if (p.op == operation::gemm_batch) p.op = operation::gemm;
  if (p.op == operation::gemv_batch) p.op = operation::gemv;
  return exact_row(table, p).vendor;
}

/// Where neither was measured to be clearly faster, a product must be large enough to repay the vendor's barriers, and
/// leave room for a second block.
SMALTI_INLINE constexpr bool is_cublasdx_faster(tuning_table table, problem p) {
  const measured_vendor row = measured(table, p);
  if (row.threads != 0 && (row.gain > clear_gain || row.gain * clear_gain < 1)) return row.gain > 1;
  return min(p.rows, min(p.cols, p.sides)) > 32 && staged_bytes(p) <= index_t{96} * 1024;
}

template <class Scope>
SMALTI_INLINE constexpr library library_for(tuning_table table, problem p) {
  const library owner = library_with<Scope>(p.op);
  if (owner == library::native || owner == library::cub) return owner;
  if (p.rows <= 0 || p.cols <= 0 || p.sides < 0 || !fits_target(p)) return library::native;
  if (owner == library::cusolverdx || Scope::is_forced) return owner;
  return Scope::static_size % arch::warp_size == 0 && is_cublasdx_faster(table, p) ? owner : library::native;
}

template <class Scope>
SMALTI_INLINE constexpr nvidia::requirements requirements_from(tuning_table table, problem p, int native_threads) {
  constexpr int size = Scope::static_size;
  const library body = library_for<Scope>(table, p);
  const int for_cub = body == library::cub ? cub_bytes(size, p.scalar_bytes) : 0;
  if (!Scope::is_block) return {body, for_cub, for_cub, size, size, true};
  if (body == library::native || body == library::cub) {
    return {body, for_cub, for_cub, 1, native_threads, !Scope::is_forced || body == library_with<Scope>(p.op)};
  }

  const int tuned_threads = measured(table, p).threads;
  const int by_rule = threads_for(index_t{p.rows} * (body == library::cublasdx ? p.sides : p.cols + p.sides));
  return {body,
          static_cast<int>(staged_bytes(p)),
          0,
          arch::warp_size,
          tuned_threads != 0 ? tuned_threads : by_rule,
          size % arch::warp_size == 0};
}

/// The rows of the build's table that measured a vendor. Device code can copy this, but cannot point into the table.
struct vendor_rows {
  static constexpr int count = [] {
    int found = 0;
    for (int i = 0; i < built_table.count; ++i) found += built_table.rows[i].vendor.threads != 0 ? 1 : 0;
    return found;
  }();
  table_row rows[count + 1];  // NOLINT(modernize-avoid-c-arrays): device code has no std::array.
};

constexpr vendor_rows built_vendor_rows = [] {
  vendor_rows kept{};
  for (int i = 0, next = 0; i < built_table.count; ++i) {
    if (built_table.rows[i].vendor.threads != 0) kept.rows[next++] = built_table.rows[i];
  }
  return kept;
}();

}  // namespace detail::vendor

namespace nvidia {

/// The needs of `op` on dense views at a vendor scope. The extents are those of sm::problem_of.
template <class T, class Scope, detail::enable_if<detail::is_vendor_scope<Scope>> = 0, int Target = detail::target>
SMALTI_INLINE constexpr requirements requirements_of(operation op, Scope /*scope*/, int rows, int cols = 0,
                                                     int sides = 0) {
  static_assert(target_sm<Target>() == detail::target);
  constexpr detail::vendor::vendor_rows own = detail::vendor::built_vendor_rows;
  const detail::tuning_table table{{}, own.rows, detail::vendor::vendor_rows::count};
  const int native_threads = smalti::requirements_of<T>(op, smalti::block<>{}, rows, cols, sides).preferred_threads;
  return detail::vendor::requirements_from<Scope>(table, problem_of<T>(op, rows, cols, sides), native_threads);
}

}  // namespace nvidia
}  // namespace smalti
