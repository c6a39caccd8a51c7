// Batched products of any size. A block sums one piece of one C, while the next slices of A and B are on their way.
#pragma once

#include <smalti/blas/formula.hpp>
#include <smalti/blas/mma_accumulator.hpp>
#include <smalti/blas/trmm.hpp>
#include <smalti/gemm/portable/pipeline.hpp>
#include <smalti/host/slice.hpp>

namespace smalti::detail {

/// The numbers are those of a panel_plan.
template <int Rows, int Cols, int Depth, int Down, int Across, int Stages, int MinBlocks, class Formula, class Left,
          class Right, class Result>
struct panel_kernel {
  /// The result is then B. A piece has all its rows, so no other block reads what this one writes.
  static constexpr bool is_in_place = Formula::kind == product::triangular;

  static_assert(Rows == Cols || !Formula::updates_triangle);
  static_assert(!is_in_place || (Result::item::is_static && Result::item::static_rows <= Rows));

  using smalti_kernel_tag = void;
  using T = typename Result::item::scalar;
  static constexpr bool uses_mma = is_same<T, double>;
  static constexpr int members = uses_mma ? arch::warp_size : 1;  // That share one seat
  static constexpr int max_threads = Down * Across * members;
  static constexpr int min_blocks = MinBlocks;

  /// A triangle in one piece needs half the sums, and its slices serve both sides of the product.
  static constexpr bool is_triangle =
      Formula::updates_triangle && Result::item::is_static && Result::item::static_rows <= Rows;
  static constexpr bool has_one_slice = is_triangle && Formula::kind == product::rank_k;

  template <class View>
  using left_slice = slice<View, Rows, Depth, max_threads>;
  template <class View>
  using right_slice = slice<View, Depth, Cols, max_threads>;
  using left_factor = decltype(Formula::left(declared<typename Left::item>()));
  using right_factor = decltype(Formula::right(declared<typename Right::item>()));
  template <class First, class Second>
  static constexpr int pair_elements = left_slice<First>::elements +
                                       (has_one_slice ? 0 : right_slice<Second>::elements);

  /// The second term of a rank-2k update exchanges A and B, whose slices may be padded differently.
  static constexpr int stage_elements =
      max(pair_elements<left_factor, right_factor>,
          Formula::products == 2
              ? pair_elements<typename Right::item, decltype(transposed(declared<typename Left::item>()))>
              : 0);
  static constexpr int shared_bytes = Stages * stage_elements * sizeof(T);

  /// Longer runs need fewer loads, but make the edge of a triangle coarser. On the tensor cores they are the tiles.
  static constexpr int run = uses_mma ? 8 : min(longest_run<T>(Rows / Down), is_triangle ? 2 : Rows);
  static constexpr int col_run = uses_mma ? 16 : min(longest_run<T>(Cols / Across), 2);
  using sums =
      conditional<is_triangle,
                  triangle_sums<Result::item::form, Down * run, Across * col_run, col_run, true, Formula::products>,
                  all_sums>;
  using accumulator = conditional<uses_mma, mma_accumulator<Rows / Down, Cols / Across, sums>,
                                  fma_accumulator<T, Rows / Down, Cols / Across, run, sums>>;

  Left A;
  Right B;
  Result C;
  T alpha, beta;

  SMALTI_INLINE unsigned pieces_down() const { return ceil_div<unsigned>(C.shape().rows(), Rows); }
  SMALTI_INLINE unsigned pieces_across() const { return ceil_div<unsigned>(C.shape().cols(), Cols); }

  SMALTI_INLINE void operator()() const {
    const auto number = static_cast<unsigned>(block_index().x);
    const index_t item = number / pieces_down() / pieces_across();
    const int i = static_cast<int>(number % pieces_down() * Rows);
    const int j = static_cast<int>(number / pieces_down() % pieces_across() * Cols);
    if (misses_triangle(Result::item::form, i, j, Rows, Cols)) return;
    const auto seat = static_cast<unsigned>(thread_index().x) % max_threads / members;
    accumulator sum({Down, Across, static_cast<int>(seat % Down), static_cast<int>(seat / Down)}, 0, 0);
    const bool adds = alpha != T(0) && A.shape().cols() > 0;
    if (adds) add_terms(sum, Formula::left(A[item]), Formula::right(B[item]), i, j);
    if constexpr (is_in_place) {
      // An infinity in B has met the zeros of A, in rows that do not use it. trmm's own steps never multiply those.
      if (any(block<max_threads>{}, sum.has_nan())) return redo_piece(item, j);
    }
    const T factor = adds ? Formula::factor(alpha) : T(0);
    if constexpr (Formula::updates_triangle) {
      sum.store(Formula::result(C[item]), factor, beta, i, j);
    } else {
      sum.store(piece_of(C[item], i, j), factor, is_in_place ? T(0) : beta);  // trmm has no beta.
    }
  }

