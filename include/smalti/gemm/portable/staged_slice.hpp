// The part of a factor that a block holds in shared memory at one time.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/gemm/operand.hpp>

namespace smalti::detail::matmul {

/// Narrow elements move in words of several.
template <class T>
inline constexpr int word_bytes = max<int>(sizeof(T), 4);

/// In place of a swizzle: the slice has a line for each word of k, though the factor is K-major.
inline constexpr int turned = -1;

/// A place in a slice of Extent rows of A or columns of B, by Depth elements of k. The slice keeps the factor's lines.
/// If a load reads Swizzle bytes from each of several lines, the lines permute such units to put them in different
/// banks. Padding would do that too, but take more shared memory.
template <class Factor, int Extent, int Depth, int Swizzle>
class staged_slice {
 public:
  using factor = Factor;
  using element = typename Factor::element;
  static constexpr bool is_turned = Swizzle == turned;
  static constexpr int extent = Extent;
  static constexpr int depth = Depth;
  static constexpr int word = word_bytes<element>;

  // As the factor has them
  static constexpr int lines = Factor::is_k_major ? Extent : Depth;
  static constexpr int line_bytes = bytes_of<element>(Factor::is_k_major ? Depth : Extent);

  static constexpr int pitch = is_turned ? Extent * word + arch::widest_access : line_bytes;
  static constexpr int bytes = round_up((is_turned ? line_bytes / word : lines) * pitch, 128);

  SMALTI_INLINE explicit staged_slice(char* start, unsigned offset = 0) : start_(start), offset_(offset) {}

  SMALTI_INLINE char* address() const { return start_ + offset_; }

  /// Moves down and along the factor's lines. Successive moves must not carry into each other's bits. Then one by a
  /// constant costs at most an XOR, which the compiler takes out of the loop.
  SMALTI_INLINE staged_slice moved_in_lines(unsigned line, unsigned byte) const {
    if constexpr (is_turned) {
      return staged_slice(start_ + (byte / word * pitch + line * word));
    } else if constexpr (Swizzle == 0) {
      return staged_slice(start_ + (line * pitch + byte));
    } else {
      constexpr unsigned span = min(line_bytes, 128);
      const unsigned swizzled = byte % span ^ line / (128 / span) * Swizzle % span;
      return staged_slice(start_ + (line * pitch + byte / span * span), offset_ ^ swizzled);
    }
  }

  /// The same in elements. Narrow ones move by whole bytes.
  SMALTI_INLINE staged_slice moved(unsigned mn, unsigned k) const {
    constexpr unsigned bits = bits_of<element>;
    const unsigned along = Factor::is_k_major ? k : mn;
    return moved_in_lines(Factor::is_k_major ? mn : k, bits < 8 ? along * bits / 8 : along * (bits / 8));
  }

  template <class T, int Count = 1>
  SMALTI_INLINE arch::packet<T, Count> read(source_line where = {}) const {
    return arch::load_packet<Count>(reinterpret_cast<const T*>(address()), where);
  }

 private:
  char* start_;
  unsigned offset_;  // The part that is swizzled
};

}  // namespace smalti::detail::matmul
