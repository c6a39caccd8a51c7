#include <vector>

#include <smalti/arch/predicated.hpp>
#include <smalti/smalti.hpp>

#include "support/fixture.hpp"

namespace support {
namespace {

namespace arch = sm::detail::arch;

/// Odd lanes load nothing, and have no address. Every third lane stores nothing.
template <class T>
struct copy_some {
  const T* from;
  T* to;

  SMALTI_HOST_DEVICE void operator()() const {
    const int lane = sm::warp{}.rank();
    const bool loads = lane % 2 == 0;
    const T value = lane % 4 == 0 ? arch::load_once(from + lane) : arch::load_if(loads, loads ? from + lane : nullptr);
    arch::store_if(lane % 3 != 0, to + lane, value);
  }
};

template <class T>
void check_copy(const executor& where, T unit) {
  std::vector<T> values(arch::warp_size, unit);
  for (int lane = 1; lane < arch::warp_size; ++lane) values[lane] += values[lane - 1];
  const buffer<T> from(where, values);
  const buffer<T> to(where, std::vector<T>(arch::warp_size, -unit));
  ASSERT_TRUE(succeeded(run(where, {1, arch::warp_size}, copy_some<T>{from.data(), to.data()})));
  for (int lane = 1; lane < arch::warp_size; lane += 2) values[lane] = T(0);
  for (int lane = 0; lane < arch::warp_size; lane += 3) values[lane] = -unit;
  EXPECT_TRUE(to.read() == values);
}

SMALTI_EXECUTOR_SUITE(ArchPredicated);

TEST_P(ArchPredicated, MovesEveryWordOrNone) {
  check_copy(where(), 0.1F);
  check_copy(where(), 0.1);
  check_copy(where(), sm::complex<float>(0.1F, -0.7F));
  check_copy(where(), sm::complex<double>(0.1, -0.7));
}

}  // namespace
}  // namespace support
