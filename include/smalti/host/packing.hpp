// pack and unpack from the host.
#pragma once

#include <smalti/blas/pack.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti {
namespace detail {

template <class Conversion, class From, class To>
struct packing_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = 256;
  static constexpr int shared_bytes = 0;

  From from;
  To to;

  SMALTI_INLINE void operator()() const {
    const index_t step = index_t{block_index().x} * max_threads + thread_index().x;
    if (step < Conversion::steps(from, to)) Conversion::step(from, to, step);
  }
};

template <class Conversion, class Executor, class From, class To>
status run_packing(Executor executor, const char* routine, From from, To to) {
  argument_check check(routine, 1, {});
  check.input("from", as_batch(from));
  check.output("to", as_batch(to), from.rows(), from.cols());
  if (check.ends_call()) return check.verdict();
  if constexpr (is_sub_byte<typename To::scalar>) {
    if (!pack_bytes::can_write(to)) {
      return {status_code::invalid_layout, "pack: to has a negative leading dimension. Reverse from instead."};
    }
  }
  using kernel = packing_kernel<Conversion, From, To>;
  return launch_blocks(executor, ceil_div<index_t>(Conversion::steps(from, to), kernel::max_threads), kernel{from, to});
}

}  // namespace detail

/// to = from, where `to` is packed.
template <class Executor, class From, class To, detail::if_executor<Executor> = 0>
status pack(Executor executor, From from, To to) {
  SMALTI_DETAIL_REQUIRE_PACKING(pack, from, to)
  { return detail::run_packing<detail::pack_bytes>(executor, "pack", from, to); }
}

/// to = from, where `from` is packed.
template <class Executor, class From, class To, detail::if_executor<Executor> = 0>
status unpack(Executor executor, From from, To to) {
  SMALTI_DETAIL_REQUIRE_PACKING(unpack, to, from)
  { return detail::run_packing<detail::unpack_elements>(executor, "unpack", from, to); }
}

}  // namespace smalti
