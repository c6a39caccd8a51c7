// Brings the slices of a factor into shared memory.
#pragma once

#include <smalti/arch/position.hpp>
#include <smalti/gemm/portable/staged_slice.hpp>

namespace smalti::detail::matmul {

/// One thread's share of copying a factor's slices, one after another. What lies outside the factor becomes zero.
/// Without asynchronous copies the data waits in registers, so that its latency still overlaps the arithmetic.
template <class Slice, int Threads, int Alignment, bool ThroughRegisters>
class slice_copier {
  using T = typename Slice::element;
  static constexpr bool is_k_major = Slice::factor::is_k_major;
  static constexpr int size = Slice::is_turned ? Slice::word : Alignment;  // Of one copy

  // So many threads share a line. Their further copies along it need no address of their own.
  static constexpr int along =
      max(min(Slice::line_bytes / size, Slice::is_turned ? 8 : 128 / size), Threads / Slice::lines);
  static constexpr int line_step = Threads / along;
  static constexpr int per_line = Slice::line_bytes / (along * size);
  static constexpr int copies = Slice::lines / line_step * per_line;
  static_assert(copies * size * Threads == Slice::lines * Slice::line_bytes);

 public:
  /// The slices start at (first, first_k) of an item that has `extent` rows of A or columns of B.
  SMALTI_INLINE slice_copier(lines<const T> item, int first, int extent, int first_k)
      : leading_(item.leading * bits_of<T> / 8), inside_(min(extent - first, int{Slice::extent})) {
    const T* const start = is_k_major ? item.address(first, first_k) : item.address(first_k, first);
    from_ = reinterpret_cast<const char*>(start) + (line() * leading_ + byte());
  }

  SMALTI_INLINE bool is_inside() const { return inside_ == Slice::extent; }

  /// Starts on the next slice. The piece has `k_left` elements of k from there on.
  SMALTI_INLINE void fetch(char* stage, int k_left) {
    const int depth = min(k_left, int{Slice::depth});
    const int lines_left = (is_k_major ? inside_ : depth) - line();
    const int bytes_left = static_cast<int>(bytes_of<T>(is_k_major ? depth : inside_)) - byte();
    for_each_copy(0, 1, [&](int n, int down, int across) {
      // An element is never cut, and saying so saves several instructions a copy.
      const int bytes = size == sizeof(T) ? size : min(bytes_left - across, int{size});
      start<false>(stage, n, down, across, down < lines_left && across < bytes_left ? bytes : 0);
    });
    advance();
  }

  /// The same for one of several parts of a slice that lies wholly inside the factor.
  SMALTI_INLINE void fetch_whole(char* stage, int part, int parts) {
    for_each_copy(part, parts, [&](int n, int down, int across) { start<true>(stage, n, down, across, size); });
    if (part == parts - 1) advance();
  }

  SMALTI_INLINE void land([[maybe_unused]] char* stage) const {
    if constexpr (ThroughRegisters) {
      for_each_copy(0, 1, [&](int n, int down, int across) {
        arch::store_packet(reinterpret_cast<unsigned*>(target(stage, down, across)), held_[n]);
      });
    }
  }

 private:
  SMALTI_INLINE static int line() { return static_cast<unsigned>(thread_index().x) / along; }
  SMALTI_INLINE static int byte() { return static_cast<unsigned>(thread_index().x) % along * size; }

  SMALTI_INLINE void advance() { from_ += is_k_major ? Slice::line_bytes : Slice::lines * leading_; }

  SMALTI_INLINE static char* target(char* stage, int down, int across) {
    return Slice(stage).moved_in_lines(line(), byte()).moved_in_lines(down, across).address();
  }

  /// Calls f(number, lines, bytes) with the distance of each copy from the thread's first.
  template <class Function>
  SMALTI_INLINE static void for_each_copy(int part, int parts, Function f) {
    repeat<copies>([&](int n) {
      if (n * parts / copies == part) f(n, n / per_line * line_step, n % per_line * along * size);
    });
  }

  template <bool Whole>
  SMALTI_INLINE void start(char* stage, int n, int down, int across, int bytes) {
    const char* const from = from_ + down * leading_ + across;
    if constexpr (ThroughRegisters) {
      held_[n] = arch::load_front<size>(from, bytes);
    } else if constexpr (Whole) {
      arch::copy_async<size>(target(stage, down, across), from);
    } else {
      arch::copy_front_async<size>(target(stage, down, across), from, bytes);
    }
  }

  const char* from_;
  index_t leading_;  // In bytes
  int inside_;       // Of the slice's extent
  arch::packet<unsigned, size / 4> held_[ThroughRegisters ? copies : 1];
};

}  // namespace smalti::detail::matmul
