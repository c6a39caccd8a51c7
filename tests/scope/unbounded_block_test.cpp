// sm::block{} and sm::tuned{} in a kernel with no launch bounds must leave room for 1024 threads, which have 64
// registers each.
#include "support/fixture.hpp"

namespace support {
namespace {

template <class Scope, class T, int N, bool Pivoted>
struct solve {
  T* A;
  T* b;
  int* pivots;

  SMALTI_HOST_DEVICE void operator()() const {
    if constexpr (Pivoted) {
      sm::gesv(Scope{}, sm::matrix<N, N>(A), pivots, sm::vector<N>(b));
    } else {
      sm::posv(Scope{}, sm::matrix<N, N>(A), sm::vector<N>(b));
    }
  }
};

/// A = I + ones, whose rows sum to N + 1.
template <class Scope, class T, int N, bool Pivoted>
void expect_ones(const executor& where) {
  std::vector<T> elements(std::size_t{N} * N, 1);
  for (int e = 0; e < N * N; e += N + 1) elements[e] = 2;
  const buffer<T> A(where, elements);
  const buffer<T> b(where, std::vector<T>(N, N + 1));
  const buffer<int> pivots(where, N);
  ASSERT_TRUE(succeeded(run(where, {1, 1024}, solve<Scope, T, N, Pivoted>{A.data(), b.data(), pivots.data()}))) << N;
  for (const T x : b.read()) EXPECT_NEAR(x, 1, 1e-4) << N;
}

SMALTI_EXECUTOR_SUITE(UnboundedBlock);

TEST_P(UnboundedBlock, TakesAThousandThreads) {
  expect_ones<sm::block<>, float, 24, false>(where());
  expect_ones<sm::block<>, float, 32, false>(where());
  expect_ones<sm::block<>, double, 16, false>(where());
  expect_ones<sm::block<>, float, 16, true>(where());
  expect_ones<sm::block<>, double, 16, true>(where());
}

TEST_P(UnboundedBlock, AndSoDoesTuned) {
  expect_ones<sm::tuned, float, 32, false>(where());
  expect_ones<sm::tuned, double, 18, false>(where());
  expect_ones<sm::tuned, float, 24, true>(where());
}

}  // namespace
}  // namespace support
