#include <cstdlib>
#include <limits>
#include <vector>

#include "nvidia/at_vendor.hpp"
#include "support/routines.hpp"

namespace support {
namespace {

namespace nv = sm::nvidia;
using routine::dot;
using routine::nrm2;

SMALTI_EXECUTOR_SUITE(NvidiaScopes);

TEST_P(NvidiaScopes, DotAndNorm) {
  check(where(),
        {at_vendor<dot, op::dot, float, nv::block<70>, any_length, as::padded>(),
         at_vendor<nrm2, op::nrm2, double, nv::warp, size<45>>(),
#ifdef SMALTI_WIDE_TESTS
         at_vendor<dot, op::dot, complex_double, nv::block<1024>, any_length>(),
         at_vendor<dot, op::dot, double, unsynced<nv::warp>, any_length>(),
         at_vendor<nrm2, op::nrm2, float, unsynced<nv::block<128>>, size<300>>(),
         at_vendor<dot, op::dot, float, nv::block<96>, size<20>, as::packed, as::tile>(),
         at_vendor<nrm2, op::nrm2, float, nv::block<1>, size<3>>()
#endif
        },
        {{0}, {131}});
}

/// The bits of a sum depend on the order in which the members are combined.
template <class Scope>
struct reductions {
  static constexpr int bytes = nv::requirements_of<int>(op::reduce, Scope{}, 100).scratch_bytes;
  const int* integers;
  const float* x;
  int* found;

  SMALTI_HOST_DEVICE void operator()() const {
    const int thread = sm::block{}.rank();
    const Scope s{sm::shared_memory<char>() + thread / Scope::static_size * bytes};
    const auto all = sm::vector<100>(integers);
    const auto own = sm::vector(found + 4 * thread, 4);
    own[0] = sm::reduce(s, all);
    own[1] = sm::reduce(sm::no_trailing_sync(s), all, sm::maximum{});
    own[2] = sm::reduce(Scope{}, s.rank());
    own[3] = 0;
    for (int n = 60; n <= 100; ++n) {
      own[3] += sm::asum(Scope{}, sm::vector(x, n)) != sm::asum(typename Scope::native_scope{}, sm::vector(x, n));
    }
  }
};

template <class Scope>
void check_reductions(const executor& where) {
  std::vector<int> integers(100);
  std::vector<float> x(100);
  for (int i = 0; i < 100; ++i) {
    integers[i] = i * 37 % 100 - 120;
    x[i] = 1 / static_cast<float>(i + 3);
  }
  const buffer<int> given(where, integers);
  const buffer<float> reals(where, x);
  const buffer<int> found(where, 4 * 96);
  using kernel = reductions<Scope>;
  ASSERT_TRUE(succeeded(run(where, {1, 96, 3 * kernel::bytes}, kernel{given.data(), reals.data(), found.data()})));
  constexpr int members = Scope::static_size;
  std::vector<int> expected;
  for (int thread = 0; thread < 96; ++thread)
    expected.insert(expected.end(), {4950 - 12000, -21, members * (members - 1) / 2, 0});
  EXPECT_EQ(found.read(), expected);
}

TEST_P(NvidiaScopes, ReduceOnCubAndOtherRoutinesKeepTheNativeBits) {
  check_reductions<nv::block<96>>(where());
  check_reductions<nv::warp>(where());
}

struct conjugated_dot {
  using complex = sm::complex<float>;
  static constexpr int bytes = nv::requirements_of<complex>(op::dotc, nv::warp{}, 40).scratch_bytes;
  const complex *x, *y;
  complex* found;

  SMALTI_HOST_DEVICE void operator()() const {
    const nv::warp s{sm::shared_memory<char>()};
    found[s.rank()] = sm::dotc(s, sm::vector<40>(x), sm::vector<40>(y));
  }
};

TEST_P(NvidiaScopes, DotcConjugatesItsFirstVector) {
  using complex = conjugated_dot::complex;
  const buffer<complex> x(where(), std::vector(40, complex{1, 2}));
  const buffer<complex> y(where(), std::vector(40, complex{3, 5}));
  const buffer<complex> found(where(), 32);
  ASSERT_TRUE(
      succeeded(run(where(), {1, 32, conjugated_dot::bytes}, conjugated_dot{x.data(), y.data(), found.data()})));
  EXPECT_TRUE(found.read() == std::vector(32, complex{40 * 13, -40}));
}

/// nrm2 goes to CUB, and asum is native.
template <class Scope>
struct bare_norm {
  float* x;
  bool is_native;

