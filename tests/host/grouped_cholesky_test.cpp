// potrf and posv on items of mixed sizes, against LAPACKE.
#include "support/fixture.hpp"
#include "support/generator.hpp"
#include "support/group.hpp"
#include "support/oracle.hpp"

namespace support {
namespace {

using sm::status_code;

constexpr auto as_upper = [](auto A) { return sm::upper(A); };

/// Systems of the sizes given, and of `more` seeded ones up to 20.
struct mixed_systems {
  mixed_systems(precision type, std::vector<int> sizes, int more, bool is_upper = false)
      : type(type), is_upper(is_upper) {
    generator random(type, 8);
    for (int b = 0; b < more; ++b) sizes.insert(sizes.begin() + random.below(b + 1), random.below(21));
    for (const int n : sizes) {
      whole.push_back(n == 0 ? dense{} : random.positive_definite(family::random, n));
      B.push_back(random.uniform(n, B.size() % 3 == 0 ? random.below(7) : 1));
    }
    info.resize(sizes.size());
  }

  /// Makes the last pivot of the first item of size n negative.
  void spoil(int n) {
    const auto b =
        std::find_if(whole.begin(), whole.end(), [&](const dense& A) { return A.rows == n; }) - whole.begin();
    whole.at(b).set(n - 1, n - 1, -1);
    info[b] = n;
  }

  /// With NaN in the other triangle.
  std::vector<dense> triangles() const {
    std::vector<dense> all;
    for (const dense& A : whole) all.push_back(triangle_of(A));
    return all;
  }

  dense triangle_of(const dense& A) const {
    return tabulated(A.rows, A.cols,
                     [&](int i, int j) { return (is_upper ? i <= j : i >= j) ? A.at(i, j) : not_a_number; });
  }

  void expect_factors(const std::vector<dense>& found, double shift = 0) const {
    ASSERT_EQ(found.size(), whole.size()) << "A gap was written.";
    for (std::size_t b = 0; b < whole.size(); ++b) {
      const int n = whole[b].rows;
      SCOPED_TRACE("item " + std::to_string(b) + ", n = " + std::to_string(n));
      EXPECT_EQ(found[b], triangle_of(found[b]));
      if (n == 0 || info[b] != 0) continue;
      const dense A = whole[b] + scaled(identity(n), shift);
      const dense L = lower_triangle(is_upper ? adjoint(found[b]) : found[b]);
      EXPECT_LT(cholesky_residual(A, L, n, type), residual_threshold);
      EXPECT_LT(distance(L, cholesky_factor(A)), residual_threshold * n * unit_roundoff(type) * max_norm(L));
    }
  }

  void expect_solutions(const std::vector<dense>& found, double shift = 0) const {
    ASSERT_EQ(found.size(), whole.size()) << "A gap was written.";
    for (std::size_t b = 0; b < whole.size(); ++b) {
      const dense A = whole[b] + scaled(identity(whole[b].rows), shift);
      if (info[b] != 0 || B[b].values.empty()) {
        EXPECT_EQ(found[b], B[b]) << b;
      } else {
        EXPECT_LT(solve_residual(A, found[b], B[b], type), residual_threshold) << "item " << b << ", n = " << A.rows;
      }
    }
  }

