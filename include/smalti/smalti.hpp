// All that a kernel can call. Header-only, for g++, nvcc and NVRTC.
#pragma once

#include <smalti/blas/dot.hpp>
#include <smalti/blas/gemm.hpp>
#include <smalti/blas/nrm2.hpp>
#include <smalti/blas/trsm.hpp>
#include <smalti/core/matrix.hpp>
#include <smalti/lapack/gesv.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/scope/collectives.hpp>
#include <smalti/scope/tile.hpp>
#include <smalti/tuning/requirements.hpp>