 private:
  /// The rest of C from (i, j) on. Where static sizes leave no edge, its extents tell the compiler so.
  template <class View>
  SMALTI_INLINE static auto piece_of(View whole, int i, int j) {
    if constexpr (View::is_static && View::static_rows % Rows == 0 && View::static_cols % Cols == 0) {
      return part<Rows, Cols>(whole, i, j, Rows, Cols);
    } else {
      return submatrix(whole, i, j, whole.rows() - i, whole.cols() - j);
    }
  }

  SMALTI_INLINE void redo_piece(index_t item, int j) const {
    const auto whole = C[item];
    const auto piece = submatrix(whole, 0, j, whole.rows(), min(whole.cols() - j, Cols));
    trmm(no_trailing_sync(block<max_threads>{}), alpha, A[item], piece);
  }

  SMALTI_INLINE static T* stage(unsigned number) { return shared_memory<T>() + number % Stages * stage_elements; }

  /// Calls add(a, b) for each pair of slices of the piece at (i, j). Or it stops before slice `end`, with the next ones
  /// on their way, and another call resumes there as `first`.
  template <class First, class Second, class Add>
  SMALTI_INLINE static void stream(First left, [[maybe_unused]] Second right, int i, [[maybe_unused]] int j, Add add,
                                   int first = 0, int end = dynamic) {
    [[maybe_unused]] constexpr int right_start = left_slice<First>::elements;
    const int slices = static_cast<int>(ceil_div<unsigned>(left.cols(), Depth));
    const auto turn = [&](int s, int next) SMALTI_INLINE_LAMBDA {
      if (next < slices) {
        left_slice<First>(stage(next)).fetch(left, i, next * Depth);
        if constexpr (!has_one_slice) right_slice<Second>(stage(next) + right_start).fetch(right, next * Depth, j);
      }
      if (s < 0) return;
      const auto a = left_slice<First>(stage(s)).view();
      if constexpr (has_one_slice) {
        add(a, Formula::primed(a));
      } else {
        add(a, right_slice<Second>(stage(s) + right_start).view());
      }
    };
    stream_slices<Stages>(first == 0 ? 1 - Stages : first, end == dynamic ? slices : min(end, slices), turn);
  }

  /// An accumulator for factors in global memory.
  struct streaming_accumulator {
    accumulator& sum;
    int i, j;

    template <class First, class Second, class... Map>
    SMALTI_INLINE void add_product(First left, Second right, Map... map) const {
      stream(left, right, i, j, [&](auto a, auto b) SMALTI_INLINE_LAMBDA { sum.add_product(a, b, map...); });
      if constexpr (Formula::kind == product::rank_2k) arch::block_barrier();  // The next term needs the stages.
    }
  };

  /// A loop for each run of rows that the diagonal crosses, which leaves out the runs that then hold only zeros.
  SMALTI_INLINE static void add_triangle(accumulator& sum, left_factor left, right_factor right, int j) {
    constexpr bool is_lower = (left_factor::form & form::lower) != 0;
    constexpr int runs = accumulator::row_runs;
    constexpr int slices_a_run = Rows / runs / Depth;
    static_assert(Rows == runs * slices_a_run * Depth);
    repeat<runs>([&](int r) SMALTI_INLINE_LAMBDA {
      const auto add = [&](auto a, auto b) SMALTI_INLINE_LAMBDA {
        sum.add_product(a, b, unchanged{}, is_lower ? r : 0, is_lower ? runs : r + 1);
      };
      stream(left, right, 0, j, add, r * slices_a_run, (r + 1) * slices_a_run);
    });
  }

  SMALTI_INLINE void add_terms(accumulator& sum, left_factor left, right_factor right, int i, int j) const {
    if constexpr (is_triangle) {
      stream(left, right, 0, 0, [&](auto a, auto b) SMALTI_INLINE_LAMBDA { Formula::add_terms(sum, a, b, alpha); });
    } else if constexpr (is_in_place && !uses_mma) {
      add_triangle(sum, left, right, j);
    } else {
      const streaming_accumulator streamed{sum, i, j};
      Formula::add_terms(streamed, left, right, alpha);
    }
  }
};

}  // namespace smalti::detail
