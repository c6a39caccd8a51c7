#include <type_traits>

#include "support/covers.hpp"

namespace support {
namespace {

static_assert(std::is_same_v<unsynced<unsynced<sm::warp>>, unsynced<sm::warp>>);
static_assert(unsynced<sm::block<96>>::static_size == 96);

constexpr int n = 5;

/// Makes calls on separate operands with no barrier between them, and then has every member read all the results.
/// Each system is d I, with right-hand sides of d.
template <class Scope>
struct back_to_back {
  float* matrices;
  float* vectors;
  int* pivots;
  float* totals;
  bool waits;

  SMALTI_HOST_DEVICE void operator()() const {
    const auto s = sm::no_trailing_sync(Scope{});
    const auto x = sm::vector(vectors, 3 * n);
    float total = 0;
    total += static_cast<float>(sm::posv(s, sm::matrix<n, n>(matrices), sm::vector<n>(vectors)));
    total += sm::dot(s, sm::vector<n>(vectors + 3 * n), sm::vector<n>(vectors + 3 * n));
    total += static_cast<float>(sm::gesv(s, sm::matrix(matrices + n * n, n, n), pivots, sm::vector(vectors + n, n)));
    total += static_cast<float>(
        sm::trsv(s, sm::lower(sm::matrix<n, n>(matrices + 2 * n * n)), sm::vector<n>(vectors + 2 * n)));
    if (waits) s.sync();
    for (int i = 0; i < x.rows(); ++i) total += x.load(i);
    totals[s.rank()] = total;
  }
};

template <class Scope>
sm::status solve_back_to_back(const executor& where, int members, bool waits) {
  std::vector<float> diagonals(3 * n * n);
  for (int e = 0; e < 3 * n; ++e) diagonals[e * n + e % n] = 4;
  const buffer<float> matrices(where, diagonals);
  const buffer<float> vectors(where, std::vector<float>(4 * n, 4));
  const buffer<int> pivots(where, n);
  const buffer<float> totals(where, members);
  sm::status status = run(where, {1, members},
                          back_to_back<Scope>{matrices.data(), vectors.data(), pivots.data(), totals.data(), waits});
  if (waits) {
    EXPECT_EQ(totals.read(), std::vector<float>(members, 16 * n + 3 * n)) << members << " members";
  }
  return status;
}

/// A user's routine: a call, and then writes of its own to what other members have written.
template <class Scope>
SMALTI_INLINE void count_from(Scope scope, float start, float* data) {
  const auto x = sm::vector(data, scope.size());
  sm::fill(sm::with_trailing_sync(scope), start, x);
  x[scope.size() - 1 - scope.rank()] += static_cast<float>(scope.size() - 1 - scope.rank());
  sm::trailing_sync(scope);
}

template <bool Drops, bool Waits>
struct own_routine {
  float* data;
  float* seen;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::block<> s;
    if constexpr (Drops) {
      count_from(sm::no_trailing_sync(s), 3, data);
    } else {
      count_from(s, 3, data);
    }
    if constexpr (Waits) s.sync();
    seen[s.rank()] = sm::vector(data, s.size()).load(s.rank()) - static_cast<float>(s.rank());
  }
};

template <bool Drops, bool Waits>
sm::status call_own_routine(const executor& where) {
  constexpr int members = 70;
  const buffer<float> data(where, members);
  const buffer<float> seen(where, members);
  sm::status status = run(where, {1, members}, own_routine<Drops, Waits>{data.data(), seen.data()});
  if (status.ok()) {
    EXPECT_EQ(seen.read(), std::vector<float>(members, 3));
  }
  return status;
}

SMALTI_EXECUTOR_SUITE(NoTrailingSync);

TEST_P(NoTrailingSync, AUsersRoutineDropsOnlyItsLastBarrier) {
  EXPECT_TRUE(succeeded(call_own_routine<false, false>(where())));
  EXPECT_TRUE(succeeded(call_own_routine<true, true>(where())));
  if (where().is_gpu()) return;  // Only the simulator can see a race.
  EXPECT_TRUE(refused(call_own_routine<true, false>(where()), sm::status_code::kernel_fault, "race"));
}

TEST_P(NoTrailingSync, CallsOnSeparateOperandsNeedOnlyOneBarrier) {
  EXPECT_TRUE(succeeded(solve_back_to_back<sm::lanes<8>>(where(), 8, true)));
  EXPECT_TRUE(succeeded(solve_back_to_back<sm::block<>>(where(), 70, true)));
  EXPECT_TRUE(succeeded(solve_back_to_back<sm::block<128>>(where(), 128, true)));
}

TEST_P(NoTrailingSync, ReallyDropsTheBarrier) {
  if (where().is_gpu()) GTEST_SKIP() << "Only the simulator can see a race.";
  EXPECT_TRUE(refused(solve_back_to_back<sm::block<>>(where(), 70, false), sm::status_code::kernel_fault));
}

}  // namespace
}  // namespace support
