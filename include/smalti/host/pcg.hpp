// pcg from the host. `results` is in device memory, and gets what each item's call returned.
#pragma once

#include <string>

#include <smalti/host/cluster_launch.hpp>
#include <smalti/host/pcg_kernel.hpp>
#include <smalti/host/preconditioners.hpp>

namespace smalti {
namespace detail {

inline absent_batch<no_preconditioner_t> as_batch(no_preconditioner_t identity) { return {any_count, identity}; }

/// The most even split into at most `parts`, with `seats` threads for each block row as far as there are threads.
inline horizon_split split_horizon(int blocks, int parts, int seats, int max_threads) {
  const int length = (std::max(blocks, 1) - 1) / parts + 1;
  const int threads = static_cast<int>(std::clamp<index_t>(index_t{length} * seats, 1, max_threads));
  return {(std::max(blocks, 1) - 1) / length + 1, length, round_up(threads, int{arch::warp_size})};
}

template <class Kernel>
std::size_t shared_bytes_of(const Kernel& kernel) {
  return kernel.shared_elements() * sizeof(typename Kernel::T);
}

/// Gives the kernel the fewest parts in which its rows fit a block's threads and shared memory, or else the most.
/// Returns whether the kernel can run so.
template <class Kernel>
bool split_to_fit(Kernel& kernel, kernel_room room) {
  const auto A = kernel.job.A.shape();
  const int seats = typename Kernel::layout{A.block_size()}.seats();
  for (int parts = 1;; ++parts) {
    kernel.split = split_horizon(A.blocks(), parts, seats, Kernel::max_threads);
    const bool has_threads = index_t{kernel.split.length} * seats <= Kernel::max_threads;
    const bool has_memory = shared_bytes_of(kernel) <= room.shared_bytes;
    if (has_threads && has_memory) return true;
    if (parts == room.cluster_blocks) return has_memory && !Kernel::layout::is_held;
  }
}

template <class Executor, class Kernel>
status launch_pcg(Executor executor, index_t count, const Kernel& kernel) {
  return launch_clusters(executor, count, kernel.split.parts, kernel.split.threads, shared_bytes_of(kernel), kernel);
}

/// Runs the job with the matrices where they lie.
template <class Executor, class Job>
status run_pcg_in_place(Executor executor, index_t count, const Job& job, bool has_workspace) {
  pcg_kernel<row_layout<>, most_threads, Job> kernel{job, {}};
  kernel_room room;
  if (status found = find_room<decltype(kernel)>(executor, room); !found.ok()) return found;
  if (!split_to_fit(kernel, room)) {
    if (!has_workspace) {
      return {status_code::not_supported, "pcg: the vectors need " + std::to_string(shared_bytes_of(kernel)) +
                                              " bytes of shared memory, and " + std::to_string(room.shared_bytes) +
                                              " are available. Pass a workspace."};
    }
    kernel.uses_workspace = true;
    split_to_fit(kernel, {room.shared_bytes, 1});
  }
  return launch_pcg(executor, count, kernel);
}

/// Runs the job with the matrices on the chip if they fit. Small blocks of run-time size are padded to a static one.
template <class Executor, class Job>
status run_pcg(Executor executor, index_t count, const Job& job, bool has_workspace) {
  constexpr int threads = 256;
  constexpr int known = decltype(job.A)::item::static_block_size;
  constexpr int width = known == dynamic ? 14 : known;
  if constexpr (constexpr int slots = rows_held<typename Job::scalar>(width, threads); slots > 0) {
    pcg_kernel<row_layout<width, slots>, threads, Job> kernel{job, {}};
    kernel_room room;
    if (status found = find_room<decltype(kernel)>(executor, room); !found.ok()) return found;
    if (job.A.shape().block_size() <= width && split_to_fit(kernel, room)) return launch_pcg(executor, count, kernel);
  }
  return run_pcg_in_place(executor, count, job, has_workspace);
}

template <class Executor, class Matrices, class Preconditioners, class Bs, class Xs, class Workspaces>
status check_and_run_pcg(Executor executor, Matrices A, Preconditioners M, Bs b, Xs x, Workspaces work,
                         convergence* results, stopping stop) {
  constexpr bool has_workspace = !is_same<Workspaces, absent_batch<typename Workspaces::item>>;
  const auto shape = A.shape();
  argument_check check("pcg", A, M, b, x, work);
  check_block_tridiagonal(check, "A", A, usage::input);
  if constexpr (!is_identity<typename Preconditioners::item>) check_preconditioner(check, M, usage::input, shape);
  check.input("b", b, shape.rows(), 1);
  check.output("x", x, shape.rows(), 1);
  if constexpr (has_workspace) check_block_work(check, work, pcg_workspace, shape);
  check.results("results", results);
  check.require(is_valid(stop), "stop", " may hold neither a negative number nor NaN");
  if (check.ends_call()) return check.verdict();
  using job = pcg_job<Matrices, Preconditioners, Bs, Xs, Workspaces>;
  return run_pcg(executor, check.count(), job{A, M, b, x, work, results, stop}, has_workspace);
}

}  // namespace detail

/// Improves the guess x for A x = b, for each item. A horizon whose vectors pass the shared memory is refused.
template <class Executor, class Matrix, class Preconditioner, class B, class X, detail::if_executor<Executor> = 0>
status pcg(Executor executor, Matrix A, Preconditioner M, B b, X x, convergence* results, stopping stop = {}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_PCG(A, M, b, x)
  {
    const auto nothing = vector(static_cast<detail::scalar_for<X>*>(nullptr), 0);
    const detail::absent_batch<detail::bare<decltype(nothing)>> work{detail::any_count, nothing};
    return detail::check_and_run_pcg(executor, detail::as_batch(A), detail::as_batch(M), detail::as_batch(b),
                                     detail::as_batch(x), work, results, stop);
  }
}

/// The same for any horizon. Each item of `work` is a vector of pcg_workspace elements.
template <class Executor, class Matrix, class Preconditioner, class B, class X, class Work,
          detail::if_executor<Executor> = 0>
status pcg(Executor executor, Matrix A, Preconditioner M, B b, X x, Work work, convergence* results,
           stopping stop = {}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_PCG(A, M, b, x)
  SMALTI_DETAIL_REQUIRE_PACKED_WORK(pcg, A, work, detail::rows_for<Matrix>, detail::depth_for<Matrix>)
  {
    return detail::check_and_run_pcg(executor, detail::as_batch(A), detail::as_batch(M), detail::as_batch(b),
                                     detail::as_batch(x), detail::as_batch(work), results, stop);
  }
}

}  // namespace smalti
