// Runs a function in every thread of a launch, and returns what each got.
#pragma once

#include <vector>

#include "support/fixture.hpp"

namespace arch = sm::detail::arch;

namespace per_thread {

template <class Function, class Result>
struct kernel {
  Function function;
  Result* results;

  SMALTI_HOST_DEVICE void operator()() const {
    const auto number = static_cast<int>(sm::problem_index(sm::thread{}));
    results[number] = function(number);
  }
};

/// function(number) for each thread, numbered through the whole launch.
template <class Result, class Function>
std::vector<Result> results(const support::executor& where, const sm::launch_config& config, Function function) {
  const support::buffer<Result> out(where, config.grid.count() * config.block.count());
  EXPECT_TRUE(support::succeeded(support::run(where, config, kernel<Function, Result>{function, out.data()})));
  return out.read();
}

/// The same on the host, for an oracle.
template <class Result, class Function>
std::vector<Result> expected(int threads, Function function) {
  std::vector<Result> values(threads);
  for (int number = 0; number < threads; ++number) values[number] = function(number);
  return values;
}

}  // namespace per_thread
