// The whole backward Riccati recursion.
#include <smalti/host/riccati.hpp>

#include <numeric>

#include "support/blocks.hpp"
#include "support/description.hpp"
#include "support/fixture.hpp"
#include "support/fused_cases.hpp"
#include "support/oracle.hpp"
#include "support/robots.hpp"

namespace support {
namespace {

struct horizon {
  std::vector<dense> A, B, Q, R;
  dense final_cost;
};

struct policy {
  std::vector<dense> K;
  dense P;
  int info = 0;
};

std::vector<dense> slices(const std::vector<double>& values, int rows, int cols, int count, int first = 0) {
  std::vector<dense> all;
  for (int k = first; k < first + count; ++k) {
    all.push_back(tabulated(rows, cols, [&](int i, int j) { return values[(k * cols + j) * rows + i]; }));
  }
  return all;
}

horizon panda() {
  const dense Q = tabulated(14, 14, [](int i, int j) { return i != j ? 0 : i < 7 ? 100 : 1; });
  return {slices(read_data("panda_A", std::size_t{64} * 14 * 14), 14, 14, 64),
          slices(read_data("panda_B", std::size_t{64} * 14 * 7), 14, 7, 64), std::vector(64, Q),
          std::vector(64, scaled(identity(7), 0.01)), Q};
}

horizon random_horizon(generator& draw, int n, int m, int knots) {
  horizon made{{}, {}, {}, {}, draw.conditioned_positive_definite(n, 10)};
  for (int k = 0; k < knots; ++k) {
    made.A.push_back(scaled(draw.uniform(n, n), 1.0 / n));
    made.B.push_back(scaled(draw.uniform(n, m), 1.0 / n));
    made.Q.push_back(draw.conditioned_positive_definite(n, 10));
    made.R.push_back(draw.conditioned_positive_definite(m, 10));
  }
  return made;
}

/// The cost of the gains, by the expansion that iterative LQR uses.
policy textbook_policy(const horizon& given, double rho) {
  policy found{given.A, given.final_cost};
  for (std::size_t k = given.A.size(); k-- > 0;) {
    const auto weighed = [&](const dense& X, const dense& M, const dense& Y) {
      return product(transposed(X), product(M, Y));
    };
    const dense& A = given.A[k];
    const dense& B = given.B[k];
    const dense& R = given.R[k];
    const dense& K = found.K[k] = textbook_gain(A, B, R, found.P, rho);
    const dense mixed = product(weighed(A, found.P, B), K);
    found.P =
        given.Q[k] + weighed(A, found.P, A) + weighed(K, R + weighed(B, found.P, B), K) - mixed - transposed(mixed);
  }
  return found;
}

template <class T>
struct arrays {
  T *A, *B, *Q, *R, *P, *K;
  int* info;
  int n, m, knots, count;
  T rho;
  sm::dims block{64};  // Of a kernel
};

template <int Rows, int Cols, class T>
SMALTI_HOST_DEVICE auto view(T* data, [[maybe_unused]] int rows, [[maybe_unused]] int cols) {
  if constexpr (Rows == sm::dynamic) {
    return sm::matrix(data, rows, cols);
  } else {
    return sm::matrix<Rows, Cols>(data);
  }
}

/// Returns use(A, B, Q, R, P, K) for one item.
SMALTI_TEST_EITHER_SIDE
template <int N, int M, class T, class Use>
SMALTI_HOST_DEVICE auto with_item(const arrays<T>& x, sm::index_t item, Use use) {
  const int n = x.n;
  const int m = x.m;
  const auto knots = [&](auto first) { return sm::batch(sm::stack(first, x.knots), x.count)[item]; };
  return use(knots(view<N, N>(x.A, n, n)), knots(view<N, M>(x.B, n, m)), knots(view<N, N>(x.Q, n, n)),
             knots(sm::upper(view<M, M>(x.R, m, m))), view<N, N>(x.P + item * n * n, n, n),
             knots(view<M, N>(x.K, m, n)));
}

template <class T, int N = sm::dynamic, int M = sm::dynamic>
sm::status from_host(const executor& where, const arrays<T>& x) {
  return run_on(where, [&](auto e) {
    return with_item<N, M>(x, 0, [&](auto A, auto B, auto Q, auto R, auto P, auto K) {
      const auto each = [&](auto first) { return sm::batch(first, x.count); };
      return sm::riccati_sweep(e, each(A), each(B), each(Q), each(R), each(P), x.rho, each(K), x.info);
    });
  });
}

template <class T, int N, int M, class Scope>
struct sweep_kernel {
  arrays<T> x;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::index_t item = sm::problem_index(Scope{});
    if (item >= x.count) return;
    const int info = with_item<N, M>(x, item, [&](auto A, auto B, auto Q, auto R, auto P, auto K) {
      return sm::riccati_sweep(Scope{}, A, B, Q, R, P, x.rho, K);
    });
    if (Scope{}.rank() == Scope{}.size() - 1) x.info[item] = info;
  }
};

template <class T, int N, int M, class Scope>
sm::status in_kernel(const executor& where, const arrays<T>& x) {
  return run(where, {x.count, x.block}, sweep_kernel<T, N, M, Scope>{x});
}

template <class T, int N, int M, class Scope>
struct sweep_in_workspace {
  static constexpr int max_threads = Scope::is_block ? 1024 : 64;

