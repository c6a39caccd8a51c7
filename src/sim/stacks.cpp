#include "stacks.hpp"

#include <condition_variable>
#include <cstddef>
#include <mutex>

#include <unistd.h>
#include <boost/context/protected_fixedsize_stack.hpp>

namespace smalti::detail::sim {
namespace {

// Twice the local memory of a GPU thread. Pages cost nothing until they are touched.
constexpr std::size_t stack_bytes = std::size_t{1} << 20;

// Each stack is two mappings, and Linux allows a process 65,530.
constexpr int most_stacks = 16384;

// Boost's own page_size() uses static thread-local storage where it is linked statically. A library with that cannot be
// loaded into a running C++ process, such as Python with PyTorch.
struct stack_traits : boost::context::stack_traits {
  static std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }
};
using guarded_stack = boost::context::basic_protected_fixedsize_stack<stack_traits>;

struct stack_pool {
  std::mutex mutex;
  std::condition_variable returned;
  std::vector<boost::context::stack_context> idle;
  int promised = 0;
};

stack_pool& pool() {
  static auto* const instance = new stack_pool;  // Never destroyed, so that a launch may outlive main().
  return *instance;
}

}  // namespace

stack_lease::stack_lease(int most) : most_(most) {
  taken_.reserve(most);
  std::unique_lock lock(pool().mutex);
  pool().idle.reserve(most_stacks);  // The destructor must not fail.
  pool().returned.wait(lock, [&] { return pool().promised + most <= most_stacks; });
  pool().promised += most;
}

stack_lease::~stack_lease() {
  const std::lock_guard lock(pool().mutex);
  pool().idle.insert(pool().idle.end(), taken_.rbegin(), taken_.rend());
  pool().promised -= most_;
  pool().returned.notify_all();
}

boost::context::stack_context stack_lease::take() {
  const std::lock_guard lock(pool().mutex);
  if (pool().idle.empty()) pool().idle.push_back(guarded_stack(stack_bytes).allocate());
  taken_.push_back(pool().idle.back());
  pool().idle.pop_back();

  // Stacks whose tops shared a page offset would all compete for the same few cache sets.
  const std::size_t stagger = taken_.size() * 448 % 4096;
  boost::context::stack_context stack = taken_.back();
  stack.sp = static_cast<char*>(stack.sp) - stagger;
  stack.size -= stagger;
  return stack;
}

}  // namespace smalti::detail::sim
