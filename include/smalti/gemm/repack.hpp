// Copies a factor of any layout and alignment into aligned lines.
//
// Each thread gathers 16 bytes of a line, element by element, and writes them at once. Neighbouring threads read
// neighbouring elements, so the L1 cache does the transposing and realigning, and no shared memory is needed.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/arch/math.hpp>
#include <smalti/arch/position.hpp>
#include <smalti/core/repeat.hpp>
#include <smalti/gemm/operand.hpp>

namespace smalti::detail::matmul {

/// A recoding may turn each word of packed elements into two: `unsigned operator()(word, which, is_left)`.
struct no_recoding {};

template <class T, class Recoding = no_recoding>
struct repack_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = 256;
  static constexpr int shared_bytes = 0;

  repacking<T> copy;

  int blocks() const { return blocks_along() * blocks_across() * copy.items; }

  SMALTI_INLINE void operator()() const {
    const int item = block_index().x / (blocks_along() * blocks_across());
    const int within = block_index().x % (blocks_along() * blocks_across());
    // Blocks that run together are neighbours in the source.
    const int along = transposes() ? within / blocks_across() : within % blocks_along();
    const int across = transposes() ? within % blocks_across() : within / blocks_along();
    const int packet = along * width() + thread_index().x % width();
    const index_t line = index_t{across} * (max_threads / width()) + thread_index().x / width();
    if (line >= copy.line_count || packet >= packets()) return;

    const index_t first = index_t{packet} * per_packet;
    const int count = static_cast<int>(min<index_t>(copy.length - first, per_packet));
    const auto [data, start] = start_of(item);
    const auto source = gathered(data, start + line * copy.from.leading + first * copy.step, count);
    T* const to = advanced(copy.to.data, item * copy.to.item_stride + line * copy.to.leading);
    write(to + index_t{packet} * (arch::widest_access / sizeof(T)), source);
  }

 private:
  static constexpr int expansion = is_same<Recoding, no_recoding> ? 1 : 2;
  static constexpr int per_packet = 8 * arch::widest_access / (bits_of<T> * expansion);  // Elements of the source
  static constexpr int units = arch::widest_access / (sizeof(T) * expansion);

  struct origin {
    const T* data;
    index_t offset;  // Kept apart, since a packed item may start in mid-byte
  };

  SMALTI_INLINE static index_t magnitude(index_t x) { return max(x, -x); }
  SMALTI_INLINE bool transposes() const { return magnitude(copy.from.leading) < magnitude(copy.step); }

  /// The packets of one line that a block writes. Two make a whole sector of the cache.
  SMALTI_INLINE int width() const { return transposes() ? 2 : 8; }
  SMALTI_INLINE int packets() const { return static_cast<int>(bytes_of<T>(copy.to.leading) / arch::widest_access); }
  SMALTI_INLINE int blocks_along() const { return ceil_div(packets(), width()); }
  SMALTI_INLINE int blocks_across() const { return ceil_div<unsigned>(copy.line_count, max_threads / width()); }

  SMALTI_INLINE origin start_of(int item) const {
    if (copy.from.pointers == nullptr) return {copy.from.data, item * copy.from.item_stride};
    return {copy.from.pointers[item], copy.from.item_stride};
  }

  /// `count` elements from data[offset] on, and then zeros.
  SMALTI_INLINE arch::packet<T, units> gathered(const T* data, index_t offset, int count) const {
    arch::packet<T, units> result{};
    if constexpr (is_sub_byte<T>) {
      constexpr int per_byte = 8 / bits_of<T>;
      const bool has_whole_bytes = copy.step == 1 && offset % per_byte == 0 && count == per_packet;
      if (has_whole_bytes) return adjacent(advanced(data, offset));
      repeat<units>([&](int byte) {
        for (int e = byte * per_byte; e < min(count, (byte + 1) * per_byte); ++e) {
          const int value = unpacked(data, offset + e * copy.step) & ((1 << bits_of<T>)-1);
          result.values[byte].bits |= value << (e % per_byte * bits_of<T>);
        }
      });
    } else {
      if (copy.step == 1 && count == per_packet) return adjacent(data + offset);
      repeat<units>([&](int e) {
        if (e < count) result.values[e] = observed(data + (offset + e * copy.step), access::read);
      });
    }
    return result;
  }

  SMALTI_INLINE static arch::packet<T, units> adjacent(const T* from) {
    if (arch::is_aligned<units * sizeof(T)>(from)) return arch::load_packet<units>(from);
    arch::packet<T, units> result;
    repeat<units>([&](int e) { result.values[e] = observed(from + e, access::read); });
    return result;
  }

  SMALTI_INLINE void write(T* to, const arch::packet<T, units>& source) const {
    if constexpr (expansion == 1) {
      arch::store_packet(to, source);
    } else {
      const auto words = arch::bit_cast<arch::packet<unsigned, 2>>(source);
      arch::packet<unsigned, 4> recoded;
      repeat<4>([&](int w) { recoded.values[w] = Recoding{}(words.values[w / 2], w % 2, copy.is_left); });
      arch::store_packet(reinterpret_cast<unsigned*>(to), recoded);
    }
  }
};

}  // namespace smalti::detail::matmul
