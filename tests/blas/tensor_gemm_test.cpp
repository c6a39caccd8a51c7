// The in-kernel gemm on the tensor cores, and in mixed precision at the scopes that cannot use them.
#include <cmath>
#include <cstring>
#include <random>

#include "support/fixture.hpp"

#if __has_include(<cuda_fp16.h>)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define SMALTI_HAS_HALVES
#endif

namespace support {
namespace {

constexpr auto by_rows = sm::layout::row_major;
constexpr auto by_columns = sm::layout::column_major;
constexpr int any = sm::dynamic;

struct shape {
  int m, n, k;
  sm::dims threads = 32;
  int gap = 0;     // Between the lines of each operand
  int offset = 0;  // Of each operand in its buffer
};

template <class T, sm::layout Layout>
struct stored {
  using scalar = T;
  T* data;
  int rows, cols, leading;

  int at(int i, int j) const { return Layout == by_columns ? i + j * leading : i * leading + j; }

  template <int Rows, int Cols>
  SMALTI_HOST_DEVICE auto view() const {
    if constexpr (Rows == any) {
      return sm::matrix<Layout>(data, rows, cols, leading);
    } else {
      return sm::matrix<Rows, Cols, Layout>(data, leading);
    }
  }
};

template <class Scope, int M, int N, int K, class Left, class Right, class Result, class... Mode>
struct product {
  using left = Left;
  using right = Right;
  using result = Result;
  static shape extents() { return {M, N, K, Scope::static_size}; }

  Left A;
  Right B;
  Result C;
  int alpha, beta;

  SMALTI_HOST_DEVICE void operator()() const {
    sm::gemm(Scope{}, alpha, A.template view<M, K>(), B.template view<K, N>(), beta, C.template view<M, N>(),
             Mode{}...);
  }
};

/// An operand whose gaps hold NaN, or in an integer a large value.
template <class Stored, class T = typename Stored::scalar>
struct operand {
  Stored place;
  int offset;
  std::vector<T> values;
  buffer<T> memory;

  template <class Draw>
  operand(const executor& where, int rows, int cols, shape size, Draw draw)
      : place{nullptr, rows, cols, (Stored{nullptr, 0, 0, 0}.at(1, 0) == 1 ? rows : cols) + size.gap},
        offset(size.offset),
        values(offset + (rows + size.gap) * (cols + size.gap), poison()),
        memory(where, values.size()) {
    for (int e = 0; e < rows * cols; ++e) values[offset + place.at(e % rows, e / rows)] = static_cast<T>(draw(T{}));
    memory.write(values);
    place.data = memory.data() + offset;
  }

