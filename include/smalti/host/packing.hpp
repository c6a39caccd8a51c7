// pack and unpack from the host.
#pragma once

#include <string>

#include <smalti/blas/pack.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti {
namespace detail {

/// One thread for each step of each item.
template <class Conversion, class Sources, class Targets>
struct packing_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = 256;
  static constexpr int shared_bytes = 0;

  Sources from;
  Targets to;
  index_t count;

  SMALTI_INLINE void operator()() const {
    const index_t number = index_t{block_index().x} * max_threads + thread_index().x;
    const index_t steps = Conversion::steps(from.shape(), to.shape());
    const index_t item = count == 1 ? 0 : number / steps;
    if (number < count * steps) Conversion::step(from[item], to[item], number - item * steps);
  }
};

/// Why the conversions cannot take these packed items, or null. Each must start at the beginning of a byte, and no
/// byte may have two writers.
template <class Batch>
const char* packed_layout_fault(const Batch& packed, [[maybe_unused]] index_t count, bool is_written) {
  if (is_written && !pack_bytes::can_write(packed.shape())) {
    return "has a negative leading dimension. Reverse from instead.";
  }
  if constexpr (Batch::is_strided) {
    constexpr int per_byte = 8 / bits_of<scalar_for<Batch>>;
    if (count == 1) return nullptr;
    if (packed.stride % per_byte != 0) return "has items that start inside a byte. Round its stride up to whole bytes.";
    const auto lines = by_lines<typename Batch::item>(packed.shape());
    if (is_written && magnitude(packed.stride / per_byte) < packed_span(lines) && lines.col_stride() % per_byte != 0) {
      return "has items between one another's lines, which start inside a byte. Round its leading dimension up to "
             "whole bytes.";
    }
  }
  return nullptr;
}

template <class Conversion, class Executor, class Sources, class Targets>
status run_packing(Executor executor, const char* routine, Sources from, Targets to) {
  argument_check check(routine, from, to);
  check.input("from", from);
  check.output("to", to, from.shape().rows(), from.shape().cols());
  if (check.ends_call() || to.shape().rows() == 0 || to.shape().cols() == 0) return check.verdict();
  if constexpr (is_same<Conversion, pack_bytes>) {
    const char* fault = packed_layout_fault(to, check.count(), true);
    if (fault != nullptr) return {status_code::invalid_layout, std::string("pack: to ") + fault};
  } else {
    const char* fault = packed_layout_fault(from, check.count(), false);
    if (fault != nullptr) return {status_code::invalid_layout, std::string("unpack: from ") + fault};
  }
  using kernel = packing_kernel<Conversion, Sources, Targets>;
  const long double threads = static_cast<long double>(check.count()) * Conversion::steps(from.shape(), to.shape());
  return launch_blocks(executor, (threads + kernel::max_threads - 1) / kernel::max_threads,
                       kernel{from, to, check.count()});
}

/// What the compile-time checks see of an argument: an item, if it is a batch.
template <class Operand>
auto one_item(Operand given) {
  if constexpr (takes<host, Operand>) {
    return as_batch(given).shape();
  } else {
    return given;
  }
}

template <class Executor, class From, class To, class... Batches>
status pack_items(Executor executor, [[maybe_unused]] From from, [[maybe_unused]] To to, Batches... batches) {
  SMALTI_DETAIL_REQUIRE_PACKING(pack, from, to)
  { return run_packing<pack_bytes>(executor, "pack", batches...); }
}

template <class Executor, class From, class To, class... Batches>
status unpack_items(Executor executor, [[maybe_unused]] From from, [[maybe_unused]] To to, Batches... batches) {
  SMALTI_DETAIL_REQUIRE_PACKING(unpack, to, from)
  { return run_packing<unpack_elements>(executor, "unpack", batches...); }
}

}  // namespace detail

/// to = from for each item, where `to` is packed. Its items must lie whole bytes apart.
template <class Executor, class From, class To, detail::if_executor<Executor> = 0>
status pack(Executor executor, From from, To to) {
  return detail::pack_items(executor, detail::one_item(from), detail::one_item(to), detail::as_batch(from),
                            detail::as_batch(to));
}

/// to = from for each item, where `from` is packed. Its items must lie whole bytes apart.
template <class Executor, class From, class To, detail::if_executor<Executor> = 0>
status unpack(Executor executor, From from, To to) {
  return detail::unpack_items(executor, detail::one_item(from), detail::one_item(to), detail::as_batch(from),
                              detail::as_batch(to));
}

}  // namespace smalti
