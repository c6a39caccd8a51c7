#include "bench/report.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <sstream>

#include "bench/file_cache.hpp"
#include "bench/problems.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

task passing(const std::string& name) {
  return {name, [name] { return row{name}; }};
}

template <class Error>
task failing() {
  return {"bad", []() -> row { throw Error("it broke."); }};
}

class BenchReport : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(folder);
    std::ofstream(target) << "old";
  }
  void TearDown() override { fs::remove_all(folder); }

  bool run(const fs::path& csv, const std::vector<task>& tasks) {
    return report({"name"}, csv).run(tasks, "GPU, large", table, progress);
  }

  fs::path folder = fs::path(testing::TempDir()) / ("smalti_report_" + std::to_string(getpid()));
  fs::path target = folder / "out.csv";
  fs::path partial = folder / "out.csv.partial";
  std::ostringstream table, progress;
};

TEST_F(BenchReport, TextIsQuotedOnlyWhereNeeded) {
  EXPECT_EQ(csv_line({"", "a b", "a,b", "say \"x\"", "a\nb"}), ",a b,\"a,b\",\"say \"\"x\"\"\",\"a\nb\"\n");
}

TEST_F(BenchReport, ThroughputColumnsKeepTheirOrderAndFourDigits) {
  const job work{&find_routine("gemm"), scalar::f64, {64, 32, 8}, 128};
  EXPECT_EQ(csv_line(throughput_header()),
            "op,type,shape,batch,ours_ns,floor_ns,peer,peer_ns,over_floor,over_peer,path,ours_items,peer_items,"
            "dx,dx_ns,over_dx,dx_items\n");
  EXPECT_EQ(csv_line(throughput_row(work, {2.5, 0.03125, "vendor", 125000, 128, 64, {}}, false)),
            "gemm,f64,64x32x8,128,2.500,0.03125,vendor,125000,80.000,0.000,run-time,128,64,,,,\n");
  EXPECT_EQ(csv_line(throughput_row(work, {2.5, 0.03125, "", 0, 128, 0, {}, {"Dx", 5, 32}}, true)),
            "gemm,f64,64x32x8,128,2.500,0.03125,,,80.000,,static,128,,Dx,5.000,0.500,32\n");
}

TEST_F(BenchReport, LatencyRowsEndWithTheirPeer) {
  const latency_instance kernel{"gesv", scalar::f32, 8, "warp", 32, nullptr};
  EXPECT_EQ(csv_line(latency_header()), "op,type,shape,scope,threads,cycles,dx,dx_cycles\n");
  EXPECT_EQ(csv_line(latency_row(kernel, 900, {"Dx", 1234567, 1})), "gesv,f32,8,warp,32,900,Dx,1234567\n");
  EXPECT_EQ(csv_line(latency_row(kernel, 900, {})), "gesv,f32,8,warp,32,900,,\n");
}

TEST_F(BenchReport, SuccessReplacesTheFileThroughALink) {
  fs::create_symlink(target, folder / "link.csv");
  EXPECT_TRUE(run(folder / "link.csv", {passing("first")}));
  EXPECT_EQ(contents(target), "name,gpu,format\nfirst,\"GPU, large\",3\n");
  EXPECT_FALSE(fs::exists(partial));
  EXPECT_EQ(table.str(), "GPU, large\n name\nfirst\n");
  EXPECT_EQ(progress.str(), "[1/1] first\n");
}

TEST_F(BenchReport, AWrongResultKeepsTheOldFileAndTheOtherRows) {
  EXPECT_FALSE(run(target, {failing<job_failure>(), passing("next")}));
  EXPECT_EQ(contents(target), "old");
  EXPECT_EQ(contents(partial), "name,gpu,format\nnext,\"GPU, large\",3\n");
  EXPECT_NE(progress.str().find("FAILED bad: it broke."), std::string::npos);

  EXPECT_TRUE(run(target, {passing("later")}));
  EXPECT_NE(contents(partial).find("next"), std::string::npos);
}

TEST_F(BenchReport, AnyOtherErrorEndsTheRun) {
  EXPECT_FALSE(run(target, {failing<std::runtime_error>(), passing("next")}));
  EXPECT_EQ(contents(target), "old");
  EXPECT_FALSE(fs::exists(partial));
}

TEST_F(BenchReport, RowsAreOnDiskBeforeTheRunEnds) {
  csv_file file(target, {"name"});
  file.add({"first"});
  EXPECT_EQ(contents(partial), "name\nfirst\n");
  EXPECT_EQ(contents(target), "old");
}

TEST_F(BenchReport, TheCacheMakesAFileOnceAndKeepsNoFailure) {
  const file_cache cache(folder / "new" / "cache");
  const auto broken = []() -> std::string { throw job_failure("it broke."); };
  const std::string bytes("a\0\r\nb", 5);
  EXPECT_THROW(cache.file("key", broken), job_failure);
  EXPECT_EQ(cache.contents("key", [&] { return std::string(bytes); }), bytes);
  EXPECT_EQ(cache.contents("key", broken), bytes);
  EXPECT_EQ(cache.contents("other key", [] { return "c"; }), "c");
  EXPECT_THROW(file_cache(target / "cache").file("key", broken), fs::filesystem_error);
}

TEST_F(BenchReport, AnUnwritablePathIsRefusedAtOnce) {
  EXPECT_THROW(report({"name"}, folder / "missing" / "out.csv"), std::runtime_error);
  EXPECT_THROW(report({"name"}, target / "out.csv"), std::runtime_error);
  EXPECT_THROW(report({"name"}, folder), std::runtime_error);
}

}  // namespace
}  // namespace bench