  precision type;
  bool is_upper;
  std::vector<dense> whole, B;
  std::vector<int> info;
};

template <described Where, class Matrices, class Sides, class Form, class... Options>
sm::status solve(const executor& where, Matrices& A, Form form, Sides& B, int* info, Options... options) {
  return with_group<Where>(A, form, [&](auto matrices) {
    return with_group<Where>(B, as_it_is, [&](auto sides) {
      return run_on(where, [&](auto e) { return sm::posv(e, matrices, sides, info, options...); });
    });
  });
}

template <class T, described Where, sm::layout Layout = sm::layout::column_major, class Form>
void check_posv(const executor& where, const mixed_systems& given, Form form, double shift = 0) {
  stored_group<T, Layout> A(where, given.triangles());
  stored_group<T, Layout> B(where, given.B);
  const buffer<int> info(where, given.info.size());
  ASSERT_TRUE(succeeded(solve<Where>(where, A, form, B, info.data(), sm::diagonal_shift{shift})));
  EXPECT_EQ(info.read(), given.info);
  given.expect_factors(A.read(given.whole), shift);
  given.expect_solutions(B.read(given.B), shift);
}

SMALTI_EXECUTOR_SUITE(GroupedCholesky);

TEST_P(GroupedCholesky, PosvAtTheEdgesOfEveryClassWithFailuresAmongGoodItems) {
  mixed_systems given(precision::f32, {0, 1, 4, 5, 8, 9, 16, 17, 32, 33, 48, 49, 64, 65, 66, 0},
                      where().is_gpu() ? 5000 : 30);
  for (const int n : {1, 9, 33, 66}) given.spoil(n);
  check_posv<float, described::on_host>(where(), given, as_it_is);
}

TEST_P(GroupedCholesky, PosvWithSizesInDeviceMemoryOnAComplexUpperTriangle) {
  mixed_systems given(precision::c64, {0, 3, 32, 33}, where().is_gpu() ? 5000 : 20, true);
  given.spoil(3);
  check_posv<sm::complex<double>, described::on_device, sm::layout::row_major>(where(), given, as_upper);
}

TEST_P(GroupedCholesky, PotrfOfMoreItemsThanTheBlocksTakeAtOnce) {
  std::vector<int> sizes(where().is_gpu() ? 100000 : 1100);
  for (std::size_t b = 0; b < sizes.size(); ++b) sizes[b] = b % 400 == 7 ? 12 : static_cast<int>(b % 3);
  mixed_systems given(precision::f32, sizes, 0);
  given.spoil(2);
  stored_group<float> A(where(), given.triangles());
  const buffer<int> info(where(), sizes.size());
  const auto all = sm::group(A.arrays(), static_cast<int>(sizes.size()));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::potrf(e, all, info.data()); })));
  EXPECT_EQ(info.read(), given.info);
  given.expect_factors(A.read(given.whole));
}

TEST_P(GroupedCholesky, ThePaddingFeelsNeitherOption) {
  mixed_systems given(precision::f32, {3, 5, 9}, 0);
  for (dense& A : given.whole) A = rounded(A + scaled(identity(A.rows), 4), given.type);
  check_posv<float, described::on_host>(where(), given, as_it_is, -2);

  const std::vector<dense> zero{filled(1, 1, 0)};
  stored_group<float> A(where(), zero);
  stored_group<float> b(where(), {filled(1, 1, 8)});
  const buffer<int> info(where(), 1);
  ASSERT_TRUE(succeeded(solve<described::on_host>(where(), A, as_it_is, b, info.data(), sm::pivot_floor{4})));
  EXPECT_EQ(info.read()[0], 0);
  EXPECT_NEAR(b.read(zero).at(0)(0), 2, 1e-6);
}

TEST_P(GroupedCholesky, AnItemsBitsDependOnNeitherItsNeighboursNorTheKindOfGroup) {
  const mixed_systems given(precision::f32, {}, 12);
  const std::vector<dense> triangles = given.triangles();
  stored_group<float> A(where(), triangles), B(where(), given.B);
  stored_group<float> last_A(where(), {triangles.back()}), last_B(where(), {given.B.back()});
  const buffer<int> info(where(), 12);
  ASSERT_TRUE(succeeded(solve<described::on_device>(where(), A, as_it_is, B, info.data())));
  ASSERT_TRUE(succeeded(solve<described::on_host>(where(), last_A, as_it_is, last_B, info.data())));
  ASSERT_FALSE(given.B.back().values.empty());
  EXPECT_EQ(A.read(triangles).at(11), last_A.read({triangles.back()}).at(0));
  EXPECT_EQ(B.read(given.B).at(11), last_B.read({given.B.back()}).at(0));
}

