// eig2, eig3, svd2, svd3 and closest_rotation. A small residual with orthogonal factors proves the values too.
#include <smalti/host/small.hpp>

#include <optional>

#include "lapack/tiny_cases.hpp"
#include "support/fixture.hpp"

namespace {

using tiny_cases::source;
using tiny_cases::square;
using tiny_cases::wide;

SMALTI_EXECUTOR_SUITE(Tiny);

template <class T>
using limits = std::numeric_limits<T>;

enum class routine { eigen, svd, rotation };

/// Calls a routine with the leading and trailing arguments of any of its forms. Its outputs are U, values and V.
template <routine Routine, int N, class Matrix, class Square, class Vector, class... First>
SMALTI_HOST_DEVICE int call(Matrix A, Square U, Vector values, Square V, First... first) {
  if constexpr (Routine == routine::rotation) {
    return sm::closest_rotation(first..., A, U);
  } else if constexpr (Routine == routine::eigen && N == 2) {
    return sm::eig2(first..., A, values, V);
  } else if constexpr (Routine == routine::eigen) {
    return sm::eig3(first..., A, values, V);
  } else if constexpr (N == 2) {
    return sm::svd2(first..., A, U, values, V);
  } else {
    return sm::svd3(first..., A, U, values, V);
  }
}

template <class T>
struct results {
  std::vector<T> U, values, V;
  std::vector<int> info;
};

template <routine Routine, int N, class T>
results<T> serially(const std::vector<T>& A) {
  const std::size_t count = A.size() / (N * N);
  results<T> out{A, std::vector<T>(count * N), A, std::vector<int>(count)};
  for (std::size_t b = 0; b < count; ++b) {
    out.info[b] = call<Routine, N>(sm::matrix<N, N>(&A[b * N * N]), sm::matrix<N, N>(&out.U[b * N * N]),
                                   sm::vector<N>(&out.values[b * N]), sm::matrix<N, N>(&out.V[b * N * N]));
  }
  return out;
}

template <routine Routine, int N, class T>
results<T> batched(const support::executor& where, const std::vector<T>& matrices) {
  const int count = static_cast<int>(matrices.size()) / (N * N);
  const support::buffer<T> input(where, matrices), left(where, matrices), right(where, matrices);
  const support::buffer<T> values(where, matrices.size() / N);
  const support::buffer<int> info(where, count);
  const auto A = sm::batch(sm::matrix<N, N>(static_cast<const T*>(input.data())), count);
  const auto U = sm::batch(sm::matrix<N, N>(left.data()), count);
  const auto V = sm::batch(sm::matrix<N, N>(right.data()), count);
  const auto w = sm::batch(sm::vector<N>(values.data()), count);
  EXPECT_TRUE(support::succeeded(support::run_on(where, [&](auto executor) {
    if constexpr (Routine == routine::rotation) {
      return sm::closest_rotation(executor, A, U, info.data());
    } else if constexpr (Routine == routine::eigen && N == 2) {
      return sm::eig2(executor, A, w, V, info.data());
    } else if constexpr (Routine == routine::eigen) {
      return sm::eig3(executor, A, w, V, info.data());
    } else if constexpr (N == 2) {
      return sm::svd2(executor, A, U, w, V, info.data());
    } else {
      return sm::svd3(executor, A, U, w, V, info.data());
    }
  })));
  return {left.read(), values.read(), right.read(), info.read()};
}

/// Batched on an executor, or as plain host code.
using place = std::optional<support::executor>;

template <routine Routine, int N, class T>
results<T> solve(const place& where, const std::vector<T>& A) {
  return where ? batched<Routine, N>(*where, A) : serially<Routine, N>(A);
}

/// The largest error of a batch, in units of n eps. A NaN stays.
template <class T, int N>
struct worst_error {
  wide units = 0;
  std::size_t item = 0;

  void note(std::size_t b, wide error) {
    const wide scaled = error / (N * limits<T>::epsilon());
    if (!(scaled <= units) && units == units) *this = {scaled, b};
  }

  void require(std::size_t b, bool holds) { note(b, holds ? 0 : limits<wide>::infinity()); }

