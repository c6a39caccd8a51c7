#include "bench/plan.hpp"

#include <gtest/gtest.h>

#include <smalti/core/config.hpp>

#include "bench/registry.hpp"

namespace bench {
namespace {

using words = std::vector<std::string>;

request ask(const words& ops, const words& types, const words& sizes, const words& batches) {
  return {ops, types, sizes, batches, "", false};
}

words labels(const plan& planned) {
  words all;
  for (const job& work : planned.jobs) all.push_back(work.label());
  return all;
}

template <class Action>
void expect_refusal(const std::string& part, Action action) {
  try {
    action();
    ADD_FAILURE() << "expected: " << part;
  } catch (const std::runtime_error& error) {
    EXPECT_NE(std::string(error.what()).find(part), std::string::npos) << error.what();
  }
}

void expect_refusal(const std::string& part, const request& asked) {
  expect_refusal(part, [&] { plan_throughput(asked); });
}

TEST(BenchPlan, DefaultIsTheWholeSweepAtFullBatches) {
  const words all = labels(plan_throughput({}));
  ASSERT_EQ(all.size(), 5U * 2 * 16);
  EXPECT_EQ(all.front(), "gemm f32 3, batch 7456540");
  EXPECT_EQ(all.back(), "gesv f64 128, batch 2048");
}

TEST(BenchPlan, AnOperationSkipsTheShapesOfAnother) {
  const plan planned = plan_throughput(ask({"posv", "gemm"}, {"f32"}, {"6", "64x32x8"}, {"128"}));
  EXPECT_EQ(labels(planned), (words{"posv f32 6, batch 128", "gemm f32 6, batch 128", "gemm f32 64x32x8, batch 128"}));
  EXPECT_EQ(planned.notes.size(), 1U);
}

TEST(BenchPlan, AllIsEveryOperationThatTakesTheType) {
  EXPECT_EQ(plan_throughput(ask({"all"}, {"f32"}, {"6"}, {})).jobs.size(), routines().size());
  const plan complex = plan_throughput(ask({"all"}, {"c64"}, {"6"}, {}));
  EXPECT_FALSE(complex.notes.empty());
  EXPECT_EQ(complex.jobs.size() + complex.notes.size(), routines().size());
}

TEST(BenchPlan, ARoutineWithOneSizeIgnoresTheList) {
  const plan planned = plan_throughput(ask({"eig3"}, {"f32"}, {"6", "8x4"}, {"9"}));
  EXPECT_EQ(labels(planned), words{"eig3 f32 3, batch 9"});
}

TEST(BenchPlan, TheNameFollowsTheType) {
  const plan planned = plan_throughput(ask({"heev", "syev"}, {"f32", "c32"}, {"4"}, {"9"}));
  EXPECT_EQ(labels(planned), (words{"syev f32 4, batch 9", "heev c32 4, batch 9"}));
}

TEST(BenchPlan, OnlyAFullBatchMayShrink) {
  const plan planned = plan_throughput(ask({"syev"}, {"f32"}, {"4"}, {"full", "100000"}));
  EXPECT_TRUE(planned.jobs.at(0).may_shrink);
  EXPECT_FALSE(planned.jobs.at(1).may_shrink);
}

TEST(BenchPlan, EachCaseRunsOnceHoweverItIsSpelled) {
  const plan planned =
      plan_throughput(ask({"gemm", "gesv", "gemm"}, {"f64"}, {"16x16x16", "16", "16x1"}, {"full", "131072"}));
  EXPECT_EQ(labels(planned), (words{"gemm f64 16, batch 131072", "gesv f64 16, batch 131072"}));
}

TEST(BenchPlan, BadListsAreRefusedByName) {
  expect_refusal("'geev' is not an operation", ask({"geev"}, {}, {}, {}));
  expect_refusal("'f16' is not a type", ask({}, {"f16"}, {}, {}));
  for (const std::string size : {"", "0", "-4", "513", "4x", "x4", "4.5", "99999999999"}) {
    expect_refusal("'" + size + "' is not a size", ask({}, {}, {size}, {}));
  }
  for (const std::string batch : {"", "0", "-1", "1e3", "all", "67108865"}) {
    expect_refusal("'" + batch + "' is not a batch", ask({}, {}, {}, {batch}));
  }
  expect_refusal("posv does not take the size 8x8x8", ask({"posv"}, {}, {"4", "8x8x8"}, {}));
  expect_refusal("posv does not take the size 8x4x2", ask({"gemm", "posv"}, {}, {"8x4x2"}, {}));
  expect_refusal("ldlt does not take the type c32", ask({"posv", "ldlt"}, {"c32"}, {}, {}));
  expect_refusal("the limit is 4096", ask({"gemm"}, {"f64"}, {"512"}, {"2049"}));
}

TEST(BenchPlan, FloorCountsWholeOperandsAndPivots) {
  const auto bytes = [](const char* op, scalar type, const shape& size) {
    return job{&find_routine(op), type, size, 1}.floor_bytes();
  };
  EXPECT_EQ(bytes("gemm", scalar::f32, {4}), 192U);
  EXPECT_EQ(bytes("gemm", scalar::f64, {64, 32, 8}), (512U + 256 + 2048) * 8);
  EXPECT_EQ(bytes("potrf", scalar::f32, {4}), 128U);
  EXPECT_EQ(bytes("posv", scalar::f32, {4}), 160U);
  EXPECT_EQ(bytes("getrf", scalar::f64, {4}), 272U);
  EXPECT_EQ(bytes("gesv", scalar::f32, {4}), 176U);
  EXPECT_EQ(bytes("getrs", scalar::f32, {4, 2}), 144U);
  EXPECT_EQ(bytes("syev", scalar::c64, {4}), 2U * 256 + 32);
  EXPECT_EQ(bytes("svd3", scalar::f32, {3}), 120U);
}

TEST(BenchPlan, LatencyRunsOnlyWhatWasCompiled) {
  const std::vector<latency_instance> compiled = {{"posv", scalar::f32, 4, "warp", 32, nullptr},
                                                  {"posv", scalar::f32, 6, "warp", 32, nullptr},
                                                  {"gemm", scalar::f32, 6, "warp", 32, nullptr}};
  const std::vector<latency_instance> chosen = plan_latency(ask({"posv"}, {"f32"}, {"6"}, {}), compiled);
  ASSERT_EQ(chosen.size(), 1U);
  EXPECT_EQ(chosen[0].size, 6);
  expect_refusal("Choose from 4, 6", [&] { plan_latency(ask({}, {"f32"}, {"5"}, {}), compiled); });
  EXPECT_EQ(plan_latency(ask({"all"}, {"f32"}, {}, {}), compiled).size(), 3U);
  expect_refusal("not geqrf", [&] { plan_latency(ask({"geqrf"}, {"f32"}, {}, {}), compiled); });
  expect_refusal("in f64", [&] { plan_latency(ask({}, {"f64"}, {}, {}), compiled); });
}

TEST(BenchPlan, MathDxPeersComeAtTheSizesAsked) {
  const auto with_peers = [](const std::vector<std::string>& sizes, const std::vector<std::string>& dx_sizes) {
    request asked = ask({"gemm"}, {"f32"}, sizes, {});
    asked.dx_sizes = dx_sizes;
    std::string found;
    for (const job& work : plan_dx(asked, plan_throughput(asked).jobs)) found += name_of(work.size) + ' ';
    return found;
  };
  EXPECT_EQ(with_peers({}, {}), "4 6 8 12 16 24 32 48 64 ");
  EXPECT_EQ(with_peers({"5", "8x4x2"}, {}), "5 8x4x2 ");
  EXPECT_EQ(with_peers({"5", "7"}, {"all"}), "5 7 ");
  EXPECT_EQ(with_peers({"5", "7"}, {"7x7x7"}), "7 ");
  EXPECT_EQ(with_peers({"5", "7"}, {"none"}), "");
  expect_refusal("'some' is not a size", [&] { with_peers({}, {"some"}); });
}

TEST(BenchPlan, StaticInstancesServeOnlyTheirOwnSize) {
  enrol(instance{"gemm", scalar::f32, smalti::dynamic, nullptr});
  enrol(instance{"gemm", scalar::f32, 8, nullptr});
  const routine* const gemm = &find_routine("gemm");
  EXPECT_EQ(find_instance({gemm, scalar::f32, {8}, 1}).size, 8);
  EXPECT_EQ(find_instance({gemm, scalar::f32, {9}, 1}).size, smalti::dynamic);
  EXPECT_EQ(find_instance({gemm, scalar::f32, {8, 4, 8}, 1}).size, smalti::dynamic);
  expect_refusal("leaves out gemm in f64", [&] { find_instance({gemm, scalar::f64, {8}, 1}); });
}

}  // namespace
}  // namespace bench