  double operator()(int i, int j) const { return static_cast<double>(values[offset + place.at(i, j)]); }
  static T poison() { return static_cast<T>(std::is_integral_v<T> ? 99 : NAN); }
};

/// Checks every element within `tolerance` of the sum of its terms' magnitudes, and that the gaps of C are untouched.
template <class Product, class Draw>
void expect_product(const executor& where, shape size, int alpha, int beta, double tolerance, Draw draw) {
  SCOPED_TRACE(testing::Message() << size.m << " x " << size.n << " x " << size.k << " by " << size.threads.count());
  const auto unread = [](auto x) { return operand<stored<decltype(x), by_rows>>::poison(); };
  const auto drawn_if = [&](int factor) {
    return [&, factor](auto x) { return factor != 0 ? static_cast<decltype(x)>(draw(x)) : unread(x); };
  };
  const operand<typename Product::left> A(where, size.m, size.k, size, drawn_if(alpha));
  const operand<typename Product::right> B(where, size.k, size.n, size, drawn_if(alpha));
  const operand<typename Product::result> C(where, size.m, size.n, size, drawn_if(beta));
  ASSERT_TRUE(succeeded(run(where, {1, size.threads}, Product{A.place, B.place, C.place, alpha, beta})));
  auto got = C.memory.read();
  for (int e = 0; e < size.m * size.n; ++e) {
    const int i = e % size.m;
    const int j = e / size.m;
    double sum = beta == 0 ? 0 : beta * C(i, j);
    double bound = std::abs(sum);
    for (int k = 0; k < size.k && alpha != 0; ++k) {
      sum += alpha * A(i, k) * B(k, j);
      bound += std::abs(alpha * A(i, k) * B(k, j));
    }
    const int at = C.offset + C.place.at(i, j);
    ASSERT_NEAR(static_cast<double>(got[at]), sum, tolerance * bound) << "at " << i << ", " << j;
    got[at] = C.values[at];
  }
  EXPECT_EQ(std::memcmp(got.data(), C.values.data(), got.size() * sizeof(got[0])), 0);
}

/// On integers so small that every type holds every sum.
template <class Product>
void expect_exact(const executor& where, shape size = Product::extents()) {
  std::mt19937 random(size.m + size.threads.x);  // NOLINT(cert-msc51-cpp): repeatable
  const auto draw = [&](auto x) { return static_cast<int>(random() % 3) - (std::is_unsigned_v<decltype(x)> ? 0 : 1); };
  expect_product<Product>(where, size, 2, 0, 0, draw);
  size.gap = 8;
  expect_product<Product>(where, size, 1, -1, 0, draw);
  expect_product<Product>(where, size, 0, 2, 0, draw);
  size.gap = size.offset = 1;
  expect_product<Product>(where, size, -1, 3, 0, draw);
}

template <class Product>
void expect_close(const executor& where, double tolerance, shape size = Product::extents()) {
  std::mt19937 random(size.k);  // NOLINT(cert-msc51-cpp): repeatable
  expect_product<Product>(where, size, 1, 1, tolerance,
                          [&](auto /*x*/) { return std::normal_distribution<>()(random); });
}

template <class T>
using columns = stored<T, by_columns>;
template <class T>
using rows = stored<T, by_rows>;
template <class Scope, int M, int N, int K, class T, class Output = T, class... Mode>
using plain = product<Scope, M, N, K, columns<T>, columns<T>, columns<Output>, Mode...>;

/// Ragged edges and depths, and blocks with no whole warp, a ragged one, three dimensions, and the most threads.
template <class Product>
void expect_exact_in_any_block(const executor& where) {
  for (const shape size :
       {shape{17, 33, 37, 20}, {35, 18, 70, {5, 3, 7}}, {1, 1, 1, 32}, {9, 20, 0, 64}, {16, 16, 32, 1024}}) {
    expect_exact<Product>(where, size);
  }
}

SMALTI_EXECUTOR_SUITE(TensorGemm);

TEST_P(TensorGemm, Double) {
  expect_exact<plain<sm::warp, 12, 12, 12, double>>(where());
  expect_exact<plain<sm::block<128>, 24, 40, 16, double>>(where());
  expect_exact<product<sm::block<40>, 19, 9, 7, rows<double>, rows<double>, rows<double>>>(where());
  expect_exact<plain<sm::tuned, 48, 48, 48, double>>(where(), {48, 48, 48, 1024});
  expect_exact_in_any_block<plain<sm::block<>, any, any, any, double>>(where());
  expect_close<plain<sm::block<128>, 24, 40, 16, double>>(where(), 17 * 0x1p-52);
}

// The kernels have no launch bounds, so a GPU refuses them if they take too many registers.
TEST_P(TensorGemm, StaticSizesLeaveRoomForALargeBlock) {
  expect_exact<product<sm::block<512>, 72, 72, 19, columns<double>, rows<double>, columns<double>>>(where());
  using bytes = product<sm::block<>, 18, 20, 51, columns<signed char>, rows<signed char>, columns<int>>;
  for (const int threads : {20, 1024}) expect_exact<bytes>(where(), {18, 20, 51, threads});
}

TEST_P(TensorGemm, Integers) {
  using s8 = signed char;
  using u8 = unsigned char;
  using mixed = product<sm::block<64>, 24, 20, 72, rows<u8>, columns<s8>, columns<int>>;
  expect_exact<mixed>(where());
  expect_exact<plain<sm::lanes<4>, 9, 5, 6, s8, int>>(where());
  expect_exact_in_any_block<plain<sm::block<>, any, any, any, s8, int>>(where());
  const auto extreme = [](auto x) { return std::is_unsigned_v<decltype(x)> ? 255 : -128; };
  expect_product<mixed>(where(), mixed::extents(), 1, 0, 0, extreme);
}

TEST_P(TensorGemm, Tf32) {
  using tf32 = plain<sm::warp, 20, 16, 11, float, float, sm::tf32>;
  expect_exact<tf32>(where());
  expect_close<tf32>(where(), 0x1p-10 + 0x1p-18);
  expect_close<plain<sm::warp, 20, 16, 11, float>>(where(), 12 * 0x1p-23);
  // Truncation would lose the last bit of each factor, which is 1 + 2^-10 less a little.
  expect_product<tf32>(where(), tf32::extents(), 1, 0, 0x1p-19, [](auto /*x*/) { return 1 + 0x1p-10 - 0x1p-22; });
}

TEST_P(TensorGemm, Halves) {
#ifdef SMALTI_HAS_HALVES
  using brain = __nv_bfloat16;
  using to_float = product<sm::block<128>, 32, 48, 40, rows<__half>, columns<__half>, columns<float>>;
  expect_exact<to_float>(where());
  expect_exact<product<sm::warp, 13, 17, 19, columns<brain>, rows<brain>, rows<brain>>>(where());
  expect_exact<plain<sm::thread, 3, 4, 5, __half>>(where());
  expect_exact_in_any_block<plain<sm::tuned, any, any, any, __half>>(where());
  expect_close<to_float>(where(), 41 * 0x1p-22);
#else
  GTEST_SKIP() << "The CUDA toolkit's headers are not installed.";
#endif
}

TEST_P(TensorGemm, HalvesOfOnesAtPointersMovedByOneElement) {
#ifdef SMALTI_HAS_HALVES
  const auto one = [](auto /*x*/) { return 1; };
  const auto with = [](int threads) { return shape{1, 105, 107, threads, 0, 1}; };
  expect_product<plain<sm::thread, any, any, any, __half>>(where(), with(1), 1, 0, 0, one);
  expect_product<plain<sm::lanes<8>, any, any, any, __half>>(where(), with(8), 1, 0, 0, one);
  expect_product<plain<sm::warp, any, any, any, __half>>(where(), with(32), 1, 0, 0, one);
  expect_product<plain<sm::block<128>, 1, 105, 107, __half>>(where(), with(128), 1, 0, 0, one);
  for (const int threads : {20, 96})
    expect_product<plain<sm::tuned, any, any, any, __half>>(where(), with(threads), 1, 0, 0, one);
#else
  GTEST_SKIP() << "The CUDA toolkit's headers are not installed.";
#endif
}

}  // namespace
}  // namespace support
