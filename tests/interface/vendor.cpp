// docs/nvidia.md. A host compiler sees these scopes' native code.
#include <smalti/nvidia.hpp>

#include "common.hpp"

namespace vendor {

template <class Scope>
SMALTI_HOST_DEVICE void calls(Scope s, const float* in, float* out) {
  expect<int>(s.size(), s.rank(), Scope::static_size);
  s.sync();
  expect<float>(sm::nrm2(s, sm::vector<3>(in)), sm::reduce(s, *in));
  expect<int>(sm::gemm(s, 2, sm::matrix<2, 3>(in), sm::matrix<3, 4>(in), 3, sm::matrix<2, 4>(out)));
  expect<int>(sm::posv(sm::no_trailing_sync(s), sm::matrix<2, 2>(out), sm::vector<2>(out)));
}

void scopes(char* scratch, const float* in, float* out) {
  calls(sm::nvidia::block<64>{scratch}, in, out);
  calls(sm::nvidia::block<64, sm::nvidia::always>{scratch}, in, out);
  calls(sm::nvidia::warp{scratch}, in, out);
  calls(sm::nvidia::thread{}, in, out);
}

void requirements() {
  using library = sm::nvidia::library;
  using forced = sm::nvidia::block<64, sm::nvidia::always>;
  constexpr auto solve = sm::nvidia::requirements_of<float>(sm::operation::posv, sm::nvidia::thread{}, 2);
  constexpr auto sum = sm::nvidia::requirements_of<float>(sm::operation::dot, sm::nvidia::warp{}, 2);
  constexpr auto product = sm::nvidia::requirements_of<float>(sm::operation::gemm, forced{}, 2, 3, 4);
  constexpr auto other = sm::nvidia::requirements_of<float>(sm::operation::gesvd, sm::nvidia::block<64>{}, 3, 2);
  static_assert(solve.body == library::cusolverdx && sum.body == library::cub && product.body == library::cublasdx);
  static_assert(other.body == library::native && !other.uses_vendor() && other.scratch_bytes == 0);
  static_assert(product.is_valid && product.is_valid_block_size(32) && !product.is_valid_block_size(33));
  expect<int>(solve.scratch_bytes, solve.least_scratch_bytes, solve.least_threads, solve.preferred_threads);
  expect<bool>(solve.uses_vendor(), solve.is_valid, solve.is_valid_block_size(32));
}

}  // namespace vendor