  arrays<T> x;
  T* room;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::index_t item = sm::problem_index(Scope{});
    if (item >= x.count) return;
    const sm::index_t length = sm::riccati_sweep_workspace(x.n, x.m);
    const auto work = sm::vector(room + item * length, length);
    const int info = with_item<N, M>(x, item, [&](auto A, auto B, auto Q, auto R, auto P, auto K) {
      return sm::riccati_sweep(Scope{}, A, B, Q, R, P, x.rho, K, work);
    });
    if (Scope{}.rank() == Scope{}.size() - 1) x.info[item] = info;
  }
};

template <class T, class Scope, int N = sm::dynamic, int M = sm::dynamic>
sm::status with_workspace(const executor& where, const arrays<T>& x) {
  const buffer<T> room(where, x.count * sm::riccati_sweep_workspace(x.n, x.m));
  return run(where, {x.count, x.block}, sweep_in_workspace<T, N, M, Scope>{x, room.data()});
}

template <class T>
using sweeper = sm::status(const executor&, const arrays<T>&);

/// The lower triangle, with NaN above it.
dense half_of(const dense& A) {
  return tabulated(A.rows, A.cols, [&](int i, int j) { return i >= j ? A(i, j) : not_a_number; });
}

/// Q goes in as a lower triangle, and R as an upper one. The gains start as 7.
template <class T>
std::vector<policy> swept(const executor& where, sweeper<T>* sweep, const std::vector<horizon>& items, double rho,
                          sm::dims block = {64}) {
  const auto append = [](std::vector<T>& to, const dense& A) { to.insert(to.end(), A.values.begin(), A.values.end()); };
  std::array<std::vector<T>, 5> all;
  for (const horizon& item : items) {
    for (const dense& A : item.A) append(all[0], A);
    for (const dense& B : item.B) append(all[1], B);
    for (const dense& Q : item.Q) append(all[2], half_of(Q));
    for (const dense& R : item.R) append(all[3], transposed(half_of(R)));
    append(all[4], item.final_cost);
  }
  const int n = items[0].final_cost.rows;
  const int m = items[0].R.empty() ? 1 : items[0].R[0].rows;
  const int knots = static_cast<int>(items[0].A.size());
  const int count = static_cast<int>(items.size());
  const buffer<T> A(where, all[0]), B(where, all[1]), Q(where, all[2]), R(where, all[3]), P(where, all[4]);
  const buffer<T> K(where, std::vector<T>(all[1].size(), 7));
  const buffer<int> info(where, count);
  EXPECT_TRUE(succeeded(sweep(where, {A.data(), B.data(), Q.data(), R.data(), P.data(), K.data(), info.data(), n, m,
                                      knots, count, static_cast<T>(rho), block})));
  const auto widened = [](const std::vector<T>& values) { return std::vector<double>(values.begin(), values.end()); };
  std::vector<policy> found(count);
  for (int i = 0; i < count; ++i) {
    found[i] = {slices(widened(K.read()), m, n, knots, i * knots), slices(widened(P.read()), n, n, 1, i)[0],
                info.read()[i]};
  }
  return found;
}

