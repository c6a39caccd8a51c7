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
    const seat mine = find_seat();
    if (mine.line >= copy.line_count || mine.packet >= packets()) return;
    const index_t first = index_t{mine.packet} * per_packet;
    const int count = static_cast<int>(min<index_t>(copy.length - first, per_packet));
    const bool is_scattered = copy.from.pointers != nullptr;
    const T* const data = is_scattered ? copy.from.pointers[mine.item] : copy.from.data;
    const index_t start = (is_scattered ? 1 : mine.item) * copy.from.item_stride + first * copy.step;
    T* const to = advanced(copy.to.data, mine.item * copy.to.item_stride) + index_t{mine.packet} * units * expansion;

    const auto copy_lines = [&](auto lines_at_once, index_t line, auto gather) SMALTI_INLINE_LAMBDA {
      source sources[lines_at_once.value];
      repeat<lines_at_once.value>(
          [&](int r) { sources[r] = gather(start + (line + r * spacing) * copy.from.leading); });
      repeat<lines_at_once.value>(
          [&](int r) { write(advanced(to, (line + r * spacing) * copy.to.leading), sources[r]); });
    };
    if (count < per_packet || mine.line + block_lines - spacing >= copy.line_count || !has_whole_bytes(start)) {
      SMALTI_NO_UNROLL
      for (index_t line = mine.line; line < min<index_t>(mine.line + block_lines, copy.line_count); line += spacing) {
        copy_lines(constant<1>{}, line, [&](index_t at) { return padded(data, at, count); });
      }
    } else if (copy.step == 1) {  // Its addresses are constants apart.
      copy_lines(constant<rounds>{}, mine.line, [&](index_t at) { return whole(advanced(data, at), 1); });
    } else if constexpr (!is_sub_byte<T>) {
      copy_lines(constant<rounds>{}, mine.line, [&](index_t at) { return whole(data + at, copy.step); });
    }
  }

 private:
  static constexpr int expansion = is_same<Recoding, no_recoding> ? 1 : 2;
  static constexpr int units = arch::widest_access / (sizeof(T) * expansion);
  static constexpr int per_packet = 8 * arch::widest_access / (bits_of<T> * expansion);  // In elements of the source
  using source = arch::packet<T, units>;

  // A block writes 16 packets of each of 64 lines. A thread has one packet in every 16th line, all in flight at once.
  static constexpr int block_packets = 16;
  static constexpr int spacing = max_threads / block_packets;
  static constexpr int rounds = 4;
  static constexpr int block_lines = rounds * spacing;

  struct seat {
    int item, packet;
    index_t line;
  };

  SMALTI_INLINE int packets() const { return static_cast<int>(bytes_of<T>(copy.to.leading) / arch::widest_access); }
  SMALTI_INLINE int blocks_along() const { return ceil_div(packets(), block_packets); }
  SMALTI_INLINE int blocks_across() const { return ceil_div<unsigned>(copy.line_count, block_lines); }

  /// Neighbouring blocks, and neighbouring lanes, are neighbours in the source. In a transpose, pairs of lanes still
  /// write whole sectors of the cache.
  SMALTI_INLINE seat find_seat() const {
    const bool transposes = max(copy.from.leading, -copy.from.leading) < max(copy.step, -copy.step);
    const unsigned fast = transposes ? blocks_across() : blocks_along();
    const unsigned slow = transposes ? blocks_along() : blocks_across();
    const unsigned block = block_index().x;
    const int item = static_cast<int>(block / fast / slow);
    const int inner = static_cast<int>(block % fast);
    const int outer = static_cast<int>(block / fast % slow);
    const int thread = thread_index().x;
    if (!transposes) {
      return {item, inner * block_packets + thread % block_packets, outer * block_lines + thread / block_packets};
    }
    return {item, outer * block_packets + thread / (2 * spacing) * 2 + thread % 2,
            inner * block_lines + thread / 2 % spacing};
  }

  /// Whether packed elements can be copied a byte at a time.
  SMALTI_INLINE bool has_whole_bytes(index_t start) const {
    return !is_sub_byte<T> || (copy.step == 1 && (start | copy.from.leading) * bits_of<T> % 8 == 0);
  }

  SMALTI_INLINE static source whole(const T* from, index_t step) {
    source result;
    repeat<units>([&](int e) { result.values[e] = observed(from + e * step, access::read); });
    return result;
  }

  /// `count` elements from data[at] on, and then zeros.
  SMALTI_INLINE source padded(const T* data, index_t at, int count) const {
    source result{};
    repeat<units>([&](int unit) {
      if constexpr (is_sub_byte<T>) {
        constexpr int per_byte = 8 / bits_of<T>;
        SMALTI_NO_UNROLL
        for (int e = unit * per_byte; e < min(count, (unit + 1) * per_byte); ++e) {
          const int value = unpacked(data, at + e * copy.step) & (0xff >> (8 - bits_of<T>));
          result.values[unit].bits |= value << (e % per_byte * bits_of<T>);
        }
      } else if (unit < count) {
        result.values[unit] = observed(data + (at + unit * copy.step), access::read);
      }
    });
    return result;
  }

  SMALTI_INLINE void write(T* to, const source& elements) const {
    if constexpr (expansion == 1) {
      arch::store_packet(to, elements);
    } else {
      const auto words = arch::bit_cast<arch::packet<unsigned, 2>>(elements);
      arch::packet<unsigned, 4> recoded;
      repeat<4>([&](int w) { recoded.values[w] = Recoding{}(words.values[w / 2], w % 2, copy.is_left); });
      arch::store_packet(reinterpret_cast<unsigned*>(to), recoded);
    }
  }
};

}  // namespace smalti::detail::matmul
