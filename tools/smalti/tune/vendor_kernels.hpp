// The two scopes that tell whether NVIDIA's library is worth calling.
#pragma once

#include <smalti/nvidia.hpp>

#include "tune/kernels.hpp"

namespace tune {

template <sm::operation Op, class T, int N>
inline constexpr int vendor_threads =
    sm::nvidia::requirements_of<T>(Op, sm::nvidia::block<32, sm::nvidia::always>{}, N).preferred_threads;

/// Operands in shared memory need no scratch.
template <sm::operation Op, class T, int N>
using vendor_scope = sm::nvidia::block<vendor_threads<Op, T, N>, sm::nvidia::always>;

template <sm::operation Op, class T, int N>
using native_scope = sm::block<vendor_threads<Op, T, N>>;

}  // namespace tune
