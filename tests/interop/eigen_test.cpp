#include <gtest/gtest.h>

#include <Eigen/Core>
#include <type_traits>

#include <smalti/eigen.hpp>
#include <smalti/smalti.hpp>

namespace sm = smalti;

namespace {

constexpr int dynamic = sm::dynamic;

/// Expects the view to have this type, and to find each element where Eigen keeps it.
template <class Expected, class Dense>
void expect_view(Dense&& A) {
  const auto view = sm::view_of(A);
  static_assert(std::is_same_v<decltype(view), const Expected>);
  ASSERT_EQ(view.rows(), A.rows());
  ASSERT_EQ(view.cols(), A.cols());
  for (int j = 0; j < view.cols(); ++j) {
    for (int i = 0; i < view.rows(); ++i) EXPECT_EQ(view.address(i, j), &A(i, j)) << i << ", " << j;
  }
}

TEST(EigenView, KeepsStaticExtentsAndStrides) {
  expect_view<sm::matrix_view<float, 3, 5, 1, 3>>(Eigen::Matrix<float, 3, 5>());
  expect_view<sm::matrix_view<double, 3, 5, 5, 1>>(Eigen::Matrix<double, 3, 5, Eigen::RowMajor>());
  expect_view<sm::matrix_view<float, 3, 1, 1, 3>>(Eigen::Vector3f());
  expect_view<sm::matrix_view<float, 1, 3, 3, 1>>(Eigen::RowVector3f());
  expect_view<sm::matrix_view<float, 3, 3, 1, 3>>(Eigen::Array33f());
}

TEST(EigenView, KeepsRunTimeExtents) {
  expect_view<sm::matrix_view<double, dynamic, dynamic, 1, dynamic>>(Eigen::MatrixXd(4, 7));
  expect_view<sm::matrix_view<double, dynamic, dynamic, 1, dynamic>>(Eigen::MatrixXd(0, 7));
  expect_view<sm::matrix_view<float, 3, dynamic, 1, 3>>(Eigen::Matrix3Xf(3, 6));
  expect_view<sm::matrix_view<float, dynamic, 1, 1, dynamic>>(Eigen::VectorXf(9));
}

TEST(EigenView, FollowsBlocksAndTransposes) {
  Eigen::Matrix<float, 6, 5> A;
  expect_view<sm::matrix_view<float, 2, 3, 1, 6>>(A.block<2, 3>(1, 2));
  expect_view<sm::matrix_view<float, dynamic, dynamic, 1, 6>>(A.block(3, 1, 3, 2));
  expect_view<sm::matrix_view<float, 5, 6, 6, 1>>(A.transpose());
  expect_view<sm::matrix_view<float, 1, 5, 1, 6>>(A.row(2));
  expect_view<sm::matrix_view<float, 6, 1, 1, 6>>(A.col(2));
  expect_view<sm::matrix_view<float, 2, 1, 1, 6>>(A.col(2).segment<2>(3));
  expect_view<sm::matrix_view<float, 5, 1, 7, 0>>(A.diagonal());
}

TEST(EigenView, FollowsMapsAndReferences) {
  Eigen::MatrixXd A(8, 8);
  using strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
  expect_view<sm::matrix_view<double, 3, 3, dynamic, dynamic>>(
      Eigen::Map<Eigen::Matrix3d, 0, strides>(A.data(), strides(11, 2)));
  expect_view<sm::matrix_view<double, 3, 3, 1, 7>>(Eigen::Map<Eigen::Matrix3d, 0, Eigen::OuterStride<7>>(A.data()));
  expect_view<sm::matrix_view<double, 3, 3, 2, 6>>(Eigen::Map<Eigen::Matrix3d, 0, Eigen::InnerStride<2>>(A.data()));
  expect_view<sm::matrix_view<double, dynamic, dynamic, 1, dynamic>>(Eigen::Ref<Eigen::MatrixXd>(A.block(1, 2, 3, 4)));
}

TEST(EigenView, KeepsConstness) {
  const Eigen::Matrix2f A = Eigen::Matrix2f::Zero();
  expect_view<sm::matrix_view<const float, 2, 2, 1, 2>>(A);
  static_assert(std::is_same_v<decltype(sm::view_of(A.col(1))), sm::matrix_view<const float, 2, 1, 1, 2>>);
  static_assert(!decltype(sm::view_of(Eigen::Map<const Eigen::Matrix2f>(A.data())))::is_writable);
}

TEST(EigenView, AnExtentBeyondIntIsNotCutShort) {
  float x = 0;
  EXPECT_LT(sm::view_of(Eigen::Map<Eigen::VectorXf>(&x, (Eigen::Index{1} << 32) + 1)).rows(), 0);
}

TEST(EigenView, ServesARoutine) {
  Eigen::Matrix3d A;
  A << 4, 12, -16, 12, 37, -43, -16, -43, 98;
  const Eigen::Vector3d x(1, 2, 3);
  Eigen::Matrix3d B = Eigen::Matrix3d::Zero();
  B.row(1) = A * x;
  EXPECT_EQ(sm::posv(sm::thread{}, sm::view_of(A), sm::transposed(sm::view_of(B.row(1)))), 0);
  EXPECT_TRUE(B.row(1).transpose().isApprox(x, 1e-11)) << B;
}

}  // namespace