TEST_P(GroupedCholesky, ABadItemStopsTheHostAndOnlyItselfOnTheDevice) {
  mixed_systems given(precision::f32, {3, 3, 3, 3, 3, 3}, 0);
  given.B.assign(6, filled(3, 1, 1));
  const std::vector<dense> triangles = given.triangles();
  stored_group<float> A(where(), triangles), B(where(), given.B);
  const buffer<int> info(where(), 6);
  const auto refusal = [&](status_code code, const char* words) {
    return refused(solve<described::on_host>(where(), A, as_it_is, B, info.data()), code, words);
  };
  B.rows[5] = 2;
  EXPECT_TRUE(refusal(status_code::invalid_problem, "posv: B is 2 x 1, but must be 3 x 1. That is item 5."));
  A.pointers[4] = nullptr;
  EXPECT_TRUE(refusal(status_code::invalid_problem, "A is a null pointer. That is item 4."));
  A.leading[3] = 2;
  EXPECT_TRUE(refusal(status_code::invalid_layout, "leading dimension is too small. That is item 3."));
  A.rows[2] = A.cols[2] = -3;
  EXPECT_TRUE(refusal(status_code::invalid_problem, "That is item 2."));
  EXPECT_TRUE(info.untouched());
  EXPECT_EQ(A.read(triangles), triangles);

  given.info = {0, 0, -1, -1, -1, -2};
  ASSERT_TRUE(succeeded(solve<described::on_device>(where(), A, as_it_is, B, info.data())));
  EXPECT_EQ(info.read(), given.info);
  given.expect_solutions(B.read(given.B));
  for (int b = 2; b < 6; ++b) EXPECT_EQ(A.read(triangles).at(b), triangles[b]);
}

TEST_P(GroupedCholesky, CountsAndArraysAreChecked) {
  const buffer<float*> pointers(where(), 1);
  const buffer<int> n(where(), 1), info(where(), 1);
  const auto call = [&](const int* sizes, sm::index_t count, sm::index_t count_of_b, int* results) {
    return run_on(where(), [&](auto e) {
      return sm::posv(e, sm::group(sm::matrix(pointers.data(), n.data(), n.data()), count),
                      sm::group(sm::vector(pointers.data(), sizes), count_of_b), results);
    });
  };
  EXPECT_TRUE(succeeded(call(nullptr, 0, 0, nullptr)));
  EXPECT_TRUE(refused(call(n.data(), 1, 2, info.data()), status_code::invalid_problem, "one count"));
  EXPECT_TRUE(refused(call(n.data(), -1, -1, info.data()), status_code::invalid_problem, "negative"));
  EXPECT_TRUE(refused(call(n.data(), 1LL << 31, 1LL << 31, info.data()), status_code::not_supported, "2147483647"));
  EXPECT_TRUE(refused(call(nullptr, 1, 1, info.data()), status_code::invalid_problem, "array of a group"));
  EXPECT_TRUE(refused(call(n.data(), 1, 1, nullptr), status_code::invalid_problem, "info is a null pointer"));
  EXPECT_TRUE(info.untouched());
}

// The second size of table needs page-locked memory, which the later calls must not take from the graph.
TEST_P(GroupedCholesky, AGraphKeepsItsTable) {
  if (!where().is_gpu()) GTEST_SKIP() << "Only a GPU has graphs.";
#ifdef __CUDACC__
  for (const int count : {10, 300}) {
    const mixed_systems given(precision::f32, {}, count);
    stored_group<float> A(where(), given.triangles()), B(where(), given.B);
    const buffer<int> info(where(), count);
    const captured_graph graph([&](sm::device gpu) {
      EXPECT_TRUE(succeeded(sm::posv(gpu, sm::group(A.views(as_it_is).data(), count),
                                     sm::group(B.views(as_it_is).data(), count), info.data())));
    });
    check_posv<float, described::on_host>(where(), given, as_it_is);
    EXPECT_TRUE(info.untouched());
    graph.replay();
    EXPECT_EQ(info.read(), given.info);
    given.expect_solutions(B.read(given.B));
  }
#endif
}

}  // namespace
}  // namespace support
