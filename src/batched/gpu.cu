// The GPU's entry points: they pick a specialised kernel, a general one or the device-wide gemm.
#include <smalti/host/overlapping_launch.hpp>
#include <smalti/runtime/call.hpp>

#include "choice.hpp"
#include "explanation.hpp"
#include "families.hpp"
#include "large_products.hpp"
#include "launch.hpp"
#include "setting.hpp"

namespace smalti::detail::runtime {
namespace {

const char* const is_off = "Specialisation is off.";

status run_general(device gpu, const call& normal) {
  const call work = with_lower_triangles(normal);
  status verdict;
  with_type(work.type, [&](auto x) {
    using T = decltype(x);
    launch_general<product_family, T>(gpu, work, verdict);
    launch_general<solver_family, T>(gpu, work, verdict);
    launch_general<orthogonal_family, T>(gpu, work, verdict);
  });
  return verdict;
}

status run_device_wide(device gpu, const call& work, std::string* tiling) {
  if (work.type == scalar_type::float16) return multiply_on_device<half>(gpu, work, tiling);
  if (work.type == scalar_type::bfloat16) return multiply_on_device<bfloat16>(gpu, work, tiling);
  return with_type(work.type, [&](auto x) { return multiply_on_device<decltype(x)>(gpu, work, tiling); });
}

/// Why a product goes to the device-wide gemm whatever else there is, or null.
const char* why_device_wide(const call& work) {
  const operand& C = work.operands[2];
  if (is_narrow_type(work.type)) return "Only it takes this type.";
  if (work.axes == 0 && is_strided(work)) return "The operands are one problem, and no batch.";
  if (static_product_is_planned(C.rows, C.cols)) return "The results are large.";
  const bool is_deep = product_is_planned(0, 0, work.operands[0].cols, planned_count(work.regime, count_of(work)));
  return is_deep ? "Only a split of the depth fills the GPU." : nullptr;
}

/// One call on its way to a kernel. With `text`, it is explained and not launched.
class dispatch {
 public:
  dispatch(const call& work, CUstream_st* stream, std::string* text)
      : arguments_{0, work}, gpu_{stream, work.regime}, text_(text) {}

  status run() {
    call& work = arguments_.work;
    if (status valid = normalise(work); !valid.ok()) return valid;
    const operand& C = work.operands[2];
    const bool is_gemm = work.op == operation::gemm;
    if (count_of(work) == 0 || (is_gemm && (C.rows == 0 || C.cols == 0)))
      return explained("There is nothing to launch.\n");
    if (const char* why = is_gemm ? why_device_wide(work) : nullptr) return by_device_wide_gemm(why);

    bool specialises = false;
    if (status read = read_specialization(specialises); !read.ok()) return read;
    if (!specialises) return by_precompiled(is_off);
    matmul::gpu_description gpu;
    if (status known = describe_gpu(gpu_, gpu); !known.ok()) return known;
    const choice& made = choice_for(shape_of(work), gpu.number, gpu.sm);
    if (made.entry == nullptr) return by_precompiled(made.chosen.obstacle.c_str());
    if (text_ != nullptr) return explained(explain_specialised(made.shape, made.chosen, made.origin));
    const bool waits = gpu.sm >= arch::least_overlapping_sm;  // The code is for this very GPU.
    const auto start = [&](const launch_config& config, const kernel_arguments& given) {
      return launch_in_turn(gpu_, config, made.entry, &given, waits);  // find_kernel has unlocked its shared memory.
    };
    return launch_specialised(gpu_, arguments_, made.shape, made.chosen, start);
  }

 private:
  status explained(std::string text) const {
    if (text_ != nullptr) *text_ = std::move(text);
    return {};
  }

  status by_precompiled(const char* why) const {
    const call& work = arguments_.work;
    const operand& C = work.operands[2];
    if (work.op == operation::gemm && product_is_planned(C.rows, C.cols, 0, many_problems))
      return by_device_wide_gemm(why);
    return text_ == nullptr ? run_general(gpu_, work)
                            : explained(explain_general(shape_of(work), general_threads(work), why));
  }

  status by_device_wide_gemm(const char* why) const {
    if (text_ == nullptr) return run_device_wide(gpu_, arguments_.work, nullptr);
    std::string tiling;
    const status planned = run_device_wide(gpu_, arguments_.work, &tiling);
    return planned.ok() ? explained(explain_device_wide(shape_of(arguments_.work), tiling, why)) : planned;
  }

  kernel_arguments arguments_;
  device gpu_;
  std::string* text_;
};

}  // namespace

bool has_gpu_support() { return true; }

status run_on_gpu(const call& work, CUstream_st* stream) { return dispatch(work, stream, nullptr).run(); }

status explain_on_gpu(const call& work, std::string& text) { return dispatch(work, nullptr, &text).run(); }

}  // namespace smalti::detail::runtime