  /// What errors are relative to. A subnormal value is rounded as coarsely as the smallest normal one.
  static wide size(const square<N>& A) { return A.distance() + limits<T>::min(); }
};

constexpr wide allowed_units = 10;

template <int N, class T>
void check_eigen(const place& where, const std::vector<T>& matrices) {
  const results<T> out = solve<routine::eigen, N>(where, matrices);
  worst_error<T, N> worst;
  for (std::size_t b = 0; b < out.info.size(); ++b) {
    const auto A = square<N>::of(&matrices[b * N * N]), V = square<N>::of(&out.V[b * N * N]);
    const T* w = &out.values[b * N];
    worst.require(b, out.info[b] == 0 && std::is_sorted(w, w + N) && V.determinant() > 0);
    worst.note(b, A.distance(V * square<N>::diagonal(w) * V.transposed()) / worst.size(A));
    worst.note(b, V.skewness());
  }
  EXPECT_LE(worst.units, allowed_units) << "eig" << N << " of " << sizeof(T) << " bytes, item " << worst.item;
}

/// The nearest rotation is the one that maximises trace(R^T A), and then R^T A is symmetric.
template <int N, class T>
void check_svd_and_rotation(const place& where, const std::vector<T>& matrices) {
  const results<T> out = solve<routine::svd, N>(where, matrices);
  const results<T> nearest = solve<routine::rotation, N>(where, matrices);
  worst_error<T, N> worst, worst_rotation;
  for (std::size_t b = 0; b < out.info.size(); ++b) {
    const auto A = square<N>::of(&matrices[b * N * N]), R = square<N>::of(&nearest.U[b * N * N]);
    const auto U = square<N>::of(&out.U[b * N * N]), V = square<N>::of(&out.V[b * N * N]);
    const T* sigma = &out.values[b * N];
    const wide size = worst.size(A);
    worst.require(b, out.info[b] == 0 && std::is_sorted(sigma, sigma + N, std::greater<T>()));
    worst.require(b, !std::signbit(sigma[N - 1]) && V.determinant() > 0);
    worst.note(b, A.distance(U * square<N>::diagonal(sigma) * V.transposed()) / size);
    worst.note(b, U.skewness());
    worst.note(b, V.skewness());

    const square<N> S = R.transposed() * A;
    wide shortfall = U.determinant() > 0 ? 0 : -2.0L * sigma[N - 1];
    for (int k = 0; k < N; ++k) shortfall += sigma[k] - S.at[k][k];
    worst_rotation.require(b, nearest.info[b] == 0 && R.determinant() > 0);
    worst_rotation.note(b, R.skewness());
    worst_rotation.note(b, std::abs(shortfall) / size);
    worst_rotation.note(b, S.distance(S.transposed()) / size);
  }
  EXPECT_LE(worst.units, allowed_units) << "svd" << N << " of " << sizeof(T) << " bytes, item " << worst.item;
  EXPECT_LE(worst_rotation.units, allowed_units)
      << "closest_rotation " << N << " of " << sizeof(T) << " bytes, item " << worst_rotation.item;
}

template <class T, int N>
void check_seeded(const place& where, int count) {
  check_eigen<N>(where, source<T, N>(1, true).batch(count));
  check_svd_and_rotation<N>(where, source<T, N>(2, false).batch(count));
}

TEST(TinyOnHost, AMillionFloatCases) {
  check_seeded<float, 3>({}, 1000000);
  check_seeded<float, 2>({}, 100000);
}

TEST(TinyOnHost, SeededDoubleCases) {
  check_seeded<double, 3>({}, 200000);
  check_seeded<double, 2>({}, 50000);
}

TEST_P(Tiny, BatchesOfSeededCases) {
  const int count = where().is_gpu() ? 524281 : 289;
  check_seeded<float, 3>(where(), count);
  check_seeded<double, 3>(where(), count);
  check_seeded<float, 2>(where(), count);
  check_seeded<double, 2>(where(), count);
}

template <class T>
std::vector<T> diagonal(T a, T b, T c) {
  return {a, 0, 0, 0, b, 0, 0, 0, c};
}

TEST_P(Tiny, DiagonalMatricesAreExact) {
  constexpr float most = limits<float>::max(), least = limits<float>::denorm_min();
  const std::array<float, 3> cases[] = {
      {1, 1, 1},       {-1, -1, -1},          {0, 0, 1},           {0, 0, 0},    {1, -1, 3}, {3e-25F, 2e-25F, 1e-25F},
      {1, 1e-9F, 1e4}, {3e25F, 2e25F, 1e25F}, {most, -most, most}, {0, least, 0}};
  for (std::array<float, 3> d : cases) {
    const std::vector<float> A = diagonal(d[0], d[1], d[2]);
    check_eigen<3>(where(), A);
    check_svd_and_rotation<3>(where(), A);
    std::sort(d.begin(), d.end());
    EXPECT_EQ((batched<routine::eigen, 3>(where(), A).values), std::vector<float>(d.begin(), d.end()));
    for (float& value : d) value = std::abs(value);
    std::sort(d.begin(), d.end());
    EXPECT_EQ((batched<routine::svd, 3>(where(), A).values), std::vector<float>(d.rbegin(), d.rend()));
  }
  check_svd_and_rotation<2>(where(), std::vector<float>{2, 0, 0, 2, -1, 0, 0, -1, 1, 0, 0, -1, 0, 0, 0, 0});
}

TEST_P(Tiny, KnownValues) {
  const auto large = batched<routine::eigen, 2>(where(), std::vector<float>{2e20F, 1e20F, 1e20F, 2e20F});
  EXPECT_FLOAT_EQ(large.values[0], 1e20F);
  EXPECT_FLOAT_EQ(large.values[1], 3e20F);
  const auto close = batched<routine::svd, 3>(where(), std::vector<float>{1, 1, 0, 1, 1.0001F, 0, 0, 0, 1});
  EXPECT_NEAR(close.values[2], 5e-5, 1e-6);
  EXPECT_EQ((batched<routine::rotation, 3>(where(), diagonal<float>(3, 2, -1)).U), diagonal<float>(1, 1, 1));
  EXPECT_EQ((batched<routine::rotation, 3>(where(), diagonal<float>(1, 2, -3)).U), diagonal<float>(-1, 1, -1));
}

// The values multiply to the determinant, so none of them can be off by much of itself.
TEST_P(Tiny, GradedMatricesKeepTheirSmallValues) {
  constexpr int count = 200;
  source<float, 3> random(3, false);
  std::vector<float> definite, by_columns;
  for (int b = 0; b < count; ++b) {
    const wide grades[] = {random.shrinking(22), random.shrinking(22), random.shrinking(22)};
    const auto B = random.filled([&](int i, int j) { return i == j ? 3 : random.uniform(); });
    for (int e = 0; e < 9; ++e) {
      const int i = e % 3, j = e / 3;
      definite.push_back(static_cast<float>((B.at[i][j] + B.at[j][i]) * grades[i] * grades[j]));
      by_columns.push_back(static_cast<float>(B.at[i][j] * grades[j] * grades[j]));
    }
  }
  const auto expect_products = [](const std::vector<float>& A, const std::vector<float>& values) {
    for (std::size_t b = 0; b < count; ++b) {
      const wide ratio = square<3>::diagonal(&values[b * 3]).determinant() / square<3>::of(&A[b * 9]).determinant();
      ASSERT_NEAR(ratio, 1, 30 * limits<float>::epsilon()) << "item " << b;
    }
  };
  expect_products(definite, batched<routine::eigen, 3>(where(), definite).values);
  expect_products(by_columns, batched<routine::svd, 3>(where(), by_columns).values);
}

template <routine Routine, int N, class T>
void check_failures(const support::executor& where) {
  const std::vector<T> good = source<T, N>(4, true).batch(1);
  std::vector<T> matrices;
  std::vector<int> expected;
  for (const T bad : {limits<T>::quiet_NaN(), limits<T>::infinity(), -limits<T>::infinity()}) {
    for (int e = 0; e < N * N; ++e) {
      matrices.insert(matrices.end(), good.begin(), good.end());
      matrices[matrices.size() - N * N + e] = bad;
      expected.push_back(Routine == routine::eigen && e % N < e / N ? 0 : 1);  // The upper triangle is not read.
    }
  }
  matrices.insert(matrices.end(), N * N, limits<T>::max());  // Its largest value overflows.
  matrices.insert(matrices.end(), good.begin(), good.end());
  expected.insert(expected.end(), {Routine == routine::rotation ? 0 : 1, 0});

  const results<T> out = batched<Routine, N>(where, matrices);
  const results<T> alone = batched<Routine, N>(where, good);
  EXPECT_EQ(out.info, expected);
  EXPECT_TRUE(std::equal(alone.U.rbegin(), alone.U.rend(), out.U.rbegin()));
  EXPECT_TRUE(std::equal(alone.V.rbegin(), alone.V.rend(), out.V.rbegin()));
}

template <int N, class T>
void check_all_failures(const support::executor& where) {
  check_failures<routine::eigen, N, T>(where);
  check_failures<routine::svd, N, T>(where);
  check_failures<routine::rotation, N, T>(where);
}

TEST_P(Tiny, ItemsThatAreNotFiniteFailAlone) {
  check_all_failures<3, float>(where());
  check_all_failures<3, double>(where());
  check_all_failures<2, float>(where());
  check_all_failures<2, double>(where());
}

/// Chains the three routines on row-major views, and has every member check the last result and the info.
template <class Scope>
struct chain {
  const double* A;
  double* room;
  double* traces;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope scope{};
    double* mine = room + 21 * sm::problem_index(scope);
    const auto given = sm::matrix<3, 3, sm::layout::row_major>(A);
    const auto U = sm::matrix<3, 3, sm::layout::row_major>(mine);
    const auto V = sm::matrix<3, 3>(mine + 9, 3);
    const auto values = sm::vector<3>(mine + 18, -1);
    int info = sm::eig3(scope, sm::upper(given), values, V);
    double sum = values.load(0);
    scope.sync();
    info += sm::svd3(scope, given, U, values, V);
    sum += 10 * values.load(0);
    info += sm::closest_rotation(sm::no_trailing_sync(scope), given, U);
    scope.sync();
    traces[sm::problem_index(sm::thread{})] = sum + 100 * U.load(2, 2) + info;
  }
};

