// potrf and posv on a group. A small item is padded to its class's size, and works in registers.
#pragma once

#include <smalti/arch/opaque.hpp>
#include <smalti/arch/predicated.hpp>
#include <smalti/host/group/run.hpp>
#include <smalti/lapack/potrs.hpp>

namespace smalti::detail::groups {

/// A is a lower triangle. For potrf there are no sides.
template <class T>
struct alignas(16) system_item {
  located<T> A, B;
  int n, sides;
  int number;  // Its place in the group
  int misfit;  // The info of an item that cannot run, whose n is 0

  SMALTI_INLINE int size() const { return n; }
};

/// What the kernels take from the call.
struct system_settings {
  adjustments<diagonal_shift, pivot_floor> adjust;
  int* info;

  /// An upper triangle holds the conjugate of a lower one, and conj(A) X = B is A conj(X) = conj(B).
  unsigned form_of_sides;

  system_settings(const group_call& call)
      : adjust{{call.shift}, {call.floor}},
        info(call.info),
        form_of_sides((call.A.form ^ call.B.form ^ ((call.A.form & form::upper) != 0 ? form::conjugated : 0)) &
                      form::conjugated) {}
};

/// A matrix as the corner of a Rows x Cols one. The rest is zero.
template <class T, int Rows, int Cols, unsigned Form>
struct padded_view {
  using scalar = T;
  static constexpr int static_rows = Rows;
  static constexpr int static_cols = Cols;
  static constexpr unsigned form = Form;
  static constexpr bool is_tile = false;

  any_matrix<T> corner;

  SMALTI_INLINE padded_view moved(int i, int j) const { return {corner.part({i, corner.rows}, {j, corner.cols})}; }

  /// A lower triangle that has the row has the column too.
  SMALTI_INLINE bool has(int i, int j) const { return i < corner.rows && (Form == form::lower || j < corner.cols); }

  SMALTI_INLINE T load(int i, int j) const { return corner.as_read(arch::load_if(has(i, j), corner.address(i, j))); }

  SMALTI_INLINE void store(int i, int j, T value) const {
    arch::store_if(has(i, j), corner.address(i, j), corner.as_read(value));
  }
};

template <class T, int Size, int Rows, int Cols, bool Solves>
struct padded_cholesky_kernel {
  using smalti_kernel_tag = void;
  using team_type = grid<Rows, Cols>;
  static constexpr int largest = Size;
  static constexpr int max_threads = 64;
  static constexpr int min_blocks = Size * sizeof(T) <= 64 ? 12 : sizeof(T) == 4 || Size * sizeof(T) <= 128 ? 6 : 4;
  static constexpr int teams = max_threads / team_type::static_size;
  static constexpr int shares = 1;

  system_settings settings;
  stretch<system_item<T>> part;

  /// The teams of a warp stay in step: one that is past the end repeats the last item, and stores nothing.
  SMALTI_INLINE void operator()() const {
    const unsigned rank = thread_index().x;
    const index_t end = part.end();
    SMALTI_DETAIL_NO_UNROLL
    for (index_t at = part.begin() + index_t{block_index().x} * teams + rank / team_type::static_size;
         arch::ballot(arch::full_mask, at < end) != 0; at += index_t{grid_shape().x} * teams) {
      work(team_type(arch::full_mask, arch::opaque(rank), at < end), static_cast<int>(min(at, end - 1)));
    }
  }

 private:
  using triangle = padded_view<T, Size, Size, form::lower>;

  /// The padding comes after the item's own pivots, so what it holds matters only to a solve.
  SMALTI_INLINE void work(team_type team, int at) const {
    const system_item<T>& before = part.items[at];
    auto L = hold(team, triangle{before.A.sized(before.n, before.n, form::general)});
    const int failed = factor_cholesky(L, settings.adjust);

    const system_item<T> item = part.items[arch::opaque(at)];  // Or every element's address would stay in registers.
    const int info = failed <= item.n ? failed : 0;
    write_back(L, triangle{item.A.sized(item.n, item.n, form::general)});
    if (is_leader(team)) observed(settings.info + item.number, access::write) = info + item.misfit;
    if constexpr (Solves) {
      L.update(lower_cells(every()),
               [&](place i, place j, T a) { return i.index < item.n ? a : T(i.index == j.index ? 1 : 0); });
      solve(team, L, item.B.sized(item.n, info == 0 ? item.sides : 0, settings.form_of_sides));
    }
  }

