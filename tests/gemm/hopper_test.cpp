// What is particular to the Hopper main loop. Each product runs on every one of its tilings, and is exact.
#include <random>
#include <string>

#include "arch/hopper.hpp"

#ifndef __CUDACC__
SMALTI_HOPPER_STAND_IN(HopperGemm)
#else

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

namespace {

using bfloat16 = __nv_bfloat16;
using sm::index_t;
using sm::layout;
using sm::detail::bits_of;
using sm::detail::is_sub_byte;

SMALTI_HOPPER_SUITE(HopperGemm);
SMALTI_GPU_SUITE(HopperBuild);

/// A batch of matrices, whose lines are padded to a multiple of 16 bytes and then by 16 more.
template <class T, layout Layout = layout::column_major>
class padded_batch {
 public:
  /// Element (i, j) of an item is value(item, i, j), and the padding holds ones.
  template <class Value>
  padded_batch(const support::executor& where, int rows, int cols, int items, Value value)
      : rows_(rows), cols_(cols), items_(items), memory_(where, image(value)) {}

  auto batch(int count) const { return parts(rows_, cols_, count, items_ == 1 ? 0 : stride()); }

  /// Matrices that start so many elements apart.
  auto parts(int rows, int cols, int count, index_t apart) const {
    return sm::batch(sm::matrix<Layout>(reinterpret_cast<T*>(memory_.data()), rows, cols, leading()), count, apart);
  }

  template <class Value>
  bool holds(Value value) const {
    return numbers_in(memory_.read()) == numbers_in(image(value));
  }

 private:
  static constexpr bool by_columns = Layout == layout::column_major;
  static constexpr int per_packet = 128 / bits_of<T>;

  int leading() const { return sm::detail::round_up(by_columns ? rows_ : cols_, per_packet) + per_packet; }
  index_t stride() const { return index_t{leading()} * (by_columns ? cols_ : rows_); }

  /// Unlike their bytes, 0 and -0 are equal.
  static std::vector<float> numbers_in(const std::vector<unsigned char>& bytes) {
    const auto* const first = reinterpret_cast<const T*>(bytes.data());
    return {first, first + bytes.size() / sizeof(T)};
  }

  template <class Value>
  std::vector<unsigned char> image(Value value) const {
    std::vector<unsigned char> bytes(items_ * stride() * bits_of<T> / 8);
    for (index_t at = 0; at < items_ * stride(); ++at) {
      const int line = at % stride() / leading(), along = at % leading();
      const int i = by_columns ? along : line, j = by_columns ? line : along;
      const int x = i < rows_ && j < cols_ ? value(static_cast<int>(at / stride()), i, j) : 1;
      if constexpr (is_sub_byte<T>) {
        bytes[at * bits_of<T> / 8] |= (x & ((1 << bits_of<T>)-1)) << at * bits_of<T> % 8;
      } else {
        const auto element = static_cast<T>(static_cast<float>(x));
        memcpy(&bytes[at * sizeof(T)], &element, sizeof(T));
      }
    }
    return bytes;
  }

