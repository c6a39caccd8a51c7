// The calls whose generated kernels g++ compiles, so that the simulator can run them.
#pragma once

#include "trial.hpp"

namespace batched {

inline std::vector<setting> samples() {
  using type = rt::scalar_type;
  using o = operation;
  std::vector<setting> all{
      {o::posv, type::float32, 8, style::packed},  // Staged, as the static-size call is
      {o::potrf, type::float32, 8, style::numpy},  // From a source, and cleared
      {o::gesv, type::float64, 3, style::numpy},   // With workspace in shared memory
      {o::potrf, type::complex64, 3, style::mixed, 1, smalti::regime::few},
      {o::trsm, type::float32, 3, style::mixed, 2},
      {rt::extra::qr, type::float32, 3, style::numpy},
      {o::copy, type::float32, 3, style::numpy},
      {o::gemm, type::float32, 3, style::mixed, 3},
      {o::syrk, type::float32, 12, style::packed},                              // By sectors
      {o::gemm, type::float32, 35, style::numpy, 0, smalti::regime::by_count},  // By panels
      {o::trmm, type::float64, 53, style::packed},                              // By panels, in place
      {o::gemv, type::float32, 520, style::packed},                             // Over several blocks
  };
#ifdef SMALTI_WIDE_TESTS
  for (const o op : operations_in(type::float32)) {
    all.push_back({op, type::float32, 4, style::numpy});
    all.push_back(
        {op, rt::has_complex_form(op) ? type::complex64 : type::float64, 5, style::mixed, 5, smalti::regime::few});
  }
  all.push_back({o::gesv, type::complex128, 60, style::numpy});  // Too large to stage
  all.push_back({o::posv, type::float64, 201, style::numpy});    // Too large for registers
  all.push_back({o::syrk, type::float64, 70, style::numpy});
  all.push_back({o::herk, type::complex64, 130, style::mixed, 1});
#endif
  return all;
}

}  // namespace batched
