#include "structured/tridiagonal_systems.hpp"

namespace support::callers {
namespace {

constexpr int any = sm::dynamic;

/// If Interleaved, so are d and B.
template <class T, int N = any, int Sides = any, bool Interleaved = false>
struct solve {
  using scalar = T;
  using result = int;
  static constexpr bool is_interleaved = Interleaved;
  static bool agree(int a, int b) { return a == b; }

  int count, n, beside, sides;
  T *dl, *d, *du, *B;

  template <class View>
  SMALTI_HOST_DEVICE auto items(View first) const {
    if constexpr (Interleaved) {
      return sm::interleaved(first, count);
    } else {
      return sm::batch(first, count);
    }
  }
  SMALTI_HOST_DEVICE auto off(T* p) const {
    return sm::batch(sized_vector < N == any ? any : N - 1 > (p, beside), count);
  }
  SMALTI_HOST_DEVICE auto diagonals() const { return items(sized_vector<N>(d, n)); }
  SMALTI_HOST_DEVICE auto right() const { return items(sized_matrix<N, Sides>(B, n, sides)); }

  template <class Scope>
  SMALTI_HOST_DEVICE int operator()(Scope s, sm::index_t b) const {
    return sm::gtsv(s, off(dl)[b], diagonals()[b], off(du)[b], right()[b]);
  }

  template <class Executor>
  sm::status from_host(Executor executor, int* info) const {
    return sm::gtsv(executor, off(dl), diagonals(), off(du), right(), info);
  }
};

/// Turns so many runs into as many interleaved ones.
template <class T>
std::vector<T> dealt(const std::vector<T>& values, std::size_t runs) {
  std::vector<T> result(values.size());
  for (std::size_t e = 0; e < values.size(); ++e) result[e] = values[e % runs * (values.size() / runs) + e / runs];
  return result;
}

/// Overwrites the systems, and returns each one's info.
template <class Scope, class Call, class T>
std::vector<int> solved(const executor& where, systems<T>& A, sm::dims block = {37}) {
  const std::size_t runs = Call::is_interleaved ? A.count : 1;
  const buffer<T> dl(where, A.dl);
  const buffer<T> d(where, dealt(A.d, runs));
  const buffer<T> du(where, A.du);
  const buffer<T> B(where, dealt(A.B, runs));
  const Call call{A.count, A.n, A.beside(), A.sides, dl.data(), d.data(), du.data(), B.data()};
  std::vector<int> info = run_at<Scope>(where, call, block);
  A.dl = dl.read();
  A.d = dealt(d.read(), A.d.size() / runs);
  A.du = du.read();
  A.B = dealt(B.read(), A.B.size() / runs);
  return info;
}

struct system_size {
  int count, n, sides;
  sm::dims block{37};
};

template <class Scope, class Call>
void check(const executor& where, const std::vector<system_size>& sizes) {
  for (const auto& [count, n, sides, block] : sizes) {
    const auto given = random_systems<typename Call::scalar>(count, n, sides);
    auto found = given;
    EXPECT_TRUE((solved<Scope, Call>(where, found, block) == std::vector<int>(count, 0)));
    for (int b = 0; b < count; ++b) expect_solution(given, found, b);
  }
}

/// Every length up to `longest`, which meets each way in which a window can end.
std::vector<system_size> every_length(int longest) {
  std::vector<system_size> sizes{{2, 9, 0}, {1, 11, 40}, {0, 5, 1}};
  for (int n = 0; n <= longest; ++n) sizes.push_back({3, n, 1 + n % 3});
  return sizes;
}

SMALTI_EXECUTOR_SUITE(Gtsv);

TEST_P(Gtsv, RunTimeSizesAtEveryScope) {
  check<sm::thread, solve<float>>(where(), every_length(22));
  check<sm::lanes<2>, solve<double>>(where(), every_length(14));
  check<sm::warp, solve<float>>(where(), every_length(9));
  check<sm::tuned, solve<double>>(where(), every_length(6));
}

TEST_P(Gtsv, StaticSizes) {
  check<sm::thread, solve<double, 1, 1>>(where(), {{2, 1, 1}});
  check<sm::lanes<8>, solve<float, 12, 3>>(where(), {{9, 12, 3}});
}

TEST_P(Gtsv, AnyBlock) {
  for (const sm::dims block : any_blocks()) check<sm::tuned, solve<double>>(where(), {{1, 7, 35, block}});
}

TEST_P(Gtsv, Batches) {
  check<host, solve<float>>(where(), every_length(47));
  check<host, solve<float>>(where(), {{33, 20, 2}, {65, 3, 1}, {1, 1000, 1}});
  check<host, solve<double, 17, 2, true>>(where(), {{1, 17, 2}, {37, 17, 2}});
}

// Item b is [[1, 1], [2, 4]] x = (b + 1, 2 b + 4), which takes an exchange and has the exact solution (b, 1).
TEST_P(Gtsv, DoesEveryItemOfAnyCount) {
  for (const int count : batch_counts(where())) {
    systems<float> A{count, 2, 1, std::vector<float>(count, 2), {}, std::vector<float>(count, 1), {}};
    std::vector<float> solutions;
    for (int item = 0; item < count; ++item) {
      const auto b = static_cast<float>(item);
      A.d.insert(A.d.end(), {1, 4});
      A.B.insert(A.B.end(), {b + 1, 2 * b + 4});
      solutions.insert(solutions.end(), {b, 1});
    }
    EXPECT_TRUE((solved<host, solve<float>>(where(), A) == std::vector<int>(count, 0))) << count;
    EXPECT_TRUE(A.B == solutions) << count;
  }
}

/// The Laplacian of a chain, cut after row k, is singular there.
template <class T>
void make_singular(systems<T>& A, int b, int k, T weight) {
  for (int i = 0; i < k; ++i) {
    A.d[b * A.n + i] = weight * T((i > 0 ? 1 : 0) + (i < k - 1 ? 1 : 0));
    if (i < A.n - 1) A.dl[b * A.beside() + i] = A.du[b * A.beside() + i] = i < k - 1 ? -weight : 0;
  }
}

template <class Scope, class T>
void check_failures(const executor& where) {
  constexpr int n = 34;
  systems<T> given = random_systems<T>(n + 1, n, 1);
  for (int k = 1; k <= n; ++k) make_singular(given, k, k, T(40 + k));
  systems<T> found = given;
  const std::vector<int> info = solved<Scope, solve<T>>(where, found);
  expect_solution(given, found, 0);
  for (int k = 0; k <= n; ++k) EXPECT_TRUE(info[k] == k && given.factor_by_lapack(k) == k) << k;

  for (const T bad : {std::numeric_limits<T>::quiet_NaN(), -std::numeric_limits<T>::infinity()}) {
    given = random_systems<T>(3 * n - 1, n, 1);  // All but the first have one bad element, each in another place.
    for (int i = 0; i < n; ++i) given.d[(1 + i) * n + i] = bad;
    for (int i = 0; i < n - 1; ++i) given.dl[(n + 1 + i) * (n - 1) + i] = given.du[(2 * n + i) * (n - 1) + i] = bad;
    found = given;
    const std::vector<int> faults = solved<Scope, solve<T>>(where, found);
    expect_solution(given, found, 0);
    for (int b = 0; b < given.count; ++b) EXPECT_TRUE(b == 0 ? faults[b] == 0 : faults[b] >= 1 && faults[b] <= n) << b;
  }
}

TEST_P(Gtsv, SingularAndNotFinite) {
  check_failures<sm::lanes<2>, double>(where());
  check_failures<host, float>(where());
}

TEST_P(Gtsv, ZeroDiagonalAtBothEndsOfTheRange) {
  for (const float scale : {1.0F, 0x1p-140F, 0x1p125F}) {
    systems<float> A{1, 4, 1, {1, 1, 1}, {0, 0, 0, 0}, {1, 1, 1}, {2, 4, 6, 3}};
    for (auto* values : {&A.dl, &A.du, &A.B}) {
      for (float& value : *values) value *= scale;
    }
    EXPECT_EQ((solved<host, solve<float>>(where(), A)[0]), 0);
    EXPECT_EQ(A.B, (std::vector<float>{1, 2, 3, 4}));
  }
}

TEST_P(Gtsv, PointersToRowMajorSides) {
  const buffer<float> dl(where(), {4, 1});
  const buffer<float> d(where(), {1, 2, 2, 4});
  const buffer<float> du(where(), {1, 0});
  const buffer<float> B(where(), {2, 4, 13, 18, 4, 6, 10, 16});
  const buffer<float*> pointers(where(), {B.data() + 4, B.data()});
  const buffer<int> info(where(), 2);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto executor) {
    const auto items = [](float* p, int n) { return sm::batch(sm::vector(p, n), 2); };
    return sm::gtsv(executor, items(dl.data(), 1), items(d.data(), 2), items(du.data(), 1),
                    sm::batch(sm::matrix<2, 2, sm::layout::row_major>(pointers.data()), 2), info.data());
  })));
  EXPECT_EQ(B.read(), (std::vector<float>{1, 2, 3, 4, 1, 2, 3, 4}));
  EXPECT_EQ(info.read(), (std::vector{0, 0}));
}

