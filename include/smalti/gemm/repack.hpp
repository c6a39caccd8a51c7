// Copies a factor of any layout and alignment into aligned lines.
//
// A block takes a tile of 16 packets of 64 lines. Its threads gather the packets element by element, with neighbouring
// lanes on neighbouring elements, and trade them in shared memory so that they write whole lines of the cache.
#pragma once

#include <smalti/arch/barrier.hpp>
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
  static constexpr int side = 16;   // The threads form a square.
  static constexpr int rounds = 4;  // A thread's packets, `side` lines apart, whose loads are all in flight at once
  static constexpr int tile_lines = rounds * side;
  static constexpr int max_threads = side * side;
  static constexpr int shared_bytes = tile_lines * (side + 1) * arch::widest_access;

  repacking<T> copy;

  long double blocks() const { return static_cast<long double>(tiles_along()) * tiles_across() * copy.items; }

  SMALTI_INLINE void operator()() const {
    const bool transposes = max(copy.from.leading, -copy.from.leading) < max(copy.step, -copy.step);
    const tile mine = find_tile(transposes);
    const int fast = thread_index().x % side;
    const int slow = thread_index().x / side;
    gather(mine, transposes ? fast : slow, transposes ? slow : fast);
    arch::block_barrier();
    if (mine.first_packet + fast >= packets()) return;
    const lines<T> to{advanced(copy.to.data, mine.item * copy.to.item_stride), copy.to.leading};
    repeat<rounds>([&](int r) {
      const int line = slow + r * side;
      if (line >= mine.lines) return;
      write(to.address(mine.first_line + line, index_t{mine.first_packet + fast} * per_packet * expansion),
            arch::load_packet<units>(slot(line, fast)));
    });
  }

 private:
  static constexpr int expansion = is_same<Recoding, no_recoding> ? 1 : 2;
  static constexpr int units = arch::widest_access / (sizeof(T) * expansion);
  static constexpr int per_packet = 8 * arch::widest_access / (bits_of<T> * expansion);  // In elements of the source
  using source = arch::packet<T, units>;

  struct tile {
    int item, first_packet, first_line, lines;
  };

  SMALTI_INLINE index_t packets() const { return bytes_of<T>(copy.to.leading) / arch::widest_access; }
  SMALTI_INLINE int tiles_along() const { return static_cast<int>(ceil_div<index_t>(packets(), side)); }
  SMALTI_INLINE int tiles_across() const { return ceil_div<unsigned>(copy.line_count, tile_lines); }

  /// The odd pitch avoids bank conflicts either way.
  SMALTI_INLINE static T* slot(int line, int packet) {
    return shared_memory<T>() + (line * (side + 1) + packet) * units;
  }

  /// Blocks that run together are neighbours in the source.
  SMALTI_INLINE tile find_tile(bool transposes) const {
    const unsigned inner = transposes ? tiles_across() : tiles_along();
    const unsigned outer = transposes ? tiles_along() : tiles_across();
    const unsigned block = block_index().x;
    const int fast = static_cast<int>(block % inner);
    const int slow = static_cast<int>(block / inner % outer);
    const int first_line = (transposes ? fast : slow) * tile_lines;
    return {static_cast<int>(block / inner / outer), (transposes ? slow : fast) * side, first_line,
            min(tile_lines, copy.line_count - first_line)};
  }

  /// Fills one slot of every 16th line of the tile, from `line` on.
  SMALTI_INLINE void gather(const tile& mine, int line, int packet) const {
    const index_t first = index_t{mine.first_packet + packet} * per_packet;
    const int count = static_cast<int>(min<index_t>(copy.length - first, per_packet));
    const bool is_scattered = copy.from.pointers != nullptr;
    const T* const data = is_scattered ? copy.from.pointers[mine.item] : copy.from.data;
    const index_t start = (is_scattered ? 1 : mine.item) * copy.from.item_stride + mine.first_line * copy.from.leading +
                          first * copy.step;

    if (count < per_packet || !has_whole_bytes(start)) {
      SMALTI_DETAIL_NO_UNROLL
      for (; line < mine.lines; line += side) {
        arch::store_packet(slot(line, packet), padded(data, start + line * copy.from.leading, count));
      }
      return;
    }
    const auto gather_whole = [&](index_t step) SMALTI_INLINE_LAMBDA {
      source sources[rounds];
      repeat<rounds>([&](int r) {  // Reading the last line again is cheaper than a branch.
        sources[r] = whole(advanced(data, start + min(line + r * side, mine.lines - 1) * copy.from.leading), step);
      });
      repeat<rounds>([&](int r) { arch::store_packet(slot(line + r * side, packet), sources[r]); });
    };
    is_sub_byte<T> || copy.step == 1 ? gather_whole(1) : gather_whole(copy.step);  // A constant step saves addresses.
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
        SMALTI_DETAIL_NO_UNROLL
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
