// The two bodies that tell whether NVIDIA's library is worth calling.
#pragma once

#include <smalti/nvidia.hpp>

#include "tune/kernels.hpp"
