// Many products in one scope. The operands hold small integers, so every order of summing gives the same answer.
#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include <smalti/blas/gemm_batch.hpp>

#include "support/blocks.hpp"
#include "support/fixture.hpp"
#include "support/narrowed.hpp"

namespace support {
namespace {

using exact = std::complex<double>;

/// How the kernel reaches its operands.
enum class route { strided, pointers, indexed, atomic, gemv, gemv_pointers, atomic_gemv };

struct sizes {
  int m, n, k;
};

/// Product b is C[c[b]] = alpha A[a[b]] B[b[b]] + beta C[c[b]], over pools of `pool` items each.
struct job {
  sizes size;
  int pool;
  std::vector<int> a, b, c;
  double alpha = 2, beta = -3;
};

template <class T, class Scope, route Route, int M, int N, int K>
struct products {
  sizes size;
  int pool, count;
  T alpha, beta;
  T *A, *B, *C;
  const int *a, *b, *c;
  T** pointers;  // To the items of A, then of B, then of C
  int* infos;

  template <int Rows, int Cols, class Element>
  SMALTI_HOST_DEVICE static auto view(Element* data, [[maybe_unused]] int rows, [[maybe_unused]] int cols) {
    if constexpr (Rows == sm::dynamic) {
      return sm::matrix(data, rows, cols);
    } else {
      return sm::matrix<Rows, Cols>(data);
    }
  }