/// The worst error in a knot's gain, relative to its largest element.
double gain_error(const std::vector<dense>& found, const std::vector<dense>& wanted, std::size_t first = 0) {
  dense errors = filled(static_cast<int>(wanted.size()), 1, 0);
  for (std::size_t k = first; k < wanted.size(); ++k) {
    errors.values[k] = distance(found[k], wanted[k]) / max_norm(wanted[k]);
  }
  return max_norm(errors);
}

template <class T>
double panda_error(const executor& where, sweeper<T>* sweep) {
  const policy found = swept<T>(where, sweep, {panda()}, 0)[0];
  EXPECT_EQ(found.info, 0);
  EXPECT_GT(eigenvalues(found.P)(0), 0);
  return gain_error(found.K, slices(read_data("panda_gain", std::size_t{64} * 7 * 14), 7, 14, 64));
}

/// The second item has a NaN at knot 1.
template <class T>
void check_random(const executor& where, sweeper<T>* sweep, int n, int m, int knots, sm::dims block = {64}) {
  const precision type = sizeof(T) == 4 ? precision::f32 : precision::f64;
  generator draw(type, 6);
  std::vector<horizon> items;
  for (int i = 0; i < 5; ++i) items.push_back(random_horizon(draw, n, m, knots));
  if (knots > 1) items[1].B[1](0, m - 1) = not_a_number;
  const std::vector<policy> found = swept<T>(where, sweep, items, 0.25, block);
  for (std::size_t i = 0; i < items.size(); ++i) {
    SCOPED_TRACE(testing::Message() << "item " << i << " of " << n << " x " << m << " x " << knots);
    const policy wanted = textbook_policy(items[i], 0.25);
    const bool fails = i == 1 && knots > 1;
    EXPECT_EQ(found[i].info, fails ? 2 * m : 0);
    EXPECT_LT(gain_error(found[i].K, wanted.K, fails ? 2 : 0), residual_threshold * n * unit_roundoff(type));
    EXPECT_EQ(found[i].P, transposed(found[i].P));
    if (fails) {
      EXPECT_EQ(found[i].P, items[i].final_cost);
      EXPECT_EQ(found[i].K[0], filled(m, n, 7));
      EXPECT_EQ(found[i].K[1], filled(m, n, 7));
    } else {
      EXPECT_LT(rounding_residual(found[i].P, wanted.P, n, type), residual_threshold);
    }
  }
}

SMALTI_EXECUTOR_SUITE(Horizon);

TEST_P(Horizon, ReproducesThePandasGains) {
  const double in_double = panda_error<double>(where(), from_host<double>);
  const double in_float = panda_error<float>(where(), from_host<float, 14, 7>);
  std::printf("The Panda's gains have a relative error of %.1e in double, and %.1e in float.\n", in_double, in_float);
  EXPECT_LT(in_double, 1e-8);
  EXPECT_LT(in_float, 1e-3);
}

TEST_P(Horizon, MatchesTheTextbookAndReportsAFailedKnot) {
  check_random<float>(where(), from_host<float, 14, 7>, 14, 7, 3);
  check_random<double>(where(), in_kernel<double, 3, 2, sm::lanes<2>>, 3, 2, 9);
  for (const int knots : {0, 1, 4}) check_random<double>(where(), from_host<double>, 5, 3, knots);
  check_random<double>(where(), from_host<double>, 24, 2, 3);
}

