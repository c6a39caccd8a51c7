// The kernels of one family, SMALTI_BATCHED_FAMILY, for one type, SMALTI_BATCHED_TYPE, at one scope, SMALTI_TEST_SCOPE.
#include "scoped_kernels.hpp"

namespace batched {

template <class Item, class Scope>
struct scoped_kernel {
  static constexpr int max_threads = 256;

  scoped_call given;

  SMALTI_INLINE void operator()() const {
    const smalti::index_t item = smalti::problem_index(Scope{});
    if (item < given.count) Item::run(Scope{}, given.work, item, given.plan, given.rooms + item * given.plan.bytes);
  }
};

template <class Family, class T, class Scope>
void launch_scoped(smalti::device gpu, const smalti::launch_config& config, const scoped_call& given,
                   smalti::status& verdict) {
  Family::template with_item<T>(
      given.work.op, [&](auto item) { verdict = launch(gpu, config, scoped_kernel<decltype(item), Scope>{given}); });
}

template void launch_scoped<rt::SMALTI_BATCHED_FAMILY, SMALTI_BATCHED_TYPE, SMALTI_TEST_SCOPE>(
    smalti::device, const smalti::launch_config&, const scoped_call&, smalti::status&);

}  // namespace batched