  SMALTI_HOST_DEVICE int call(Scope scope) const {
    const auto [m, n, k] = size;
    const auto lefts = sm::batch(view<M, K>(A, m, k), pool);
    const auto rights = sm::batch(view<K, N>(B, k, n), pool);
    const auto results = sm::batch(view<M, N>(C, m, n), pool);
    if constexpr (Route == route::strided) {
      return sm::gemm_batch(scope, alpha, lefts, rights.first, beta, results);
    } else if constexpr (Route == route::pointers) {
      return sm::gemm_batch(scope, alpha, sm::batch(view<M, K>(pointers, m, k), count),
                            sm::batch(view<K, N>(pointers + count, k, n), count), beta,
                            sm::batch(view<M, N>(pointers + count + count, m, n), count));
    } else if constexpr (Route == route::indexed) {
      return sm::gemm_batch(scope, alpha, sm::indexed(lefts, a, count), sm::indexed(rights, b, count), beta,
                            sm::indexed(results, c, count));
    } else if constexpr (Route == route::atomic) {
      return sm::gemm_batch(scope, alpha, sm::indexed(lefts, a, count), sm::indexed(rights, b, count),
                            sm::add_atomically{}, sm::indexed(results, c, count));
    } else if constexpr (Route == route::gemv) {
      return sm::gemv_batch(scope, alpha, lefts, sm::vector(B, k), beta, sm::batch(sm::vector(C, m), pool));
    } else if constexpr (Route == route::gemv_pointers) {
      return sm::gemv_batch(scope, alpha, sm::batch(view<M, K>(pointers, m, k), count),
                            sm::batch(sm::vector(pointers + count, k), count), beta,
                            sm::batch(sm::vector(pointers + count + count, m), count));
    } else {
      return sm::gemv_batch(scope, alpha, sm::indexed(lefts, a, count),
                            sm::indexed(sm::batch(sm::vector(B, k), pool), b, count), sm::add_atomically{},
                            sm::indexed(sm::batch(sm::vector(C, m), pool), c, count));
    }
  }

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope scope;
    infos[sm::problem_index(scope) * scope.size() + scope.rank()] = call(scope);
  }
};

template <class T>
std::vector<T> rounded_to(const std::vector<exact>& values) {
  std::vector<T> result(values.size());
  std::transform(values.begin(), values.end(), result.begin(), [](exact z) { return narrowed<T>(z); });
  return result;
}

std::vector<exact> small_integers(int count, bool is_complex, unsigned seed) {
  std::mt19937 engine(seed);
  const auto next = [&] { return static_cast<double>(engine() % 9) - 4; };
  std::vector<exact> values(count);
  for (exact& z : values) z = {next(), is_complex ? next() : 0};
  return values;
}

void apply(const job& work, double beta, const std::vector<exact>& A, const std::vector<exact>& B,
           std::vector<exact>& C) {
  const auto [m, n, k] = work.size;
  for (std::size_t p = 0; p < work.c.size(); ++p) {
    for (int e = 0; e < m * n; ++e) {
      exact sum = 0;
      for (int l = 0; l < k && work.alpha != 0; ++l)
        sum += A[(work.a[p] * k + l) * m + e % m] * B[(work.b[p] * n + e / m) * k + l];
      exact& c = C[work.c[p] * m * n + e];
      c = work.alpha * sum + (beta == 0 ? 0 : beta * c);
    }
  }
}

/// Runs the job in each of the launch's scopes, and expects that info from every member. What must not be read is NaN.
template <class T, class Scope, route Route, int M = sm::dynamic, int N = M, int K = M>
void check_job(const executor& where, const job& work, sm::dims grid, sm::dims block, int info = 0) {
  const int threads = static_cast<int>(block.count());
  constexpr bool is_atomic = Route == route::atomic || Route == route::atomic_gemv;
  constexpr bool is_complex = sm::detail::is_complex<T>;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto [m, n, k] = work.size;
  std::vector<exact> A = small_integers(work.pool * m * k, is_complex, 1);
  const std::vector<exact> B = small_integers(work.pool * k * n, is_complex, 2);
  std::vector<exact> C = small_integers(work.pool * m * n, is_complex, 3);
  if (work.alpha == 0) A.assign(A.size(), nan);
  if (work.beta == 0) C.assign(C.size(), nan);

  const buffer<T> lefts(where, rounded_to<T>(A));
  const buffer<T> rights(where, rounded_to<T>(B));
  const buffer<T> results(where, rounded_to<T>(C));
  std::vector<T*> items;
  if (Route == route::pointers || Route == route::gemv_pointers) {
    for (const int a : work.a) items.push_back(lefts.data() + a * m * k);
    for (const int b : work.b) items.push_back(rights.data() + b * k * n);
    for (const int c : work.c) items.push_back(results.data() + c * m * n);
  }
  const buffer<T*> pointers(where, items);
  const buffer<int> a(where, work.a);
  const buffer<int> b(where, work.b);
  const buffer<int> c(where, work.c);
  const buffer<int> infos(where, grid.count() * threads);
  const products<T, Scope, Route, M, N, K> kernel{work.size,
                                                  work.pool,
                                                  static_cast<int>(c.size()),
                                                  narrowed<T>(work.alpha),
                                                  narrowed<T>(work.beta),
                                                  lefts.data(),
                                                  rights.data(),
                                                  results.data(),
                                                  a.data(),
                                                  b.data(),
                                                  c.data(),
                                                  pointers.data(),
                                                  infos.data()};
  ASSERT_TRUE(succeeded(run(where, {grid, block}, kernel)));

  const auto scopes = grid.count() * (Scope::is_block ? 1 : threads / Scope::static_size);
  for (int s = 0; s < scopes && info == 0; ++s) apply(work, is_atomic ? 1 : work.beta, A, B, C);
  EXPECT_EQ(infos.read(), std::vector<int>(infos.size(), info));
  EXPECT_TRUE(results.read() == rounded_to<T>(C)) << m << " x " << n << " x " << k << ", " << threads << " threads";
}

/// Item b of A and of C, and the first B.
job in_order(sizes size, int count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return {size, count, all, std::vector<int>(count), all};
}

/// Any items of A and B, and of C too if it `repeats`.
job shuffled(sizes size, int pool, int count, bool repeats) {
  std::mt19937 engine(count);
  job work = in_order(size, pool);
  std::shuffle(work.c.begin(), work.c.end(), engine);
  for (std::vector<int>* indices : {&work.a, &work.b, &work.c}) {
    indices->resize(count);
    if (indices != &work.c || repeats)
      std::generate(indices->begin(), indices->end(), [&] { return static_cast<int>(engine() % pool); });
  }
  return work;
}

using cfloat = sm::complex<float>;
using cdouble = sm::complex<double>;
using any_block = sm::block<>;

SMALTI_EXECUTOR_SUITE(ManyProducts);

TEST_P(ManyProducts, StaticSizesAtEveryScope) {
  check_job<float, sm::thread, route::strided, 3>(where(), in_order({3, 3, 3}, 5), 1, 1);
  check_job<double, sm::lanes<4>, route::pointers, 7, 2, 5>(where(), shuffled({7, 2, 5}, 9, 7, false), 1, 4);
  check_job<cfloat, sm::warp, route::indexed, 6>(where(), shuffled({6, 6, 6}, 40, 33, false), 1, 32);
  check_job<cdouble, sm::block<96>, route::strided, 9, 14, 4>(where(), in_order({9, 14, 4}, 11), 1, 96);
}

TEST_P(ManyProducts, RunTimeSizesInAnyBlock) {
  for (const sm::dims block : any_blocks()) {
    for (const sizes size : {sizes{1, 1, 1}, {0, 3, 2}, {3, 0, 2}, {3, 3, 0}, {5, 8, 3}, {37, 18, 7}}) {
      check_job<double, any_block, route::indexed>(where(), shuffled(size, 6, 5, false), 1, block);
    }
  }
  check_job<float, any_block, route::pointers>(where(), shuffled({128, 65, 3}, 2, 2, false), 1, 96);
  for (const sizes empty : {sizes{0, 3, 2}, {3, 0, 2}, {0, 0, 0}})
    check_job<float, any_block, route::strided>(where(), in_order(empty, 3), 1, 33);
  for (const int count : {0, 1, 1000})
    check_job<float, any_block, route::strided>(where(), in_order({2, 3, 2}, count), 1, 50);
}

TEST_P(ManyProducts, MatricesTimesVectors) {
  for (const double beta : {-3, 0}) {
    for (const sizes size : {sizes{1, 1, 1}, {3, 1, 0}, {7, 1, 5}, {37, 1, 18}}) {
      job strided = in_order(size, 6);
      job scattered = shuffled(size, 7, 7, false);
      strided.beta = scattered.beta = beta;
      check_job<cfloat, sm::warp, route::gemv>(where(), strided, 1, 32);
      check_job<double, any_block, route::gemv_pointers>(where(), scattered, 1, {5, 7});
    }
  }
}

TEST_P(ManyProducts, Tuned) {
  for (const sm::dims block : {sm::dims{1}, {33}, {8, 4, 3}}) {
    check_job<float, sm::tuned, route::indexed, 6>(where(), shuffled({6, 6, 6}, 9, 7, false), 1, block);
    check_job<float, sm::tuned, route::gemv>(where(), in_order({7, 1, 5}, 11), 1, block);
  }
}

TEST_P(ManyProducts, ZeroFactorsLeaveTheirOperandsUnread) {
  job work = in_order({5, 3, 2}, 4);
  work.beta = 0;
  check_job<float, any_block, route::strided>(where(), work, 1, 33);
  work.alpha = 0;
  work.beta = 2;
  check_job<float, any_block, route::strided>(where(), work, 1, 33);
  check_job<cdouble, any_block, route::atomic>(where(), work, 1, 33);
}

TEST_P(ManyProducts, AtomicProductsShareAResultWithinAndAmongScopes) {
  check_job<float, sm::warp, route::atomic, 6>(where(), shuffled({6, 6, 6}, 3, 25, true), 2, 64);
  check_job<cdouble, any_block, route::atomic>(where(), shuffled({5, 3, 4}, 4, 30, true), 3, 45);
  check_job<double, sm::lanes<8>, route::atomic_gemv>(where(), shuffled({7, 1, 5}, 5, 21, true), 2, 32);
}

TEST_P(ManyProducts, AnIndexOutsideItsPoolWritesNothing) {
  for (const int wrong : {-1, 6}) {
    const auto with = [&](std::vector<int> job::*indices, int info) {
      job work = shuffled({3, 2, 2}, 6, 5, false);
      (work.*indices)[4] = wrong;
      check_job<double, any_block, route::indexed>(where(), work, 1, 33, info);
    };
    with(&job::a, -2);
    with(&job::b, -3);
    with(&job::c, -5);
  }
}

TEST(ManyProductsOnTheHost, MisfitsNameTheirArgument) {
  std::vector<float> in(64, 1);
  std::vector<float> out(64, 7);
  const auto A = sm::matrix(in.data(), 2, 2);
  const auto C = sm::matrix(out.data(), 2, 2);
  const auto info = [](auto a, auto b, auto c) { return sm::gemm_batch(sm::thread{}, 1, a, b, 0, c); };
  EXPECT_EQ(info(sm::batch(A, -1), A, sm::batch(C, -1)), -2);
  EXPECT_EQ(info(A, sm::batch(A, -1), sm::batch(C, 3)), -3);
  EXPECT_EQ(info(sm::batch(A, 3), sm::batch(A, 2), sm::batch(C, 3)), -3);
  EXPECT_EQ(info(sm::batch(A, 3), sm::matrix(in.data(), 3, 2), sm::batch(C, 3)), -3);
  EXPECT_EQ(info(sm::batch(A, 3), A, sm::batch(C, 4)), -5);
  EXPECT_EQ(info(sm::batch(A, 3), A, sm::batch(C, 3, 0)), -5);
  EXPECT_EQ(info(sm::batch(A, 3), A, C), -5);
  const int indices[] = {0, 1};
  EXPECT_EQ(info(A, A, sm::indexed(sm::batch(C, 2, 0), indices, 2)), -5);
  EXPECT_EQ(out, std::vector<float>(64, 7));
}

TEST(ManyProductsOnTheHost, OneViewGathersAllAtomicProducts) {
  std::vector<cfloat> in{{1, 2}, {3, 4}};
  cfloat sum(1, 1);
  const auto x = sm::batch(sm::vector<1>(in.data()), 2);
  EXPECT_EQ(sm::gemv_batch(sm::thread{}, 1, x, x, sm::add_atomically{}, sm::conjugated(sm::vector<1>(&sum))), 0);
  EXPECT_TRUE(sum == cfloat(1 - 3 - 7, 1 - 4 - 24));
}

}  // namespace
}  // namespace support