  /// Each column of the grid takes a column of B.
  template <class Factor>
  SMALTI_INLINE static void solve(team_type team, Factor& L, any_matrix<T> B) {
    SMALTI_DETAIL_NO_UNROLL
    for (; team.anywhere(B.cols > 0); B = B.cols_in({Cols, B.cols})) {
      const padded_view<T, Size, Cols, form::general> sides{B};
      auto held = hold(team, sides);
      const auto divisors = divisors_of<real_divisor<T>>(L, held);
      substitute<form::lower>(L, held, divisors);
      substitute<form::upper>(adjoint_of(L), held, divisors);
      write_back(held, sides);
    }
  }
};

/// A larger item gets a block, which works in place.
template <class T, bool Solves>
struct block_cholesky_kernel {
  using smalti_kernel_tag = void;
  static constexpr int largest = INT_MAX;
  static constexpr int max_threads = 256;
  static constexpr int teams = 1;
  static constexpr int shares = 1;

  system_settings settings;
  stretch<system_item<T>> part;

  SMALTI_INLINE void operator()() const {
    using view = matrix_view<T, dynamic, dynamic, dynamic, dynamic>;
    const block<max_threads> team;
    for (index_t at = part.begin() + block_index().x; at < part.end(); at += grid_shape().x) {
      const system_item<T> item = part.items[at];
      const auto L = lower(view(item.A.data, item.n, item.n, item.A.row_stride, item.A.col_stride));
      const int info = cholesky(team, L, settings.adjust);
      if (team.rank() == 0) observed(settings.info + item.number, access::write) = info;
      if constexpr (Solves) {
        const view B(item.B.data, item.n, item.sides, item.B.row_stride, item.B.col_stride);
        if (info != 0 || item.sides == 0) continue;
        if constexpr (is_complex<T>) {
          if (settings.form_of_sides != form::general) {
            solve_with_cholesky(team, L, conjugated(B));
            continue;
          }
        }
        solve_with_cholesky(team, L, B);
      }
    }
  }
};

template <class T, bool Solves>
struct cholesky_work {
  using item = system_item<T>;

  // The size, and the rows and columns of the grid. Items are read in place, so a grid is at least four rows tall.
  template <int Size, int Rows, int Cols>
  using padded = padded_cholesky_kernel<T, Size, Rows, Cols, Solves>;
  template <class... Larger>
  using with_smaller =
      size_classes<block_cholesky_kernel<T, Solves>, Larger..., padded<16, 4, 4>, padded<8, 4, 2>, padded<4, 4, 1>>;
  using classes = conditional<(sizeof(T) > 8), with_smaller<padded<32, 8, 4>>,
                              with_smaller<padded<64, 8, 4>, padded<48, 8, 4>, padded<32, 4, 4>>>;

  SMALTI_INLINE static item describe(const group_call& call, const matrices& given, int number) {
    const auto A = located<T>::of(given.A);
    return {(call.A.form & form::upper) != 0 ? A.transposed() : A,
            located<T>::of(given.B),
            given.A.rows,
            given.A.rows == 0 ? 0 : given.B.cols,
            number,
            0};
  }

  /// 0, or minus the place of the first bad operand.
  SMALTI_INLINE static int misfit(const group_call& call, const matrices& given) {
    if (!is_sound<T>(given.A) || given.A.cols != given.A.rows) return -1;
    return call.op == operation::posv && (!is_sound<T>(given.B) || given.B.rows != given.A.rows) ? -2 : 0;
  }

  SMALTI_INLINE static item describe_unchecked(const group_call& call, const matrices& given, int number) {
    const int info = misfit(call, given);
    return info == 0 ? describe(call, given, number) : item{{}, {}, 0, 0, number, info};
  }
};

}  // namespace smalti::detail::groups