TEST_P(Gtsv, HostRefusals) {
  const buffer<float> memory(where(), 64);
  const buffer<int> info(where(), 2);
  float* p = memory.data();
  const auto refusal = [&](solve<float> call, int* results) {
    return run_on(where(), [&](auto executor) { return call.from_host(executor, results); });
  };
  const auto invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(
      refused(refusal({2, 4, 4, 1, p, p, p, p}, info.data()), invalid, "gtsv: dl is 4 x 1, but must be 3 x 1."));
  EXPECT_TRUE(refused(refusal({2, 4, 3, 1, p, p, nullptr, p}, info.data()), invalid, "du is a null pointer"));
  EXPECT_TRUE(refused(refusal({2, 4, 3, 1, p, p, p, p}, nullptr), invalid, "info is a null pointer"));
  EXPECT_TRUE(memory.untouched() && info.untouched());
}

TEST(GtsvOnTheHost, NamesTheArgumentThatDoesNotFit) {
  const auto info = [](int dl, int d, int du, int rows) {
    float* const none = nullptr;
    return sm::gtsv(sm::thread{}, sm::vector(none, dl), sm::vector(none, d), sm::vector(none, du),
                    sm::matrix(none, rows, 2));
  };
  EXPECT_EQ(info(4, 4, 3, 4), -1);
  EXPECT_EQ(info(3, -1, 3, 4), -2);
  EXPECT_EQ(info(3, 4, 4, 4), -3);
  EXPECT_EQ(info(3, 4, 3, 3), -4);
}

}  // namespace
}  // namespace support::callers
