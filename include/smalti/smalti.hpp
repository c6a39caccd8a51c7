// All that a kernel can call. Header-only, for g++, nvcc and NVRTC.
#pragma once

#include <smalti/core/matrix.hpp>
#include <smalti/scope/collectives.hpp>
