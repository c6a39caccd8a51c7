#include <vector>

#include "nvidia/at_vendor.hpp"
#include "support/routines.hpp"

namespace support {
namespace {

using routine::gemm;
using routine::gemv;

SMALTI_EXECUTOR_SUITE(NvidiaProducts);

TEST_P(NvidiaProducts, Gemm) {
  check(where(),
        {at_vendor<gemm, op::gemm, float, forced<64>, size<7, 5, 3>, as::row_major, as::padded, as::transposed>(),
#ifdef SMALTI_WIDE_TESTS
         at_vendor<gemm, op::gemm, double, unsynced<forced<128>>, size<16, 16, 8>>(),
         at_vendor<gemm, op::gemm, double, forced<96>, size<19, 9, 13>, as::padded, as::row_major>(),
         at_vendor<gemm, op::gemm, float, sm::nvidia::block<128>, size<33, 35, 34>>(),
         at_vendor<gemm, op::gemm, float, sm::nvidia::block<33>, size<5, 4, 3>>(),
         at_vendor<gemm, op::gemm, complex_float, forced<32>, size<3, 4, 5>, as::conjugated | as::transposed>()
#endif
        });
}

#ifdef SMALTI_WIDE_TESTS

TEST_P(NvidiaProducts, Gemv) {
  check(where(), {at_vendor<gemv, op::gemv, double, forced<32>, size<9, 1, 6>, as::row_major, as::padded, as::padded>(),
                  at_vendor<gemv, op::gemv, float, forced<64>, size<21, 1, 10>>()});
}

/// Five products with one B: in shared memory by gemm_batch, and then their first columns in place by gemv_batch.
struct five_products {
  static constexpr int count = 5;
  static constexpr int max_threads = 64;
  static constexpr int scratch_bytes =
      sm::nvidia::requirements_of<float>(op::gemv_batch, forced<64>{}, 3, 2).scratch_bytes;
  const float *A, *B;
  float *C, *y;
  int* info;

  SMALTI_HOST_DEVICE void operator()() const {
    const forced<64> s{sm::shared_memory<float>()};
    float* a = sm::shared_memory<float>() + scratch_bytes / 4;
    float* b = a + 30;
    float* c = b + 4;
    sm::copy(s, sm::vector<30>(A), sm::vector<30>(a));
    sm::copy(s, sm::vector<4>(B), sm::vector<4>(b));
    const auto left = sm::batch(sm::matrix<3, 2>(a), count);
    sm::gemm_batch(s, 2, left, sm::matrix<2, 2>(b), 0, sm::batch(sm::matrix<3, 2>(c), count));
    sm::copy(s, sm::vector<30>(c), sm::vector<30>(C));
    sm::gemv_batch(s, 1, sm::batch(sm::matrix<3, 2>(A), count), sm::vector<2>(B), 1,
                   sm::batch(sm::vector<3>(y), count));
    const int refusal = sm::gemv_batch(s, 1, left, sm::vector<2>(B), 1, sm::batch(sm::vector<3>(y), count - 1));
    if (s.rank() == 0) *info = refusal;
  }
};

TEST_P(NvidiaProducts, SeveralInOneBlock) {
  std::vector<float> A(30);
  std::vector<float> products(30);
  std::vector<float> sums(15);
  const std::vector<float> B{1, -2, 3, 5};
  for (int e = 0; e < 30; ++e) A[e] = static_cast<float>(e * e % 11);
  for (int e = 0; e < 30; ++e) {
    const int item = e / 6;
    const int i = e % 3;
    const int j = e % 6 / 3;
    const float sum = A[6 * item + i] * B[2 * j] + A[6 * item + 3 + i] * B[2 * j + 1];
    products[e] = 2 * sum;
    if (j == 0) sums[3 * item + i] = sum + 7;
  }
  const buffer<float> a(where(), A);
  const buffer<float> b(where(), B);
  const buffer<float> c(where(), 30);
  const buffer<float> y(where(), std::vector<float>(15, 7));
  const buffer<int> info(where(), 1);
  ASSERT_TRUE(succeeded(run(where(), {1, 64, five_products::scratch_bytes + 64 * sizeof(float)},
                            five_products{a.data(), b.data(), c.data(), y.data(), info.data()})));
  EXPECT_EQ(c.read(), products);
  EXPECT_EQ(y.read(), sums);
  EXPECT_EQ(info.read()[0], -5);
}

#endif

}  // namespace
}  // namespace support