  int rows_, cols_, items_;
  support::buffer<unsigned char> memory_;
};

/// Calls f(pin) for each Hopper tiling of a plan.
template <class Function>
void for_each_tiling(const sm::gemm_plan& plan, Function f) {
  int count = 0;
  for (const sm::gemm_tiling& tiling : plan.tilings) {
    if (std::string(tiling.name).rfind("hopper_", 0) != 0) continue;
    SCOPED_TRACE(tiling.name);
    f(sm::tiling{tiling.name, true});
    ++count;
  }
  EXPECT_GT(count, 0);
}

struct product {
  int m, n, k;
  int items = 1;
  int beta = 0;
  sm::split_k split{1};
  bool shares_a = false;
};

const product products[] = {
    {16, 1, 1},
    {16, 40, 900},                    // Boxes shorter than a tile, and laps of the ring
    {304, 5, 131},                    // Half of a pair lies outside C
    {272, 137, 70, 36},               // More pieces than blocks
    {272, 137, 70, 3, 0, {1}, true},  //
    {263, 150, 133},                  // The TMA cannot write C
    {272, 150, 133, 2, 1},            // Nor may it
    {272, 140, 2100, 2, 1, {3, sm::reduction::serial}},
    {75, 140, 2100, 1, 0, {2, sm::reduction::parallel}},
};

/// Rows of A and columns of B repeat with prime periods, so that the oracle is short, but a misplaced tile shows.
template <class T, class Output, layout LayoutA = layout::row_major, layout LayoutB = layout::column_major,
          class... Mode>
void check(const support::executor& where, Mode... mode) {
  constexpr int a_period = 37, b_period = 41;
  for (const product& it : products) {
    SCOPED_TRACE(testing::Message() << "product " << &it - products);
    std::mt19937 random(it.k);
    const auto draw = [&](int) { return bits_of<T> == 1 ? random() % 2 : random() % 3 - 1; };
    const auto a = per_thread::expected<int>(a_period * it.k, draw),
               b = per_thread::expected<int>(b_period * it.k, draw);
    const auto sums = per_thread::expected<int>(a_period * b_period, [&](int at) {
      int sum = 0;
      for (int k = 0; k < it.k; ++k) {
        const int x = a[at % a_period * it.k + k], y = b[at / a_period * it.k + k];
        sum += (std::is_same_v<Mode, sm::xor_popcount> || ...) ? x ^ y : x * y;
      }
      return sum;
    });
    const auto row = [&](int item, int i) { return (i + (it.shares_a ? 0 : item)) % a_period; };
    const auto col = [&](int item, int j) { return (j + item) % b_period; };
    const auto old = [](int item, int i, int j) { return (item + i + 2 * j) % 5; };
    const padded_batch<T, LayoutA> A(where, it.m, it.k, it.shares_a ? 1 : it.items,
                                     [&](int item, int i, int k) { return a[row(item, i) * it.k + k]; });
    const padded_batch<T, LayoutB> B(where, it.k, it.n, it.items,
                                     [&](int item, int k, int j) { return b[col(item, j) * it.k + k]; });
    const auto nowhere = sm::batch(sm::matrix(static_cast<Output*>(nullptr), it.m, it.n, it.m), it.items, 0);
    for_each_tiling(sm::plan_gemm(sm::device{}, 1, A.batch(it.items), B.batch(it.items), 0, nowhere, mode...),
                    [&](sm::tiling pin) {
                      const padded_batch<Output> C(where, it.m, it.n, it.items, old);
                      ASSERT_TRUE(support::succeeded(sm::gemm(sm::device{}, -1, A.batch(it.items), B.batch(it.items),
                                                              it.beta, C.batch(it.items), pin, it.split, mode...)));
                      EXPECT_TRUE(C.holds([&](int item, int i, int j) {
                        const int x = it.beta * old(item, i, j) - sums[row(item, i) + a_period * col(item, j)];
                        return sizeof(Output) == 1 ? std::clamp(x, -128, 127) : x;
                      }));
                    });
  }
}

TEST_P(HopperGemm, ReadsEitherLayoutOfEachFactor) {
  check<bfloat16, bfloat16>(where());
  check<bfloat16, bfloat16, layout::column_major, layout::row_major>(where());
}

// A box holds 128 rows of bytes, which do not divide a tile of 192.
TEST_P(HopperGemm, WritesBytesOnlyInItsOwnTile) { check<bfloat16, signed char>(where()); }
TEST_P(HopperGemm, AddsUpEightBitFloats) { check<__nv_fp8_e4m3, float>(where()); }
TEST_P(HopperGemm, TurnsXorIntoAnd) { check<sm::bit, int>(where(), sm::xor_popcount{}); }

#ifdef SMALTI_WIDE_TESTS
TEST_P(HopperGemm, TakesTheOtherTypesAndLayouts) {
  check<bfloat16, bfloat16, layout::column_major, layout::column_major>(where());
  check<bfloat16, bfloat16, layout::row_major, layout::row_major>(where());
  check<__half, __half, layout::column_major>(where(), sm::half_sums{});
  check<float, float, layout::column_major>(where(), sm::tf32{});
  check<signed char, signed char>(where());
  check<sm::int4, int>(where());
  check<sm::bit, int>(where(), sm::and_popcount{});
}
#endif

// Added to 2^16 in the tensor cores' own sums, the ones would be lost.
TEST_P(HopperGemm, KeepsSmallTermsOfEightBitFloats) {
  constexpr int n = 16, k = 4096;
  const auto term = [](int at) { return at == 0 ? 256 : at < 128 ? 0 : 1; };
  const padded_batch<__nv_fp8_e4m3, layout::row_major> A(where(), n, k, 1, [&](int, int, int at) { return term(at); });
  const padded_batch<__nv_fp8_e4m3> B(where(), k, n, 1, [&](int, int at, int) { return term(at); });
  const padded_batch<float> C(where(), n, n, 1, [](int, int, int) { return 0; });
  for_each_tiling(sm::plan_gemm(sm::device{}, 1, A.batch(1), B.batch(1), 0, C.batch(1)), [&](sm::tiling pin) {
    ASSERT_TRUE(
        support::succeeded(sm::gemm(sm::device{}, 1, A.batch(1), B.batch(1), 0, C.batch(1), pin, sm::split_k{1})));
    EXPECT_TRUE(C.holds([](int, int, int) { return 65536 + k - 128; }));
  });
}

// As the heads of an attention layer do, the items lie closer together than their own lines.
TEST_P(HopperGemm, TakesItemsThatShareLines) {
  constexpr int heads = 3, m = 72, n = 40, k = 24;
  const padded_batch<bfloat16, layout::row_major> A(where(), m, heads * k, 1,
                                                    [](int, int i, int at) { return at % k == i % k ? 1 : 0; });
  const padded_batch<bfloat16> B(where(), heads * k, n, 1, [](int, int at, int j) { return at + 2 * j; });
  const auto left = A.parts(m, k, heads, k);
  const auto right = B.parts(k, n, heads, k);
  for_each_tiling(sm::plan_gemm(sm::device{}, 1, left, right, 0, B.parts(m, n, heads, m)), [&](sm::tiling pin) {
    const padded_batch<bfloat16> C(where(), heads * m, n, 1, [](int, int, int) { return -1; });
    ASSERT_TRUE(support::succeeded(
        sm::gemm(sm::device{}, 1, left, right, 0, C.parts(m, n, heads, m), sm::tiling{pin.name}, sm::split_k{1})));
    EXPECT_TRUE(C.holds([&](int, int i, int j) { return i / m * k + i % k + 2 * j; }));
  });
}

/// Notes any sum but the expected one.
struct watcher {
  float expected;
  int* saw_another;

