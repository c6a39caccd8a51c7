// The plan of the batched 2 x 2 and 3 x 3 routines, chosen by measurement on sm_90.
#pragma once

#include <smalti/tuning/batch_plan.hpp>

namespace smalti::detail::sm90 {

inline constexpr batch_plan tiny_plan{1, 1, 128, staging::all};

}  // namespace smalti::detail::sm90
