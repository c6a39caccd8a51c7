// Launches the Hopper main loop. Only nvcc builds it, and only for sm_90a has its kernel a body.
#pragma once

#include <smalti/gemm/hopper/loops.hpp>
#include <smalti/host/gemm_launcher.hpp>

#if defined(__CUDACC__) && !defined(SMALTI_NO_TENSOR_CORES)

#include <smalti/gemm/hopper/kernel.hpp>
#include <smalti/gemm/steps.hpp>
#include <smalti/host/overlapping_launch.hpp>
#include <smalti/host/tensor_map.hpp>

namespace smalti::detail::matmul {

template <class Arithmetic>
constexpr auto hopper_loops() {
  return hopper::loops<Arithmetic>();
}

namespace hopper {

/// The host cannot see which architectures were compiled, but it can read a kernel's bounds. An empty one has others.
template <class Shape, class Epilogue>
__global__ void __launch_bounds__(arch::has_hopper ? Shape::threads : arch::warp_size, 1)
    run_kernel([[maybe_unused]] const __grid_constant__ kernel<Shape, Epilogue> body) {
  if constexpr (arch::has_hopper) body();
}

/// Describes A or B, which has `extent` rows or columns, and tiles of `tile_lines` of them.
template <class Shape, class Factor>
status describe(boxed_factor& boxed, const Factor& factor, int extent, int tile_lines, int sharers,
                const tile_schedule& work) {
  using element = typename Factor::element;
  boxed.is_k_major = Factor::is_k_major;
  boxed.is_shared = sharers > 1;
  // The TMA is slow to make zeros, and lines past the edge feed only sums that nobody wants.
  const int lines = Factor::is_k_major && sharers == 1 ? min(tile_lines, extent) : tile_lines;
  boxed.stage_bytes = lines * arch::line_bytes;
  boxed.item_step = factor.item_stride != 0 ? 1 : 0;

  // A recoding moves elements about within 16 bytes.
  index_t k_bytes = bytes_of<element>(work.size.k) * Shape::expansion;
  if (Shape::expansion > 1) k_bytes = round_up<index_t>(k_bytes, arch::widest_access);
  const index_t k = k_bytes / index_t{sizeof(element)};
  const tensor_layout tensor{factor.data,
                             sizeof(element),
                             Factor::is_k_major ? k : extent,
                             Factor::is_k_major ? extent : k,
                             factor.item_stride == 0 ? 1 : work.items,
                             bytes_of<element>(factor.leading),
                             bytes_of<element>(factor.item_stride),
                             is_same<element, float>};
  return encode(boxed.map, tensor, Factor::is_k_major ? lines / sharers : arch::slab_lines);
}

template <class Steps>
inline constexpr bool has_functor = !is_same<decltype(Steps::functor), absent>;
template <>
inline constexpr bool has_functor<no_steps> = false;

/// Describes C, if the TMA can reach it and has a use. It writes 16 bytes at a time, also at the end of a column.
template <class Shape, class Epilogue>
status describe(boxed_output& boxed, const Epilogue& out, const tile_schedule& work) {
  using output = typename Epilogue::output;
  constexpr index_t bytes = sizeof(output);
  const auto is_stride = [](index_t stride) {
    return stride >= 0 && stride < (index_t{1} << 40) / bytes && stride * bytes % arch::tensor_alignment == 0;
  };
  const bool is_reachable = out.C.pointers == nullptr && out.row_stride == 1 &&
                            arch::is_aligned<arch::tensor_alignment>(out.C.data) && is_stride(out.C.leading) &&
                            is_stride(out.C.item_stride) && is_stride(work.size.m);
  if (!fills_boxes<Shape, output> || !is_reachable || work.splits.value() > 1) return {};
  boxed.is_prefetched = out.reads_output();
  // A box is filled past the edge of C too, from sums that mean nothing. A user's functor must not see those.
  const bool has_whole_boxes = work.size.m % box_rows<output> == 0 && work.size.n % Shape::warp_cols == 0;
  boxed.is_written = !out.reads_output() && (has_whole_boxes || !has_functor<decltype(out.steps)>);
  const tensor_layout tensor{
      out.C.data, bytes, work.size.m, work.size.n, work.items, out.C.leading * bytes, out.C.item_stride * bytes};
  return encode(boxed.map, tensor, Shape::warp_cols);
}

/// The kernel may start before its predecessor in the stream has ended, and waits for that itself.
inline status launch_in_clusters(device gpu, const gemm_tiling& tiling, int blocks, const void* entry, void* body) {
  cudaLaunchAttribute attributes[2] = {};
  attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attributes[0].val.programmaticStreamSerializationAllowed = 1;
  attributes[1].id = cudaLaunchAttributeClusterDimension;
  attributes[1].val.clusterDim = {static_cast<unsigned>(tiling.cluster_rows * tiling.cluster_cols), 1, 1};
  const cudaLaunchConfig_t config{dim3(blocks), dim3(tiling.threads), static_cast<std::size_t>(tiling.shared_bytes),
                                  gpu.stream,   attributes,           2};
  return from_cuda(cudaLaunchKernelExC(&config, entry, &body));
}

}  // namespace hopper

template <class Arithmetic, class Configuration>
struct launcher<hopper::loop<Arithmetic, Configuration>> {
  using loop = hopper::loop<Arithmetic, Configuration>;
  using shape = typename loop::shape_type;

  template <class Task>
  static bool is_built() {
    cudaFuncAttributes attributes{};
    return from_cuda(cudaFuncGetAttributes(&attributes, entry<Task>())).ok() &&
           attributes.maxThreadsPerBlock == shape::threads;
  }

  template <class Executor, class T>
  static status repack(Executor executor, const repacking<T>& copy) {
    using recoding = conditional<is_int4<T>, hopper::widening<is_same<T, int4>>, hopper::complementing>;
    const repack_kernel<T, conditional<shape::expansion == 1, no_recoding, recoding>> kernel{copy};
    return launch_overlapping(executor, kernel.blocks(), kernel);
  }

  template <class Task>
  static status run(device gpu, const Task& task, int blocks) {
    const tile_schedule& work = task.work;
    hopper::kernel<shape, typename Task::epilogue_type> body{{{}, {}, work, task.partials, task.out}, {}};
    status result = unlock_shared_memory(entry<Task>(), shape::shared_bytes);
    if (result.ok())
      result = hopper::describe<shape>(body.job.A, task.A, work.size.m, shape::rows, work.cluster_cols, work);
    if (result.ok())
      result = hopper::describe<shape>(body.job.B, task.B, work.size.n, shape::cols, work.cluster_rows, work);
    if (result.ok()) result = hopper::describe<shape>(body.C, task.out, work);
    return result.ok() ? hopper::launch_in_clusters(gpu, loop::tiling, blocks, entry<Task>(), &body) : result;
  }

 private:
  template <class Task>
  static const void* entry() {
    return reinterpret_cast<const void*>(&hopper::run_kernel<shape, typename Task::epilogue_type>);
  }
};

}  // namespace smalti::detail::matmul

#else

namespace smalti::detail::matmul {

template <class Arithmetic>
constexpr loop_list<> hopper_loops() {
  return {};
}

}  // namespace smalti::detail::matmul

#endif
