#include <gtest/gtest.h>

#if __has_include(<cuda/std/mdspan>)

#include <array>
#include <type_traits>
#include <vector>

#include <smalti/mdspan.hpp>

#include "support/fixture.hpp"

namespace {

using cuda::std::dextents;
using cuda::std::dynamic_extent;
using cuda::std::extents;
using cuda::std::layout_left;
using cuda::std::layout_stride;
using cuda::std::mdspan;
constexpr int dynamic = sm::dynamic;

/// Expects the view to have this type, and to find each element where the mdspan keeps it.
template <class Expected, class Span>
void expect_span_view(Span A) {
  const auto view = sm::view_of(A);
  static_assert(std::is_same_v<decltype(view), const Expected>);
  ASSERT_EQ(view.rows(), static_cast<int>(A.extent(0)));
  ASSERT_EQ(view.rows() * view.cols(), static_cast<int>(A.size()));
  for (int i = 0; i < view.rows(); ++i) {
    if constexpr (Span::rank() == 1) {
      EXPECT_EQ(view.address(i), &A(i));
    } else {
      for (int j = 0; j < view.cols(); ++j) EXPECT_EQ(view.address(i, j), &A(i, j));
    }
  }
}

TEST(MdspanView, KeepsExtentsStridesAndConstness) {
  std::array<float, 64> storage{};
  float* p = storage.data();
  expect_span_view<sm::matrix_view<float, 3, 5, 5, 1>>(mdspan<float, extents<int, 3, 5>>(p));
  expect_span_view<sm::matrix_view<const float, 3, 5, 1, 3>>(mdspan<const float, extents<int, 3, 5>, layout_left>(p));
  expect_span_view<sm::matrix_view<float, dynamic, 5, 5, 1>>(mdspan<float, extents<int, dynamic_extent, 5>>(p, 4));
  expect_span_view<sm::matrix_view<float, dynamic, dynamic, 1, dynamic>>(
      mdspan<float, dextents<std::size_t, 2>, layout_left>(p, 4, 7));
  expect_span_view<sm::matrix_view<float, 6, 1, 1, 0>>(mdspan<float, extents<short, 6>>(p));
  expect_span_view<sm::matrix_view<float, dynamic, 1, 1, 0>>(mdspan<float, dextents<int, 1>>(p, 9));
}

TEST(MdspanView, FollowsRunTimeStrides) {
  std::array<double, 64> storage{};
  const layout_stride::mapping<extents<int, 3, 4>> grid({}, cuda::std::array<int, 2>{2, 11});
  const layout_stride::mapping<extents<int, 5>> line({}, cuda::std::array<int, 1>{3});
  expect_span_view<sm::matrix_view<double, 3, 4, dynamic, dynamic>>(mdspan(storage.data(), grid));
  expect_span_view<sm::matrix_view<double, 5, 1, dynamic, 0>>(mdspan(storage.data(), line));
}

struct multiply_spans {
  mdspan<const float, extents<int, 2, 3>> A;
  mdspan<const float, extents<int, 3>> x;
  mdspan<float, extents<int, 2>> y;

  SMALTI_HOST_DEVICE void operator()() const {
    sm::gemv(sm::warp{}, 1.0F, sm::view_of(A), sm::view_of(x), 0.0F, sm::view_of(y));
  }
};

SMALTI_EXECUTOR_SUITE(MdspanKernel);

TEST_P(MdspanKernel, ServesARoutine) {
  const support::buffer<float> A(where(), std::vector<float>{1, 2, 3, 4, 5, 6});
  const support::buffer<float> x(where(), std::vector<float>{1, 10, 100});
  const support::buffer<float> y(where(), 2);
  const multiply_spans kernel{
      {A.data(), extents<int, 2, 3>{}}, {x.data(), extents<int, 3>{}}, {y.data(), extents<int, 2>{}}};
  ASSERT_TRUE(support::succeeded(support::run(where(), {1, 32}, kernel)));
  EXPECT_EQ(y.read(), (std::vector<float>{321, 654}));
}

}  // namespace

#else

TEST(MdspanView, NeedsTheToolkit) { GTEST_SKIP() << "<cuda/std/mdspan> comes with the CUDA toolkit."; }

#endif
