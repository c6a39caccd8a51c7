// The LDL^T factorisation with the diagonal pivoting of Bunch and Kaufman.
#pragma once

#include <smalti/lapack/diagonal_block.hpp>

namespace smalti::detail {

/// The block of a step. Row and column `partner` become its last ones.
struct chosen_block {
  int partner;
  bool is_pair;
};

/// Picks the block at step k from two columns: column k, and the rival that its largest element points to.
template <class Crew, class Matrix>
SMALTI_INLINE chosen_block choose_block(Crew crew, Matrix& A, spot k, bool is_open) {
  using T = typename Matrix::scalar;
  constexpr T alpha = T(0.6403882032022076);  // (1 + sqrt(17)) / 8 gives the least bound on the growth of elements.

  T diagonal = 0;
  T my_largest = 0;
  int my_row = 0;
  if (is_open) {
    const auto column = A.column(k);
    diagonal = arch::abs(column[k].get());
    crew.scanned().each(k.next(), [&](spot i) {
      const T magnitude = arch::abs(column[i].get());
      my_row = magnitude > my_largest ? i.index() : my_row;
      my_largest = magnitude > my_largest ? magnitude : my_largest;
    });
  }
  const T column_max = crew.largest(my_largest);
  const bool is_in_doubt = diagonal < alpha * column_max;
  if (!crew.anywhere(is_in_doubt)) return {k.index(), false};

  const int row = static_cast<int>(~crew.largest(my_largest == column_max ? ~static_cast<unsigned>(my_row) : 0U));
  T rival_diagonal = 0;
  T rival_max = column_max;
  if (is_in_doubt) {
    const spot r = spot_between(row, k.low + 1, A.rows() - 1);
    const auto rival = A.cross(r);
    rival_diagonal = arch::abs(A.diagonal()[r].get());
    crew.scanned().each(k.next(), [&](spot i) {
      const T magnitude = arch::abs(rival[i].get());
      rival_max = i.index() != row && magnitude > rival_max ? magnitude : rival_max;
    });
  }
  // Both tests are monotonic in the rival's largest element, so votes take the place of a third reduction.
  const T scale = unit_scale(column_max);
  const T unit = column_max * scale;
  const bool stays = crew.any((diagonal * scale) * (rival_max * scale) >= alpha * unit * unit);
  const bool rival_is_small = crew.any(rival_diagonal < alpha * rival_max);
  return is_in_doubt && !stays ? chosen_block{row, rival_is_small} : chosen_block{k.index(), false};
}

/// Exchanges the last row and column of the block at k with its partner's, in the matrix that starts at (k, k).
template <class Crew, class Matrix>
SMALTI_INLINE void exchange_symmetric(Crew crew, Matrix& A, spot k, chosen_block chosen) {
  const spot last = k.next_if(chosen.is_pair);
  const auto first = A.column(k);
  const auto own = A.column(last);
  const auto partner = A.cross(spot_between(chosen.partner, k.low + 1, A.rows() - 1));
  crew.written().each(k, [&](spot i) SMALTI_INLINE_LAMBDA {
    if (i.index() == last.index()) return;
    // The element where the two meet stays, and the two on the diagonal change places instead.
    const auto below = either(i.index() == chosen.partner, own[last], own[i]);
    swap_cells(either(at_most(i, k), first[last], below), partner[i]);
  });
}

/// Takes the block in columns k to `last` out of the rest of the matrix, and leaves L below it, if `wanted`.
template <class Crew, class Matrix, class T>
SMALTI_INLINE void eliminate_block(Crew crew, Matrix& A, spot k, spot last, const diagonal_block<T>& block,
                                   bool wanted) {
  const auto first = A.column(k);
  const auto second = A.column(last);  // The same column, if the block is 1 x 1
  const auto beside = [&](spot i) { return couple<T>{first[i].get(), second[i].get()}; };
  const auto multipliers = [&](spot i) { return block.solve(beside(i)); };
  const auto down = crew.rows().gather(last.next(), multipliers, wanted);
  if (wanted) {
    const auto across = crew.cols().gather(last.next(), beside);
    crew.rows().each(last.next(), [&](spot i) SMALTI_INLINE_LAMBDA {
      const couple<T> l = down(i);
      crew.cols().each(last.next(), i, [&](spot j) SMALTI_INLINE_LAMBDA {
        const couple<T> c = across(j);
        const auto a = A.element(i, j);
        a.set(a.get() - l.first * c.first - l.second * c.second);
      });
    });
  }
  crew.sync();
  if (!wanted || crew.cols().seat != 0) return;
  crew.rows().each(last.next(), [&](spot i) SMALTI_INLINE_LAMBDA {
    const couple<T> l = down(i);
    second[i].set(l.second);
    first[i].set(l.first);
  });
}

/// Factors the lower triangle. Steps of both sizes run the same code, so that crews that share a warp stay together.
template <class Crew, class Matrix, class Pivots>
SMALTI_INLINE int factor_bunch_kaufman(Crew crew, Matrix& A, Pivots pivots) {
  using T = typename Matrix::scalar;
  first_failure failure;
  crew.walk([&](auto now, bool is_open) SMALTI_INLINE_LAMBDA {
    const spot k = spot_of(now);
    const chosen_block chosen = choose_block(crew, A, k, is_open);
    const spot last = k.next_if(chosen.is_pair);
    const bool writes = is_open && crew.writes();
    crew.sync();
    if (writes && chosen.partner != last.index()) exchange_symmetric(crew, A, k, chosen);
    crew.sync();

    diagonal_block<T> block;
    if (is_open) {
      block = block_at(A, k, chosen.is_pair);
      failure.note(now, !block.is_sound());
    }
    eliminate_block(crew, A, k, last, block, writes);
    if (is_open && takes_part(crew.team())) {
      const int pivot = chosen.is_pair ? -chosen.partner - 1 : chosen.partner + 1;
      crew.written().each(k, last, [&](spot i) { pivots.moved(i.offset, 0).store(i.low, 0, pivot); });
    }
    return chosen.is_pair ? 2 : 1;
  });
  return failure.info();
}

template <class Scope, class Matrix, class Pivots>
SMALTI_INLINE int bunch_kaufman(Scope scope, Matrix L, Pivots pivots) {
  return run_crew(scope, L, [&](auto crew) SMALTI_INLINE_LAMBDA {
    auto held = take_up(crew, L);
    const int info = factor_bunch_kaufman(crew, held, pivots);
    held.write_back(true);
    return info;
  });
}

}  // namespace smalti::detail