template <class Scope>
void check_scope(const support::executor& where, int threads) {
  // The upper triangle has the least eigenvalue -2, the whole has the norm 5, and its rotation turns about z.
  const support::buffer<double> A(where, std::vector<double>{1, -3, 0, 3, 1, 0, 0, 0, 5});
  const support::buffer<double> room(where, std::size_t{21} * threads), traces(where, threads);
  ASSERT_TRUE(
      support::succeeded(support::run(where, {1, threads}, chain<Scope>{A.data(), room.data(), traces.data()})));
  for (const double trace : traces.read()) EXPECT_NEAR(trace, -2 + 10 * 5 + 100, 1e-12);
}

TEST_P(Tiny, TakeAnyScope) {
  check_scope<sm::thread>(where(), 5);
  check_scope<sm::lanes<4>>(where(), 32);
  check_scope<sm::warp>(where(), 64);
  check_scope<sm::block<64>>(where(), 64);
  check_scope<sm::block<>>(where(), 33);
}

TEST_P(Tiny, HostCallsCheckTheirArguments) {
  const support::buffer<float> room(where(), 64);
  const support::buffer<int> info(where(), 2);
  const auto squares = [](float* p, int count) { return sm::batch(sm::matrix<3, 3>(p), count); };
  const auto A = squares(room.data(), 2);
  const auto rotate = [&](auto R, int* infos) {
    return support::run_on(where(), [&](auto executor) { return sm::closest_rotation(executor, A, R, infos); });
  };
  constexpr auto invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(support::refused(rotate(squares(nullptr, 2), info.data()), invalid, "closest_rotation: R is a null"));
  EXPECT_TRUE(support::refused(rotate(squares(room.data() + 18, 1), info.data()), invalid, "R has 1 items"));
  EXPECT_TRUE(support::refused(rotate(squares(room.data() + 18, 2), nullptr), invalid, "info is a null"));
  EXPECT_TRUE(support::refused(rotate(sm::matrix<3, 3>(room.data() + 18), info.data()), sm::status_code::invalid_layout,
                               "R is overwritten"));
  EXPECT_TRUE(room.untouched() && info.untouched());
}

}  // namespace
