// Plants a fault in a kernel, and checks the report. These kernels never reach a GPU, so they can be plain lambdas.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>
#include <set>
#include <string>
#include <vector>

#include <smalti/arch/copy.hpp>
#include <smalti/sim.hpp>

#include "support/fixture.hpp"

/// Evaluates an expression whose line the report must name.
#define BLAMED(...) (planted::blamed_lines.insert(__LINE__), (__VA_ARGS__))

namespace planted {

namespace arch = sm::detail::arch;

inline std::set<int> blamed_lines;

inline std::vector<sm::simulator> schedules() {
  return {{sm::schedule::forward},
          {sm::schedule::backward},
          {sm::schedule::random, 1},
          {sm::schedule::random, 2},
          {sm::schedule::random, 3}};
}

inline std::string name_of(const sm::simulator& cpu) {
  return "schedule " + std::to_string(static_cast<int>(cpu.order)) + ", seed " + std::to_string(cpu.seed);
}

inline int rank() { return sm::block<>{}.rank(); }

inline auto shared_floats(int count) { return sm::vector(sm::shared_memory<float>(), count); }

/// The lines of test files that a report names.
inline std::set<int> lines_in(const char* message) {
  const std::string file = "_test.cpp:";
  std::set<int> lines;
  while ((message = std::strstr(message, file.c_str())) != nullptr) lines.insert(std::atoi(message += file.size()));
  return lines;
}

template <class Kernel>
void expect_clean(const sm::launch_config& config, Kernel kernel) {
  for (const sm::simulator& cpu : schedules()) {
    EXPECT_TRUE(support::succeeded(sm::launch(cpu, config, kernel))) << name_of(cpu);
  }
}

/// Under every schedule, kernel(true) gives a report that holds `words` and names exactly the BLAMED lines, and its
/// corrected twin kernel(false) gives none.
template <class Kernel>
void expect_fault(const std::vector<const char*>& words, const sm::launch_config& config, Kernel kernel) {
  for (const sm::simulator& cpu : schedules()) {
    SCOPED_TRACE(name_of(cpu));
    blamed_lines.clear();
    const sm::status status = sm::launch(cpu, config, [&] { kernel(true); });
    for (const char* phrase : words) EXPECT_TRUE(support::refused(status, sm::status_code::kernel_fault, phrase));
    EXPECT_EQ(lines_in(status.message()), blamed_lines) << status.message();
  }
  expect_clean(config, [&] { kernel(false); });
}

}  // namespace planted