  SMALTI_HOST_DEVICE void operator()() const {
    *x = is_native ? sm::asum(Scope{}, sm::vector<1>(x)) : sm::nrm2(Scope{}, sm::vector<1>(x));
  }
};

/// A trap spoils the process's CUDA context, so it needs a process of its own.
template <class Scope>
[[noreturn]] void launch_and_exit(sm::dims block, bool is_native = false) {
  const buffer<float> x(gpu_executor(), 1);
  try {
    run(gpu_executor(), {1, block}, bare_norm<Scope>{x.data(), is_native});
  } catch (const std::runtime_error&) {
    std::_Exit(3);
  }
  std::_Exit(0);
}

SMALTI_GPU_SUITE(NvidiaTraps);

TEST_P(NvidiaTraps, ExplainAWrongLaunchOrAMissingScratch) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const testing::ExitedWithCode trapped(3);
  EXPECT_EXIT(launch_and_exit<nv::block<64>>(32), trapped, "exactly Threads threads");
  EXPECT_EXIT(launch_and_exit<nv::block<64>>(32, true), trapped, "exactly Threads threads");
  EXPECT_EXIT(launch_and_exit<nv::block<64>>({8, 8}), trapped, "one-dimensional");
  EXPECT_EXIT(launch_and_exit<nv::block<64>>(64), trapped, "needs its scratch");
  EXPECT_EXIT(launch_and_exit<nv::warp>(5), trapped, "whole warps");
  EXPECT_EXIT(launch_and_exit<nv::warp>(5, true), trapped, "whole warps");
}

template <class T = float, class Scope>
constexpr nv::requirements needs(op routine, Scope scope, int rows, int cols = 0, int sides = 0) {
  return nv::requirements_of<T>(routine, scope, rows, cols, sides);
}

TEST(NvidiaRequirements, NameTheLibrary) {
  EXPECT_EQ(needs(op::dot, nv::block<33>{}, sm::dynamic).body, nv::library::cub);
  EXPECT_EQ(needs(op::reduce, nv::warp{}, 8).body, nv::library::cub);
  EXPECT_EQ(needs(op::gemv, forced<64>{}, 4).body, nv::library::cublasdx);
  EXPECT_EQ(needs(op::gels, nv::thread{}, 5, 3).body, nv::library::cusolverdx);
  for (const nv::requirements native :
       {needs(op::syev, nv::block<64>{}, 8), needs(op::posv, nv::warp{}, 8), needs(op::dot, nv::thread{}, 8),
        needs(op::posv, nv::block<5>{}, sm::dynamic), needs(op::gemm, nv::block<40>{}, 47)}) {
    EXPECT_FALSE(native.uses_vendor());
    EXPECT_EQ(native.scratch_bytes, 0);
    EXPECT_TRUE(native.is_valid);
  }
}

TEST(NvidiaRequirements, WhatNoSharedMemoryHoldsIsNativeAndCannotBeForced) {
  for (const op routine : {op::gemm, op::gemv, op::potrf, op::gesv, op::gels}) {
    for (const int n : {241, 50000, std::numeric_limits<int>::max(), sm::dynamic}) {
      const nv::requirements large = needs(routine, nv::block<64>{}, n);
      EXPECT_TRUE(!large.uses_vendor() && large.scratch_bytes == 0 && large.is_valid) << n;
      EXPECT_FALSE(needs(routine, forced<64>{}, n).is_valid) << n;
    }
  }
  EXPECT_TRUE(needs(op::syev, forced<64>{}, 241).is_valid);
  EXPECT_TRUE(needs(op::dot, forced<64>{}, sm::dynamic).is_valid);
}

TEST(NvidiaRequirements, CountBytesAndThreads) {
  constexpr nv::requirements gesv = needs<double>(op::gesv, nv::block<48>{}, 10, 10, 3);
  EXPECT_EQ(gesv.scratch_bytes, 800 + 240 + 40);
  EXPECT_EQ(gesv.least_scratch_bytes, 0);
  EXPECT_EQ(gesv.least_threads, 32);
  EXPECT_FALSE(gesv.is_valid);
  EXPECT_TRUE(gesv.is_valid_block_size(gesv.preferred_threads));
  for (const int threads : {0, 16, 48, 1056}) EXPECT_FALSE(gesv.is_valid_block_size(threads)) << threads;
  EXPECT_EQ(needs(op::gemm, forced<64>{}, 2, 3, 5).scratch_bytes, 4 * (6 + 15 + 10));
  EXPECT_EQ(needs(op::gesv, nv::thread{}, 4).scratch_bytes, 0);
  EXPECT_GT(needs(op::nrm2, nv::warp{}, 4).least_scratch_bytes, 0);
}

TEST(NvidiaRequirements, TheTableOverrulesTheSizeRuleAndAlwaysOverrulesBoth) {
  std::vector<sm::detail::table_row> rows(3);
  rows[0] = {op::gemm, 4, 8, {}, {}, {}, {64, 1.2F, 1, 1}, 0};
  rows[1] = {op::gemm, 4, 48, {}, {}, {}, {128, 0.9F, 1, 1}, 0};
  rows[2] = {op::gemm, 4, 6, {}, {}, {}, {32, 1.02F, 1, 1}, 0};
  const auto planned = [&](auto scope, op routine, int n) {
    return sm::detail::vendor::requirements_from<decltype(scope)>({{}, rows.data(), 3},
                                                                  sm::problem_of<float>(routine, n), 32);
  };
  const nv::block<128> s;
  EXPECT_TRUE(planned(s, op::gemm, 8).uses_vendor());
  EXPECT_TRUE(planned(s, op::gemm_batch, 8).uses_vendor());
  EXPECT_EQ(planned(s, op::gemm, 8).preferred_threads, 64);
  EXPECT_FALSE(planned(s, op::gemm, 48).uses_vendor());
  EXPECT_TRUE(planned(forced<128>{}, op::gemm, 48).uses_vendor());
  EXPECT_FALSE(planned(s, op::gemm, 6).uses_vendor());  // Within the noise
  EXPECT_FALSE(planned(s, op::gemm, 9).uses_vendor());
  EXPECT_TRUE(planned(s, op::gemm, 47).uses_vendor());
  EXPECT_FALSE(planned(s, op::gemm, 200).uses_vendor());
  EXPECT_FALSE(planned(s, op::gemv, 47).uses_vendor());
}

}  // namespace
}  // namespace support
