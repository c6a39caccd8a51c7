// The reference BLAS's helpers, which need no executor.
#include <dlfcn.h>

#include <cmath>

#include "../errors.hpp"
#include "process.hpp"

namespace {

/// The start of the library that holds an address, or null.
const void* library_of(const void* address) {
  Dl_info found{};
  return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
}

}  // namespace

/// A preloaded library hides the xerbla_ of the program's other libraries, which is where R and Octave have theirs. So
/// this hands the error on, though not to another BLAS.
void xerbla_(const char* name, const int* number, std::size_t length) {
  void* const hidden = dlsym(RTLD_NEXT, "xerbla_");
  if (hidden != nullptr && library_of(hidden) != library_of(dlsym(RTLD_NEXT, "dgemm_"))) {
    reinterpret_cast<decltype(&xerbla_)>(hidden)(name, number, length);
  } else {
    smalti::blas::print_bad_argument(name, length, *number);
  }
}

SMALTI_DETAIL_API void xerbla_array_(const char* name, const int* length, const int* number) {
  char padded[smalti::blas::longest_name];
  for (int at = 0; at < static_cast<int>(sizeof(padded)); ++at) padded[at] = at < *length ? name[at] : ' ';
  xerbla_(padded, number, sizeof(padded));
}

SMALTI_DETAIL_API int lsame_(const char* a, const char* b) {
  return smalti::blas::capital(*a) == smalti::blas::capital(*b);
}

SMALTI_DETAIL_API float scabs1_(const float* z) { return std::abs(z[0]) + std::abs(z[1]); }

SMALTI_DETAIL_API double dcabs1_(const double* z) { return std::abs(z[0]) + std::abs(z[1]); }

SMALTI_DETAIL_API void scabs1sub_(const float* z, float* result) { *result = scabs1_(z); }

SMALTI_DETAIL_API void dcabs1sub_(const double* z, double* result) { *result = dcabs1_(z); }
