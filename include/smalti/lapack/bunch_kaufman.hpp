// The LDL^T factorisation with the diagonal pivoting of Bunch and Kaufman.
#pragma once

#include <smalti/lapack/diagonal_block.hpp>

namespace smalti::detail {

/// The block of a step. Row and column `partner` become its last ones.
struct chosen_block {
  int partner;
  bool is_pair;
};

/// Picks the block at step k from two columns: column k, and the one that its largest element points to.
template <class Crew, class Matrix>
SMALTI_INLINE chosen_block choose_block(Crew crew, const Matrix& A, spot k, bool is_open) {
  using T = typename Matrix::scalar;
  constexpr T alpha = T(0.6403882032022076);  // (1 + sqrt(17)) / 8 gives the least bound on the growth of elements.

  T diagonal = 0;
  T my_largest = 0;
  int my_row = 0;
  if (is_open) {
    diagonal = arch::abs(A.get(k, k));
    crew.scanned().each(k.next(), [&](spot i) {
      const T magnitude = arch::abs(A.get(i, k));
      my_row = magnitude > my_largest ? i.index() : my_row;
      my_largest = magnitude > my_largest ? magnitude : my_largest;
    });
  }
  const T column_max = crew.largest(my_largest);
  const bool is_in_doubt = column_max > 0 && diagonal < alpha * column_max;
  if (!crew.anywhere(is_in_doubt)) return {k.index(), false};

  const int row = static_cast<int>(~crew.largest(my_largest == column_max ? ~static_cast<unsigned>(my_row) : 0U));
  T rival_diagonal = 0;
  T rival_max = column_max;
  if (is_in_doubt) {
    crew.name({k.low + 1, A.rows() - 1, row - k.low - 1}, [&](spot r, bool is_it) SMALTI_INLINE_LAMBDA {
      T largest = column_max;
      crew.scanned().each(k.next(), [&](spot i) {
        const T magnitude = arch::abs(A.get_mirrored(i, r));
        largest = i.index() != r.index() && magnitude > largest ? magnitude : largest;
      });
      rival_max = is_it ? largest : rival_max;
      rival_diagonal = is_it ? arch::abs(A.get(r, r)) : rival_diagonal;
    });
  }
  // Both tests are monotonic in the rival's largest element, so votes take the place of a third reduction. The first is
  // strict, so that a bound that underflows does not let a zero pass.
  const bool stays = crew.any(diagonal > alpha * column_max * pivot_divisor<T>(rival_max)(column_max));
  const bool rival_is_small = crew.any(rival_diagonal < alpha * rival_max);
  return is_in_doubt && !stays ? chosen_block{row, rival_is_small} : chosen_block{k.index(), false};
}

/// Exchanges rows and columns a < b of the symmetric matrix that starts at (k, k), if `wanted`.
template <class Crew, class Matrix>
SMALTI_INLINE void exchange_symmetric(Crew crew, Matrix& A, spot k, spot a, spot b, bool wanted) {
  crew.written().each(k, [&](spot i) SMALTI_INLINE_LAMBDA {
    if (i.index() == a.index()) return;  // Element (b, a) stays, and the two on the diagonal change places.
    const spot j = i.index() == b.index() ? a : i;
    const auto in_a = A.get_mirrored(j, a);
    const auto in_b = A.get_mirrored(i, b);
    A.set_mirrored(j, a, wanted ? in_b : in_a);
    A.set_mirrored(i, b, wanted ? in_a : in_b);
  });
}

/// Factors the lower triangle. Crews that share a warp take every step together, and the second column of a 2 x 2 block
/// is a step at which its crew only looks on.
template <class Crew, class Matrix, class Pivots>
SMALTI_INLINE int factor_bunch_kaufman(Crew crew, Matrix& A, Pivots pivots) {
  using T = typename Matrix::scalar;
  first_failure failure;
  bool is_open = true;
  crew.template sweep<direction::forward>([&](auto now) SMALTI_INLINE_LAMBDA {
    const spot k = spot_of(now);
    if (!crew.anywhere(is_open)) {
      is_open = true;
      return;
    }
    const chosen_block chosen = choose_block(crew, A, k, is_open);
    const bool is_pair = chosen.is_pair && k.low + 1 < A.rows();
    const spot last = k.next_if(is_pair);
    const bool writes = is_open && crew.writes();

    crew.sync();
    if (writes && chosen.partner != last.index()) {
      crew.name(last, [&](spot a, bool is_a) SMALTI_INLINE_LAMBDA {
        crew.name({a.low + 1, A.rows() - 1, chosen.partner - a.low - 1},
                  [&](spot b, bool is_b) SMALTI_INLINE_LAMBDA { exchange_symmetric(crew, A, k, a, b, is_a && is_b); });
      });
    }
    crew.sync();

    const auto beside = [&](spot i) { return couple<T>{A.get(i, k), is_pair ? A.get(i, k.next()) : T(0)}; };
    const auto block = block_at(A, k, is_pair, is_open);
    if (writes) {
      const auto down = crew.rows().gather(last.next(), beside);
      const auto across = crew.cols().gather(last.next(), beside);
      crew.rows().each(last.next(), [&](spot i) SMALTI_INLINE_LAMBDA {
        const couple<T> l = block.solve(down(i));
        crew.cols().each(last.next(), i, [&](spot j) SMALTI_INLINE_LAMBDA {
          const couple<T> c = across(j);
          A.set(i, j, A.get(i, j) - l.first * c.first - l.second * c.second);
        });
      });
    }
    crew.sync();

    if (writes) {
      crew.written().each(last.next(), [&](spot i) SMALTI_INLINE_LAMBDA {
        const couple<T> l = block.solve(beside(i));
        A.set(i, k, l.first);
        if (is_pair) A.set(i, k.next(), l.second);
      });
    }
    if (is_open && is_leader(crew.team())) {
      pivots.store(k.index(), 0, is_pair ? -chosen.partner - 1 : chosen.partner + 1);
      if (is_pair) pivots.store(k.index() + 1, 0, -chosen.partner - 1);
    }
    failure.note(now, is_open && !block.is_sound());
    is_open = !is_pair;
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