TEST_P(Horizon, InTheCallersWorkspaceInAnyBlock) {
  for (const int knots : {0, 1, 4}) check_random<float>(where(), with_workspace<float, sm::block<>>, 4, 7, knots);
  for (const sm::dims block : any_blocks()) {
    SCOPED_TRACE(testing::Message() << block.x << " x " << block.y << " x " << block.z << " threads");
    check_random<float>(where(), with_workspace<float, sm::block<>>, 5, 2, 3, block);
  }
}

// With one knot, B = Q = P = 1 and R = 3, the gain is A / 4 and P becomes 1 + 3 A^2 / 4.
TEST_P(Horizon, DoesEveryItemOfAnyCount) {
  for (const int count : batch_counts(where())) {
    std::vector<double> models(count);
    std::iota(models.begin(), models.end(), 1.0);
    const std::vector<double> ones(count, 1);
    const buffer<double> A(where(), models), B(where(), ones), R(where(), std::vector<double>(count, 3));
    const buffer<double> P(where(), ones), K(where(), count);
    const buffer<int> info(where(), count);
    ASSERT_TRUE(succeeded(from_host<double>(
        where(), {A.data(), B.data(), B.data(), R.data(), P.data(), K.data(), info.data(), 1, 1, 1, count, 0})));
    EXPECT_TRUE(info.read() == std::vector<int>(count, 0)) << count;
    const std::vector<double> gains = K.read(), costs = P.read();
    for (int item = 0; item < count; ++item) {
      const double a = models[item];
      ASSERT_NEAR(gains[item] / (a / 4), 1, 1e-14) << item << " of " << count;
      ASSERT_NEAR(costs[item] / (1 + 3 * a * a / 4), 1, 1e-14) << item << " of " << count;
    }
  }
}

TEST_P(Horizon, RefusesWhatDoesNotFit) {
  const buffer<double> data(where(), 16);
  const buffer<int> info(where(), 1);
  double* p = data.data();
  EXPECT_TRUE(refused(from_host<double>(where(), {p, p, p, p, p, p, info.data(), 2, 1, -1, 1, 0}),
                      sm::status_code::invalid_problem, "riccati_sweep: A has a depth that is negative"));
  EXPECT_TRUE(refused(from_host<double>(where(), {p, p, p, p, p, p, nullptr, 2, 1, 1, 1, 0}),
                      sm::status_code::invalid_problem, "info is a null pointer"));
  EXPECT_TRUE(refused(from_host<double>(where(), {p, p, p, p, p, p, info.data(), 200, 1, 1, 1, 0}),
                      sm::status_code::not_supported, "needs 963208 bytes"));
  EXPECT_TRUE(succeeded(from_host<double>(where(), {p, p, p, p, p, p, info.data(), 2, 1, 1, 0, 0})));
  EXPECT_TRUE(data.untouched() && info.untouched());
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Horizon, EveryScope) {
  EXPECT_LT(panda_error<double>(where(), from_host<double, 14, 7>), 1e-8);
  EXPECT_LT(panda_error<double>(where(), in_kernel<double, 14, 7, sm::block<>>), 1e-8);
  check_random<float>(where(), in_kernel<float, 4, 1, sm::thread>, 4, 1, 512);
  check_random<float>(where(), in_kernel<float, 12, 6, sm::warp>, 12, 6, 8);
  check_random<float>(where(), from_host<float, 36, 12>, 36, 12, 3);
  check_random<double>(where(), with_workspace<double, sm::thread>, 5, 3, 4);
  check_random<double>(where(), with_workspace<double, sm::warp>, 9, 4, 4);
  check_random<float>(where(), with_workspace<float, sm::lanes<2>, 14, 7>, 14, 7, 3);
}
#endif

}  // namespace
}  // namespace support
