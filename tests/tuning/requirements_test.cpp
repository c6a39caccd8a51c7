#include "support/covers.hpp"
#include "support/matrix_products.hpp"

namespace support {
namespace {

using sm::operation;

std::vector<operation> operations() {
  std::vector<operation> all;
  for (int op = 0; op <= static_cast<int>(operation::polar); ++op) all.push_back(static_cast<operation>(op));
  return all;
}

constexpr std::array sizes{sm::dynamic, 0, 1, 7, 32, 64, 129, 1000, 50000};

static_assert(sm::requirements_of<float>(operation::posv, sm::warp{}, 16).in_registers);
static_assert(sm::requirements_of<double>(operation::gesv, sm::block<256>{}, 64, 64, 2).in_registers);

template <class Scope>
void check_fixed_scope() {
  for (const operation op : operations()) {
    for (const int n : sizes) {
      SCOPED_TRACE(testing::Message() << "operation " << static_cast<int>(op) << ", n " << n);
      const sm::requirements needs = sm::requirements_of<float>(op, Scope{}, n);
      ASSERT_EQ(needs.least_threads, Scope::static_size);
      ASSERT_EQ(needs.preferred_threads, Scope::static_size);
      ASSERT_LE(needs.scratch_bytes, Scope::is_block ? 2048 : 0);
    }
  }
}

TEST(Requirements, ScopesOfAFixedSizeNeedExactlyTheirMembers) {
  check_fixed_scope<sm::thread>();
  check_fixed_scope<sm::lanes<8>>();
  check_fixed_scope<sm::warp>();
  check_fixed_scope<sm::block<33>>();
  check_fixed_scope<sm::block<1024>>();
}

TEST(Requirements, AnyBlockWorksAndThePreferredOneCanBeLaunched) {
  for (const operation op : operations()) {
    for (const int n : sizes) {
      SCOPED_TRACE(testing::Message() << "operation " << static_cast<int>(op) << ", n " << n);
      const sm::requirements needs = sm::requirements_of<double>(op, sm::block{}, n);
      ASSERT_EQ(needs.least_threads, 1);
      ASSERT_GE(needs.preferred_threads, 1);
      ASSERT_LE(needs.preferred_threads, 1024);
    }
  }
}

TEST(Requirements, RunTimeAndLargeSizesWorkThroughMemory) {
  for (const operation op : operations()) {
    EXPECT_FALSE(sm::requirements_of<float>(op, sm::warp{}, sm::dynamic).in_registers);
    if (op >= operation::eig2 && op <= operation::closest_rotation) continue;  // They have no large sizes.
    EXPECT_FALSE(sm::requirements_of<float>(op, sm::block<256>{}, 1000).in_registers);
  }
  // The tests of each routine count on this size to reach that path with static views.
  EXPECT_FALSE(sm::requirements_of<float>(operation::posv, sm::lanes<2>{}, 41, 41, 9).in_registers);
  EXPECT_FALSE(sm::requirements_of<float>(operation::gesv, sm::lanes<2>{}, 41, 41, 9).in_registers);
}

#ifdef __CUDACC__

template <class Which, int N, class Scope, unsigned... Flags>
void check_scratch(operation op) {
  using kernel = routine_kernel<call_type<Which, float, size<N, 2, N>, Flags...>, Scope>;
  cudaFuncAttributes attributes{};
  require(cudaFuncGetAttributes(&attributes, sm::detail::run_bounded_kernel<kernel>));
  EXPECT_LE(static_cast<int>(attributes.sharedSizeBytes),
            sm::requirements_of<float>(op, Scope{}, N, N, 2).scratch_bytes)
      << "operation " << static_cast<int>(op);
}

SMALTI_GPU_SUITE(RequirementsOnGpu);

TEST_P(RequirementsOnGpu, CoverTheSharedMemoryThatKernelsReserve) {
  check_scratch<routine::dot, 3, sm::block<>>(operation::dot);
  check_scratch<routine::gemm, 3, sm::block<64>>(operation::gemm);
  check_scratch<routine::trsm, 3, sm::block<>, as::lower>(operation::trsm);
  check_scratch<routine::posv, 3, sm::warp>(operation::posv);
  check_scratch<routine::getrs, 3, sm::block<64>>(operation::getrs);
  check_scratch<routine::syr2k, 3, sm::block<>>(operation::syr2k);
  check_scratch<routine::symm, 3, sm::block<64>>(operation::symm);
  check_scratch<routine::trmm, 3, sm::block<>, as::lower>(operation::trmm);
}

#endif

}  // namespace
}  // namespace support
