// The products of a row_team. Its rows of the matrix lie in place, in registers, or on a shelf in shared memory.
#pragma once

#include <smalti/structured/block_rows.hpp>
#include <smalti/structured/iteration.hpp>
#include <smalti/structured/row_team.hpp>

namespace smalti::detail {

/// A member's rows of a matrix with Bandwidth blocks on each side of the diagonal, as packets of 16 bytes.
template <class T, class Layout, int Bandwidth>
struct packed_rows {
  static constexpr int width = Layout::width;
  static constexpr int slots = Layout::slots;
  static constexpr int wide = arch::widest_access / sizeof(T);
  static constexpr int elements = (2 * Bandwidth + 1) * width * slots;
  static constexpr int packets = ceil_div(elements, wide);
  static constexpr int shelf_elements = (packets | 1) * wide;  // An odd number of packets spreads over the banks.

  arch::packet<T, wide> held[packets] = {};

  template <class Team, class Matrix>
  SMALTI_INLINE packed_rows(const Team& team, const Matrix& A) {
    team.each([&](own_row e) SMALTI_INLINE_LAMBDA {
      if (!team.is_real(e)) return;
      along_block_row(A, team.block_in_system(e), [&](int side, auto block) SMALTI_INLINE_LAMBDA {
        along_row<width>(block, e.row, [&](int j, T a) SMALTI_INLINE_LAMBDA {
          const int at = ((side + Bandwidth) * width + j) * slots + e.slot;
          held[at / wide].values[at % wide] = a;
        });
      });
    });
  }

  /// y = the rows whose packets are packet(0), packet(1) and so on, times the vector on the board.
  template <class Team, class Packets, class Vector>
  SMALTI_INLINE static void multiply(const Team& team, Packets packet, Vector& y) {
    team.each([&](own_row e) SMALTI_INLINE_LAMBDA {
      if (e.slot != 0) return;  // All slots share each load.
      const T* const board = team.on_board(e) - Bandwidth * team.pitch();
      arch::packet<T, wide> a{};
      arch::packet<T, wide> x{};
      Vector sums{};
      repeat<elements>([&](int at) SMALTI_INLINE_LAMBDA {
        const int slot = at % slots;
        const int j = at / slots % width;
        if (at % wide == 0) a = packet(at / wide);
        if (j % wide == 0 && slot == 0) x = arch::load_packet<wide>(board + at / slots / width * team.pitch() + j);
        sums.values[slot] += a.values[at % wide] * x.values[j % wide];
      });
      y = sums;
    });
  }
};

/// The same in shared memory, where `mine` has room for Packed::shelf_elements.
template <class T, class Packed>
struct shelved_rows {
  T* mine;

  SMALTI_INLINE shelved_rows(const Packed& rows, T* room) : mine(room) {
    repeat<Packed::packets>([&](int p) { arch::store_packet(mine + p * Packed::wide, rows.held[p]); });
  }
};

// y = A x, for each kind of A.

template <class Team, class Matrix, class Vector>
SMALTI_INLINE void multiply(Team& team, const Matrix& A, Vector& x, Vector& y) {
  team.post(x);
  team.each([&](own_row e) SMALTI_INLINE_LAMBDA {
    const auto of_x = [&](int side, int j) {
      return observed(team.on_board(e) + side * team.pitch() + j, access::read);
    };
    y[e] = team.is_real(e) ? row_times(A, team.block_in_system(e), e.row, of_x) : 0;
  });
}

template <class Team, class T, class Layout, int Bandwidth, class Vector>
SMALTI_INLINE void multiply(Team& team, const packed_rows<T, Layout, Bandwidth>& A, Vector& x, Vector& y) {
  team.post(x);
  A.multiply(
      team, [&](int p) SMALTI_INLINE_LAMBDA { return A.held[p]; }, y);
}

template <class Team, class T, class Packed, class Vector>
SMALTI_INLINE void multiply(Team& team, const shelved_rows<T, Packed>& A, Vector& x, Vector& y) {
  team.post(x);
  Packed::multiply(
      team, [&](int p) { return arch::load_packet<Packed::wide>(A.mine + p * Packed::wide); }, y);
}

template <class Team, class Vector>
SMALTI_INLINE void multiply(Team& team, const no_preconditioner_t& /*identity*/, Vector& x, Vector& y) {
  team.each([&](own_row e) SMALTI_INLINE_LAMBDA { y[e] = x[e]; });
}

}  // namespace smalti::detail
