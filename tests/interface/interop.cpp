// The opt-in headers of docs/reference.md. mdspan comes with the CUDA toolkit.
#include <smalti/eigen.hpp>
#if __has_include(<cuda/std/mdspan>)
#include <smalti/mdspan.hpp>
#endif

#include "common.hpp"

namespace interop {

void eigen(Eigen::Map<Eigen::Matrix<float, 2, 3>> A, const Eigen::Map<const Eigen::VectorXf>& x) {
  expect_view<float, 2, 3>(sm::view_of(A));
  expect_view<float, sm::dynamic, 1>(sm::view_of(x));
  expect<float*>(sm::view_of(A).data());
  expect<const float*>(sm::view_of(x).data());
}

#if __has_include(<cuda/std/mdspan>)
void mdspan(cuda::std::mdspan<float, cuda::std::extents<int, 2, 3>> A,
            cuda::std::mdspan<const float, cuda::std::dextents<int, 1>> x) {
  expect_view<float, 2, 3>(sm::view_of(A));
  expect_view<float, sm::dynamic, 1>(sm::view_of(x));
  expect<float*>(sm::view_of(A).data());
  expect<const float*>(sm::view_of(x).data());
}
#endif

}  // namespace interop