  SMALTI_HOST_DEVICE float operator()(float x, int /*item*/, int /*i*/, int /*j*/) const {
    if (x != expected) *saw_another = 1;
    return x + 1;
  }
};

TEST_P(HopperGemm, ShowsAFunctorOnlyTheSumsOfC) {
  constexpr int k = 16;
  const auto one = [](int, int, int) { return 1; };
  const support::buffer<int> saw_another(where(), std::vector<int>{0});
  const auto watched = sm::then(watcher{k, saw_another.data()});
  for (const product& it : {product{96, 48, k}, product{100, 48, k}, product{96, 50, k}}) {
    const padded_batch<signed char, layout::row_major> A(where(), it.m, k, 1, one);
    const padded_batch<signed char> B(where(), k, it.n, 1, one);
    const padded_batch<float> unused(where(), it.m, it.n, 1, one);
    const sm::gemm_plan plan = sm::plan_gemm(sm::device{}, 1, A.batch(1), B.batch(1), 0, unused.batch(1), watched);
    for_each_tiling(plan, [&](sm::tiling pin) {
      const padded_batch<float> C(where(), it.m, it.n, 1, one);
      ASSERT_TRUE(support::succeeded(sm::gemm(sm::device{}, 1, A.batch(1), B.batch(1), 0, C.batch(1), watched, pin)));
      EXPECT_TRUE(C.holds([&](int, int, int) { return k + 1; }));
      EXPECT_EQ(saw_another.read()[0], 0);
    });
  }
}

/// Each step rotates the rows of a matrix by one, from one buffer into the other.
struct rotations {
  static constexpr int n = 256;
  static int element(int i, int j) { return (i % n + 3 * j) % 251; }

  padded_batch<bfloat16, layout::row_major> rotation;
  padded_batch<bfloat16> even, odd;

  explicit rotations(const support::executor& where)
      : rotation(where, n, n, 1, [](int, int i, int k) { return k == (i + 1) % n ? 1 : 0; }),
        even(where, n, n, 1, [](int, int i, int j) { return element(i, j); }),
        odd(where, n, n, 1, [](int, int, int) { return 0; }) {}

  sm::status step(sm::device gpu, int number, sm::tiling pin, sm::split_k split = {1},
                  sm::workspace memory = {}) const {
    return sm::gemm(gpu, 1, rotation.batch(1), (number % 2 == 0 ? even : odd).batch(1), 0,
                    (number % 2 == 0 ? odd : even).batch(1), pin, split, memory);
  }

  bool has_turned(int steps) const {
    return (steps % 2 == 0 ? even : odd).holds([&](int, int i, int j) { return element(i + steps, j); });
  }
};

// A graph starts each kernel as early as it may, which is before the last one has ended. Each kind of split follows
// each other kind, and reuses its workspace.
TEST_P(HopperGemm, WaitsForTheKernelBeforeIt) {
  constexpr int steps = 20;
  const sm::split_k whole{1}, serial{2, sm::reduction::serial}, parallel{4, sm::reduction::parallel};
  const sm::split_k splits[] = {whole, whole, serial, serial, parallel, parallel, whole, parallel, serial, whole};
  const support::buffer<unsigned char> memory(where(), 2 << 20);
  const rotations chain(where());
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  support::require(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  for (int number = 0; number < steps; ++number) {
    const sm::tiling pin{number % 3 == 0 ? "hopper_256x128_pair" : "hopper_64x64"};
    EXPECT_TRUE(support::succeeded(chain.step({cudaStreamPerThread}, number, pin, splits[number % 10],
                                              sm::workspace{memory.data(), memory.size()})));
  }
  support::require(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  support::require(cudaGraphInstantiate(&ready, graph));
  support::require(cudaGraphLaunch(ready, nullptr));
  EXPECT_TRUE(chain.has_turned(steps));
  cudaGraphExecDestroy(ready);
  cudaGraphDestroy(graph);
}

TEST_P(HopperBuild, RunsOnlyWhereItWasBuilt) {
  const bool is_built = per_thread::results<int>(where(), {1, 1}, support::on_hopper::probe{})[0] != 0;
  const rotations chain(where());
  const sm::status pinned = chain.step({}, 0, {"hopper_64x64"});
  EXPECT_TRUE(is_built ? support::succeeded(pinned)
                       : support::refused(pinned, sm::status_code::not_supported, "sm_90"));
  EXPECT_EQ(chain.has_turned(1), is_built);
}

}  // namespace

#endif
