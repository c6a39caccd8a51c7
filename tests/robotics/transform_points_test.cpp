// transform_points at every scope and from the host, on small integers, for which it is exact.
#include <smalti/host/transform_points.hpp>

#include "support/fixture.hpp"

namespace {

using support::buffer;
using support::refused;
using support::succeeded;

/// Clouds that follow one another. An even one is turned so that (x, y, z) becomes (z, x, y), and an odd one the other
/// way. Cloud b is then moved by (b, 2, 3).
template <class T>
struct clouds {
  std::vector<T> poses, points, moved;

  clouds(int count, int size) {
    for (int b = 0; b < count; ++b) {
      poses.insert(poses.end(), {T(b), 2, 3, 0.5, 0.5, 0.5, T(b % 2 == 0 ? 0.5 : -0.5)});
      for (int j = 0; j < size; ++j) {
        const T p[] = {T(j), T(b - 3 * j), T(j * j % 17)};
        points.insert(points.end(), p, p + 3);
        for (int i = 0; i < 3; ++i) moved.push_back(p[(i + 2 - b % 2) % 3] + poses[7 * b + i]);
      }
    }
  }
};

/// Moves each cloud in place. Each member then reads a point that another wrote.
template <class Scope>
struct in_place {
  static constexpr int max_threads = Scope::is_block ? 1024 : 64;

  const float* poses;
  float *points, *seen;
  int size;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope scope{};
    const sm::index_t b = sm::problem_index(scope);
    const auto cloud = sm::matrix(points + 3 * size * b, 3, size);
    const int info = sm::transform_points(scope, sm::vector<7>(poses + 7 * b), cloud, cloud);
    seen[b * scope.size() + scope.rank()] = info + cloud.load(0, size - 1);
  }
};

template <class Scope>
void check_scope(const support::executor& where, sm::dims block, int members) {
  const int size = 70, threads = 2 * static_cast<int>(block.count());
  const clouds<float> given(threads / members, size);
  const buffer<float> poses(where, given.poses), points(where, given.points), seen(where, threads);
  ASSERT_TRUE(
      succeeded(support::run(where, {2, block}, in_place<Scope>{poses.data(), points.data(), seen.data(), size})));
  EXPECT_EQ(points.read(), given.moved);
  const std::vector<float> last = seen.read();
  for (int t = 0; t < threads; ++t) EXPECT_EQ(last[t], given.moved[3 * size * (t / members + 1) - 3]);
}

SMALTI_EXECUTOR_SUITE(TransformPoints);

TEST_P(TransformPoints, WorksInPlaceAtEveryScope) {
  check_scope<sm::thread>(where(), 3, 1);
  check_scope<sm::lanes<4>>(where(), 32, 4);
  check_scope<sm::warp>(where(), 64, 32);
  check_scope<sm::tuned>(where(), 33, 33);
  for (const sm::dims block : {sm::dims{1}, {31}, {33}, {96}, {1024}, {5, 7}, {8, 4, 3}}) {
    check_scope<sm::block<>>(where(), block, static_cast<int>(block.count()));
  }
}

TEST(TransformPointsSerially, TakesAnyLayoutAndRefusesMisfits) {
  const sm::pose<double> X{{1, 2, 3}, {0.5, 0.5, 0.5, 0.5}};
  const double points[] = {1, 2, 3, -1, 4, 5, 6, -1};
  std::vector<double> moved(6);
  const auto to = [&](int rows, int cols) { return sm::matrix<sm::layout::row_major>(moved.data(), rows, cols); };
  EXPECT_EQ(sm::transform_points(sm::thread{}, X, sm::matrix(points, 2, 3), to(2, 3)), -2);
  EXPECT_EQ(sm::transform_points(sm::thread{}, X, sm::matrix(points, 3, -1), to(3, -1)), -2);
  EXPECT_EQ(sm::transform_points(sm::thread{}, X, sm::matrix(points, 3, 1), to(3, 2)), -3);
  EXPECT_EQ(moved, std::vector<double>(6));
  EXPECT_EQ(sm::transform_points(sm::thread{}, X, sm::matrix<3, 2>(points, 4), to(3, 2)), 0);
  EXPECT_EQ(moved, (std::vector<double>{4, 7, 3, 6, 5, 8}));
}

