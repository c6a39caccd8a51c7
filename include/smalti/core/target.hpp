// SMALTI_TARGET_SM: the one architecture for which every measured choice and every vendor descriptor is made.
//
// It never follows __CUDA_ARCH__, which the host cannot see. So the host's queries and the code for each GPU of a build
// make the same choices. Left undefined, it is the oldest architecture that the file is compiled for.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti {
namespace detail {

#if defined(SMALTI_TARGET_SM)
inline constexpr int target = SMALTI_TARGET_SM;
static_assert(target >= 70 && target < 700, "smalti: SMALTI_TARGET_SM names an architecture, such as 90 for sm_90.");
#elif defined(__CUDA_ARCH_LIST__)
inline constexpr int compiled_architectures[] = {__CUDA_ARCH_LIST__};  // NOLINT(modernize-avoid-c-arrays): ascending
inline constexpr int target = compiled_architectures[0] / 10;
#elif defined(__CUDA_ARCH__)  // NVRTC has one architecture, and no host.
inline constexpr int target = __CUDA_ARCH__ / 10;
#else
inline constexpr int target = 0;  // No table applies.
#endif

}  // namespace detail

/// The target, such as 90. A host compiler cannot know what nvcc was told, so there it must be defined.
template <class Delayed = void>
SMALTI_HOST_DEVICE constexpr int target_sm() {
  static_assert(detail::target != 0 || sizeof(Delayed*) == 0,
                "smalti: this query depends on the GPU, and this file is not compiled as CUDA. Define "
                "SMALTI_TARGET_SM, such as 90, alike in every file.");
  return detail::target;
}

}  // namespace smalti
