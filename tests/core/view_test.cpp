#include <gtest/gtest.h>

#include <array>
#include <numeric>
#include <type_traits>
#include <vector>

#include <smalti/core/batch.hpp>
#include <smalti/core/matrix.hpp>
#include <smalti/core/status.hpp>

namespace sm = smalti;

namespace {

using table = std::vector<std::vector<int>>;

/// The elements of a view, by rows.
template <class View>
table rows_of(View A) {
  table rows(A.rows());
  for (int i = 0; i < A.rows(); ++i) {
    for (int j = 0; j < A.cols(); ++j) rows[i].push_back(static_cast<int>(A.load(i, j)));
  }
  return rows;
}

/// Each element holds its own offset.
class Views : public testing::Test {
 protected:
  Views() { std::iota(storage.begin(), storage.end(), 0.0F); }

  std::array<float, 24> storage{};
  float* p = storage.data();
};

constexpr auto row_major = sm::layout::row_major;

TEST_F(Views, AreColumnMajorByDefault) {
  const table packed{{0, 2, 4}, {1, 3, 5}};
  const table padded{{0, 5, 10}, {1, 6, 11}};
  EXPECT_EQ(rows_of(sm::matrix<2, 3>(p)), packed);
  EXPECT_EQ(rows_of(sm::matrix(p, 2, 3)), packed);
  EXPECT_EQ(rows_of(sm::matrix<2, 3>(p, 5)), padded);
  EXPECT_EQ(rows_of(sm::matrix(p, 2, 3, 5)), padded);
}

TEST_F(Views, MayBeRowMajor) {
  const table packed{{0, 1, 2}, {3, 4, 5}};
  const table padded{{0, 1, 2}, {5, 6, 7}};
  EXPECT_EQ(rows_of(sm::matrix<2, 3, row_major>(p)), packed);
  EXPECT_EQ(rows_of(sm::matrix<row_major>(p, 2, 3)), packed);
  EXPECT_EQ(rows_of(sm::matrix<2, 3, row_major>(p, 5)), padded);
  EXPECT_EQ(rows_of(sm::matrix<row_major>(p, 2, 3, 5)), padded);
}

TEST_F(Views, VectorsTakeIncrementsAsBlasDoes) {
  EXPECT_EQ(rows_of(sm::vector<3>(p)), (table{{0}, {1}, {2}}));
  EXPECT_EQ(rows_of(sm::vector(p, 3)), (table{{0}, {1}, {2}}));
  EXPECT_EQ(rows_of(sm::vector<3>(p, 4)), (table{{0}, {4}, {8}}));
  EXPECT_EQ(rows_of(sm::vector<3>(p, -1)), (table{{2}, {1}, {0}}));
  EXPECT_EQ(rows_of(sm::vector(p, 3, -4)), (table{{8}, {4}, {0}}));
  EXPECT_EQ(rows_of(sm::vector(p + 7, 2, 0)), (table{{7}, {7}}));
  EXPECT_EQ(sm::vector(p, 0, -4).data(), p);
}

TEST_F(Views, TransposeSwapsExtentsAndStrides) {
  const table flipped{{0, 1}, {5, 6}, {10, 11}};
  EXPECT_EQ(rows_of(sm::transposed(sm::matrix<2, 3>(p, 5))), flipped);
  EXPECT_EQ(rows_of(sm::adjoint(sm::matrix(p, 2, 3, 5))), flipped);
  EXPECT_EQ(rows_of(sm::transposed(sm::vector(p, 2, -3))), (table{{3, 0}}));
  [[maybe_unused]] const auto A = sm::matrix<2, 3>(p);
  static_assert(std::is_same_v<decltype(sm::transposed(sm::transposed(A))), decltype(sm::matrix<2, 3>(p))>);
  static_assert(std::is_same_v<decltype(sm::transposed(A)), decltype(sm::matrix<3, 2, row_major>(p))>);
}

TEST_F(Views, TrianglesChangeSidesUnderTranspose) {
  const auto A = sm::matrix<2, 2>(p);
  static_assert(std::is_same_v<decltype(sm::transposed(sm::unit_diagonal(sm::lower(A)))),
                               decltype(sm::upper(sm::unit_diagonal(sm::transposed(A))))>);
  static_assert(std::is_same_v<decltype(sm::upper(sm::lower(A))), decltype(sm::upper(A))>);
  static_assert(std::is_same_v<decltype(sm::conjugated(sm::conjugated(A))), decltype(sm::matrix<2, 2>(p))>);
  EXPECT_EQ(sm::transposed(sm::lower(A))(0, 1), 1);
}

TEST_F(Views, PartsKeepTheirParentsStrides) {
  const auto A = sm::matrix<4, 5>(p);
  EXPECT_EQ(rows_of(sm::submatrix<2, 2>(A, 1, 3)), (table{{13, 17}, {14, 18}}));
  EXPECT_EQ(rows_of(sm::submatrix(sm::transposed(A), 3, 1, 1, 3)), (table{{13, 14, 15}}));
  EXPECT_EQ(rows_of(sm::submatrix<1, 1>(sm::submatrix(A, 1, 1, 3, 3), 2, 2)), (table{{15}}));
  EXPECT_EQ(rows_of(sm::column(A, 2)), (table{{8}, {9}, {10}, {11}}));
  EXPECT_EQ(rows_of(sm::row(A, 3)), (table{{3}, {7}, {11}, {15}, {19}}));
  static_assert(
      std::is_same_v<decltype(sm::submatrix<2, 2>(sm::lower(A), 0, 0)), decltype(sm::submatrix<2, 2>(A, 0, 0))>);
}

TEST_F(Views, WriteThroughUnlessConst) {
  sm::matrix(p, 2, 3, 5)(1, 2) = -1;
  sm::vector<3>(p, -2)[0] = -2;
  sm::transposed(sm::matrix<2, 3>(p)).store(1, 0, -3);
  EXPECT_EQ(storage[11], -1);
  EXPECT_EQ(storage[4], -2);
  EXPECT_EQ(storage[2], -3);
  const float* fixed = p;
  static_assert(std::is_same_v<decltype(sm::matrix<2, 3>(fixed)(0, 0)), const float&>);
  EXPECT_EQ(sm::vector<3>(fixed)[2], -3);
}

TEST_F(Views, OffsetsPass32Bits) {
  constexpr int side = 70000;
  constexpr sm::index_t last = sm::index_t{side} * side - 1;
  EXPECT_EQ((sm::matrix<side, side>(p).address(side - 1, side - 1) - p), last);
  EXPECT_EQ(sm::matrix(p, side, side).address(side - 1, side - 1) - p, last);
  EXPECT_EQ(sm::submatrix(sm::matrix<row_major>(p, side, side), side - 1, side - 1, 1, 1).data() - p, last);
  EXPECT_EQ((sm::matrix<2, 2>(p, last).address(1, 1) - p), last + 1);
  EXPECT_EQ(sm::vector(p, side, -side).address(0) - p, last + 1 - side);
}

TEST_F(Views, ABatchHasTheElementsThatAViewOfEachPointerHas) {
  const std::array<float*, 2> pointers{p + 6, p + 8};
  EXPECT_EQ(rows_of(sm::batch(sm::vector(pointers.data(), 3, -2), 2)[1]), (table{{12}, {10}, {8}}));
  EXPECT_EQ(rows_of(sm::batch(sm::transposed(sm::vector(pointers.data(), 3, -2)), 2)[1]), (table{{12, 10, 8}}));
  EXPECT_EQ(rows_of(sm::batch(sm::matrix(pointers.data(), 2, 3, -3), 2)[1]), (table{{8, 5, 2}, {9, 6, 3}}));
  EXPECT_EQ(rows_of(sm::interleaved(sm::matrix(p + 8, 2, 2, -2), 2)[1]), (table{{9, 5}, {11, 7}}));
}

TEST(Status, CarriesACodeAndASentence) {
  EXPECT_TRUE(sm::status{}.ok());
  EXPECT_STREQ(sm::status{}.message(), "Success.");
  const sm::status failure(sm::status_code::invalid_layout, "Too narrow.");
  EXPECT_FALSE(failure.ok());
  EXPECT_EQ(failure.code(), sm::status_code::invalid_layout);
  EXPECT_STREQ(failure.message(), "Too narrow.");
}

}  // namespace
