// SMALTI_TARGET_SM: the one architecture for which every measured choice and every vendor descriptor is made.
//
// It never follows __CUDA_ARCH__, which the host cannot see. So the host's queries and the code for each GPU of a build
// make the same choices. Left undefined, it is the oldest architecture that the file is compiled for.
//
// Files of one program may differ in it. So what depends on it is not `inline`, and a query takes it as a template
// argument: otherwise the linker would give all files the answer of one.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti {
namespace detail {

#if defined(SMALTI_TARGET_SM)
constexpr int target = SMALTI_TARGET_SM;
static_assert(target >= 70 && target < 700, "smalti: SMALTI_TARGET_SM names an architecture, such as 90 for sm_90.");
#elif defined(__CUDA_ARCH_LIST__)
constexpr int compiled_architectures[] = {__CUDA_ARCH_LIST__};  // NOLINT(modernize-avoid-c-arrays): ascending
constexpr int target = compiled_architectures[0] / 10;
#elif defined(__CUDA_ARCH__)  // NVRTC has one architecture, and no host.
constexpr int target = __CUDA_ARCH__ / 10;
#else
constexpr int target = 0;  // No table applies.
#endif

}  // namespace detail

/// The target, such as 90. A host compiler cannot know what nvcc was told, so there it must be defined.
template <int Target = detail::target>
SMALTI_HOST_DEVICE constexpr int target_sm() {
  static_assert(Target != 0,
                "smalti: this query depends on the GPU, and this file is not compiled as CUDA. Define "
                "SMALTI_TARGET_SM, such as 90, alike in every file.");
  return Target;
}

}  // namespace smalti