template <class Pose, class Points, class Moved>
sm::status from_host(const support::executor& where, Pose X, Points points, Moved moved) {
  return support::run_on(where, [&](auto executor) { return sm::transform_points(executor, X, points, moved); });
}

TEST_P(TransformPoints, MovesBatchesFromTheHost) {
  std::vector<std::pair<int, int>> batches{{0, 4}, {4, 0}, {1, 600}, {33, 9}, {257, 1}};
  for (const int count : support::batch_counts(where())) batches.emplace_back(count, 2);
  for (const auto& [count, size] : batches) {
    const clouds<double> given(count, size);
    const buffer<double> poses(where(), given.poses), points(where(), given.points), moved(where(), given.moved.size());
    ASSERT_TRUE(succeeded(from_host(where(), sm::batch(sm::vector<7>(poses.data()), count),
                                    sm::batch(sm::matrix(points.data(), 3, size), count),
                                    sm::batch(sm::matrix(moved.data(), 3, size), count))));
    EXPECT_EQ(moved.read(), given.moved) << count << " clouds of " << size;
  }
}

TEST_P(TransformPoints, SharesAPoseOrACloud) {
  const buffer<float> points(where(), std::vector<float>{1, 2, 3, 4, 5, 6}), moved(where(), 6);
  const sm::pose<float> X{{10, 20, 30}, {0.5, 0.5, 0.5, 0.5}};
  ASSERT_TRUE(succeeded(from_host(where(), X, sm::interleaved(sm::matrix<3, 1>(points.data()), 2),
                                  sm::batch(sm::matrix<3, 1>(moved.data()), 2))));
  EXPECT_EQ(moved.read(), (std::vector<float>{15, 21, 33, 16, 22, 34}));

  const buffer<float> poses(where(), clouds<float>(2, 0).poses);
  const buffer<float*> pointers(where(), std::vector<float*>{moved.data() + 3, moved.data()});
  ASSERT_TRUE(succeeded(from_host(where(), sm::batch(sm::vector<7>(poses.data()), 2), sm::matrix<3, 1>(points.data()),
                                  sm::batch(sm::matrix<3, 1>(pointers.data()), 2))));
  EXPECT_EQ(moved.read(), (std::vector<float>{3, 5, 4, 3, 3, 5}));
}

TEST_P(TransformPoints, RefusesBadArgumentsBeforeWriting) {
  const buffer<double> memory(where(), 64);
  double* const p = memory.data();
  const auto cloud = [&](int rows, int cols) { return sm::batch(sm::matrix(p, rows, cols), 2); };
  const auto X = sm::batch(sm::vector<7>(p), 2);
  constexpr auto invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(refused(from_host(where(), X, cloud(4, 3), cloud(3, 3)), invalid, "points is 4 x 3, but must be 3 x 3"));
  EXPECT_TRUE(refused(from_host(where(), X, cloud(3, 3), cloud(3, 2)), invalid, "moved is 3 x 2, but must be 3 x 3"));
  EXPECT_TRUE(refused(from_host(where(), sm::batch(X.first, 1), cloud(3, 3), cloud(3, 3)), invalid, "X has 1 items"));
  EXPECT_TRUE(refused(from_host(where(), sm::batch(sm::vector<7, double>(nullptr), 2), cloud(3, 3), cloud(3, 3)),
                      invalid, "transform_points: X is a null pointer"));
  EXPECT_TRUE(refused(from_host(where(), X, cloud(3, 3), sm::batch(sm::matrix(p, 3, 3), 2, 0)),
                      sm::status_code::invalid_layout, "moved is overwritten"));
  EXPECT_TRUE(memory.untouched());
}

}  // namespace
