#include <thread>
#include <vector>

#include <smalti/arch/atomic.hpp>
#include <smalti/smalti.hpp>

#include "support/fixture.hpp"

namespace support {
namespace {

namespace arch = sm::detail::arch;

/// Each block sums its ranks in shared memory, and then adds that to the total.
template <class T>
struct add_ranks {
  T* total;
  T unit;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::block<> block;
    const auto subtotal = sm::vector<1>(sm::shared_memory<T>());
    if (block.rank() == 0) subtotal[0] = T(0);
    block.sync();
    arch::atomic_add(subtotal.data(), unit * T(block.rank()));
    block.sync();
    if (block.rank() == 0) arch::atomic_add(total, subtotal.load(0));
  }
};

template <class T>
T total_of(const executor& where, T unit) {
  const buffer<T> total(where, std::vector<T>{T(1)});
  EXPECT_TRUE(succeeded(run(where, {7, 100, sizeof(T)}, add_ranks<T>{total.data(), unit})));
  return total.read()[0];
}

SMALTI_EXECUTOR_SUITE(AtomicAdd);

TEST_P(AtomicAdd, LosesNoTerm) {
  constexpr int ranks = 7 * 4950;
  EXPECT_EQ(total_of(where(), 1.0F), 1 + ranks);
  EXPECT_EQ(total_of(where(), 0.5), 1 + ranks / 2);
  EXPECT_TRUE(total_of(where(), sm::complex<float>(1, -2)) == sm::complex<float>(1 + ranks, -2 * ranks));
}

TEST(AtomicAddOnTheHost, LosesNoTermAmongThreads) {
  double total = 0;
  const auto add = [&] {
    for (int i = 0; i < 200000; ++i) arch::atomic_add(&total, 1.0);
  };
  std::thread other(add);
  add();
  other.join();
  EXPECT_EQ(total, 400000);
}

}  // namespace
}  // namespace support
