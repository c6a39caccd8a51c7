// cuSOLVER's eigensolvers and SVDs want a workspace for each item, so a large batch goes to them in chunks.
#pragma once

#include <algorithm>

#include "bench/gpu/peers/vendor.hpp"

namespace bench::vendor {

inline constexpr std::size_t largest_workspace = std::size_t{4} << 30;

struct chunks {
  int count;  // Of all items
  int items;  // In a chunk
  void* workspace;
  std::size_t bytes;

  /// Calls run(first item, items) for each chunk.
  template <class Run>
  void for_each(Run run) const {
    for (int first = 0; first < count; first += items) run(first, std::min(items, count - first));
  }

  template <class T>
  T* as() const {
    return static_cast<T*>(workspace);
  }

  template <class T>
  int length() const {
    return static_cast<int>(bytes / sizeof(T));
  }
};

/// The fewest equal chunks of at most `most` items whose workspace fits. needs(items) gives its bytes.
template <class T, class Needs>
chunks split(const vendor_batch<T>& x, int most, Needs needs) {
  // The older calls count their workspace in an int, so they must not even be asked about too many elements.
  most = static_cast<int>(std::clamp<long long>((1LL << 26) / x.stride(a), 1, most));
  for (; most > 0; most /= 2) {
    const int pieces = (x.count - 1) / most + 1;
    const int items = (x.count - 1) / pieces + 1;
    const int last = (x.count - 1) % items + 1;
    const std::size_t bytes = std::max({needs(items), needs(last), sizeof(T)});
    if (bytes > largest_workspace) continue;
    x.state->workspace.reserve(bytes);
    return {x.count, items, x.state->workspace.get(), bytes};
  }
  throw job_failure("the workspace of one item is too large.");
}

/// The bytes of a length that a workspace query gave. One that has overflowed is too large.
template <class T>
std::size_t workspace_bytes(int length) {
  return length < 0 ? largest_workspace + 1 : sizeof(T) * length;
}

}  // namespace bench::vendor
