#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>

#include "bench/dx/compiler.hpp"

namespace bench::dx {
namespace {

/// Returns why the library or a compiler refused, or nothing. A fault of the cache is the user's to mend, and goes on.
template <class Step>
std::string refusal_of(Step step) {
  try {
    step();
    return {};
  } catch (const std::filesystem::filesystem_error& error) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}. Name another --cache.", error.path1().string(), error.code().message()));
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

std::vector<variant> compile_variants(const job& work, const settings& wanted) {
  std::vector<recipe> recipes;
  const std::string error = refusal_of([&] { recipes = recipes_for(work, wanted); });
  if (!error.empty()) return {{"MathDx", {}, error}};
  std::vector<variant> all;
  for (const recipe& each : recipes) {
    variant& made = all.emplace_back(variant{each.name, {}, {}});
    made.error = refusal_of([&] { made.cubin = compile(each, wanted); });
  }
  return all;
}

}  // namespace

catalogue generate(const std::vector<job>& jobs, const settings& wanted, std::ostream& progress) {
  catalogue found;
  std::vector<job> distinct;
  for (const job& work : jobs) {
    if (found.try_emplace(work.problem_label()).second) distinct.push_back(work);
  }
  std::stable_partition(distinct.begin(), distinct.end(), is_product);  // The slowest to compile must not come last.

  std::atomic<std::size_t> next{0};
  std::atomic<std::size_t> done{0};
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < distinct.size(); i = next++, ++done) {
      found.at(distinct[i].problem_label()) = compile_variants(distinct[i], wanted);
    }
  };
  std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::future<void>& each : workers) each = std::async(std::launch::async, take_turns);
  for (std::future<void>& each : workers) {
    while (each.wait_for(std::chrono::seconds(5)) == std::future_status::timeout) {
      progress << fmt::format("Compiling the MathDx peers: {} of {} cases\n", done.load(), distinct.size())
               << std::flush;
    }
    each.get();
  }
  return found;
}

}  // namespace bench::dx
