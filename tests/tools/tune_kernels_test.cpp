// What the tuner compiles, run in the simulator and judged by the benchmark's checks.
#include <gtest/gtest.h>

#include <smalti/host.hpp>

#include "bench/problems.hpp"
#include "tune/cells.hpp"
#include "tune/kernels.hpp"

#ifdef SMALTI_HAS_SIMULATOR
#include <smalti/sim.hpp>
#endif

namespace tune {
namespace {

#ifdef SMALTI_HAS_SIMULATOR

template <class T>
void expect_right_answers(const char* name, int size, entry kernel) {
  const bench::job work = cell{&find_tuned(name), bench::scalar_of<T>, size}.job(3);
  const std::vector<bench::problem> pool = bench::random_pool(work);
  std::vector<int> info(work.count, work.op->is(bench::has_info) ? -1 : 0);
  bench::per_slot<std::vector<std::byte>> memory;
  bench::device_batch batch{work.operands(), {}, info.data(), work.count, nullptr};
  for (const bench::slot which : bench::slots) {
    for (int i = 0; i < work.count; ++i) {
      for (const std::byte each : encode(work, which, pool[i][which])) memory[which].push_back(each);
    }
    batch.data[which] = memory[which].data();
  }
  const sm::status status = kernel.launch(batch, 64);
  ASSERT_TRUE(status.ok()) << name << ": " << status.message();
  bench::check_info(name, info);
  for (int i = 0; i < work.count; ++i) {
    bench::problem after;
    for (const bench::slot which : bench::slots) {
      const std::byte* const item = memory[which].data() + i * work.item_bytes(which);
      after[which] = decode(work, which, {item, item + work.item_bytes(which)});
    }
    bench::check_item(work, name, i, pool[i], after);
  }
}

template <class Call, class T, int N, int Lanes, class... Held>
void expect_both_forms(const char* name) {
  expect_right_answers<T>(name, N, block_entry<sm::simulator, Call, T, N, sm::detail::tuned_as<Lanes>, Held...>());
  expect_right_answers<T>(name, N, host_entry<pinned<sm::simulator, 1, 1, 32>, Call, T, N>());
}

template <int Count, class T = float>
using in = held<T, Count, true, false>;
template <int Count, class T = float>
using out = held<T, Count, false, true>;
template <int Count>
using in_out = held<float, Count, true, true>;
using none = held<float, 0, false, false>;

TEST(TuneKernels, GiveRightAnswers) {
  expect_both_forms<dot_call, double, 5, 4, in<5, double>, in<5, double>, out<1, double>>("dot");
  expect_both_forms<gemv_call, float, 4, 0, in<16>, in<4>, out<4>>("gemv");
  expect_both_forms<gesv_call, float, 2, 1, in_out<4>, out<2, int>, in_out<2>>("gesv");
#ifdef SMALTI_WIDE_TESTS
  expect_both_forms<softmax_call, float, 3, 1, in<3>, out<3>, none>("softmax");
  expect_both_forms<gemm_call, float, 3, 1, in<9>, in<9>, out<9>>("gemm");
  expect_both_forms<syrk_call, float, 3, 1, in<9>, in_out<9>, none>("syrk");
  expect_both_forms<syr2k_call, float, 3, 1, in<9>, in<9>, in_out<9>>("syr2k");
  expect_both_forms<trsv_call, float, 3, 1, in<9>, in_out<3>, none>("trsv");
  expect_both_forms<potrf_call, float, 3, 1, in_out<9>, none, none>("potrf");
  expect_both_forms<posv_call, float, 3, 1, in_out<9>, in_out<3>, none>("posv");
  expect_both_forms<eig3_call, float, 3, 1, in<9>, out<3>, out<9>>("eig3");
  expect_both_forms<ldlt_call, float, 3, 1, in_out<9>, out<3, int>, none>("ldlt");
  expect_both_forms<ldlt_solve_call, float, 3, 1, in<9>, in<3, int>, in_out<3>>("ldlt_solve");
  expect_both_forms<ldlt_no_pivoting_call, float, 3, 1, in_out<9>, none, none>("ldlt_no_pivoting");
  expect_both_forms<ldlt_solve_no_pivoting_call, float, 3, 1, in<9>, none, in_out<3>>("ldlt_solve_no_pivoting");
#endif
}

#else

TEST(TuneKernels, GiveRightAnswers) { GTEST_SKIP() << "This build has no simulator."; }

#endif

}  // namespace
}  // namespace tune
