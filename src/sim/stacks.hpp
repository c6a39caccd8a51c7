// The fibers' stacks. Mapping one costs far more than running a small block, so the process keeps them for reuse.
#pragma once

#include <vector>

#include <boost/context/stack_context.hpp>

namespace smalti::detail::sim {

/// One launch's share of the pool.
class stack_lease {
 public:
  /// Waits until the pool can promise `most` stacks.
  explicit stack_lease(int most);
  ~stack_lease();
  stack_lease(const stack_lease&) = delete;
  stack_lease& operator=(const stack_lease&) = delete;

  /// A stack that ends in a guard page, valid as long as the lease.
  boost::context::stack_context take();

 private:
  int most_;
  std::vector<boost::context::stack_context> taken_;
};

}  // namespace smalti::detail::sim
