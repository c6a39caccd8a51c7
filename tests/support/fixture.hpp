// The fixture that runs each test on every executor:
//
//   SMALTI_EXECUTOR_SUITE(Shuffle);
//   TEST_P(Shuffle, Reverses) {
//     support::buffer<int> out(where(), 32);
//     ASSERT_TRUE(support::succeeded(support::run(where(), {1, 32}, reverse{out.data()})));
//     EXPECT_EQ(out.read(), expected);
//   }
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/buffer.hpp"
#include "support/run.hpp"

namespace support {

class on_executor : public testing::TestWithParam<executor> {
 protected:
  static const executor& where() { return GetParam(); }

  void SetUp() override {
    const std::string obstacle = where().obstacle == nullptr ? "" : where().obstacle();
    if (!obstacle.empty()) GTEST_SKIP() << obstacle;
  }
};

inline testing::AssertionResult succeeded(const sm::status& status) {
  return status.ok() ? testing::AssertionSuccess() : testing::AssertionFailure() << status.message();
}

/// Whether the status has this code, and a message that holds `words`.
inline testing::AssertionResult refused(const sm::status& status, sm::status_code code, const char* words = "") {
  if (status.code() == code && std::string(status.message()).find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "Expected code " << static_cast<int>(code) << " and \"" << words
                                     << "\", but got code " << static_cast<int>(status.code()) << ": "
                                     << status.message();
}

/// For what is slow in the simulator, and has been through its other schedules at a smaller size.
inline bool is_repeat(const executor& where) { return where.kind == target::forward || where.kind == target::backward; }

/// The lengths of batch that a host call must take. The simulator is too slow for the long ones.
inline std::vector<int> batch_counts(const executor& where) {
  return where.is_gpu() ? std::vector{0, 1, 33, 65536, 524281} : std::vector{0, 1, 33};
}

}  // namespace support

/// Declares a suite whose tests are named Suite.Test/executor, for each of `executors`.
#define SMALTI_SUITE_ON(Suite, executors)       \
  class Suite : public support::on_executor {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, executors, testing::PrintToStringParamName())

/// A suite for every executor of this build.
#define SMALTI_EXECUTOR_SUITE(Suite) SMALTI_SUITE_ON(Suite, testing::ValuesIn(support::executors()))

/// A suite for the GPU alone. It skips where there is none.
#define SMALTI_GPU_SUITE(Suite) SMALTI_SUITE_ON(Suite, testing::Values(support::gpu_executor()))
