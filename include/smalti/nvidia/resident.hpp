// Puts operands where cuBLASDx and cuSOLVERDx can work on them: in shared memory for a block, and with adjacent
// elements down each column or along each row. One that is already so stays where it is.
#pragma once

#include <smalti/core/matrix.hpp>
#include <smalti/nvidia/scopes.hpp>
#include <smalti/scope/map_fold.hpp>

#ifdef __CUDA_ARCH__

namespace smalti::detail::vendor {

/// Whether the vendor is to see it by rows. A vector with an increment is a matrix whose rows are that far apart.
template <class View>
inline constexpr bool is_by_rows = View::static_row_stride != 1 &&
                                   (View::static_col_stride == 1 || View::static_cols == 1);

/// An operand, and the view of it or of its copy that the vendor gets.
template <class View, bool ByRows>
struct resident {
  using scalar = typename View::scalar;
  static constexpr bool by_rows = ByRows;
  static constexpr int rows = View::static_rows;
  static constexpr int cols = View::static_cols;
  static constexpr unsigned form = View::form & ~form::conjugated;
  static constexpr int line_length = ByRows ? cols : rows;
  static constexpr int lines = ByRows ? rows : cols;
  static constexpr bool is_packed =
      lines == 1 || (ByRows ? View::static_row_stride : View::static_col_stride) == line_length;

  View given;
  scalar* data;
  unsigned leading;
  bool is_copy;

  SMALTI_INLINE auto view() const {
    constexpr layout order = ByRows ? layout::row_major : layout::column_major;
    constexpr int static_leading = is_packed ? line_length : dynamic;
    return dense_view<order, rows, cols, static_leading>(data, rows, cols, leading).template with_form<form>();
  }
};

/// Deals out the scratch to the operands of one call. Every member makes the same calls of it.
template <class Native>
class stage {
 public:
  SMALTI_INLINE explicit stage(void* scratch) : scratch_(static_cast<unsigned char*>(scratch)) {}

  template <class View>
  SMALTI_INLINE auto matrix(View A, bool is_read = true) {
    return place<is_by_rows<View>>(A, is_read);
  }

  /// For pivots and taus, which have no leading dimension.
  template <class View>
  SMALTI_INLINE auto list(View x, bool is_read) {
    return place<false>(x, is_read);
  }

  /// Makes the copies visible.
  SMALTI_INLINE void publish() const {
    if (has_copies_) Native{}.sync();
  }

  template <class View, bool ByRows>
  SMALTI_INLINE void put_back(const resident<View, ByRows>& A) const {
    if (A.is_copy) map_entries(unsynced<Native>{}, A.given, unchanged{}, A.view());
  }

  /// Ends the call. The barrier that frees the scratch stays under no_trailing_sync.
  template <class Scope>
  SMALTI_INLINE void close(Scope scope) const {
    if (Scope::trailing_sync || has_copies_) scope.sync();
  }

 private:
  template <bool ByRows, class View>
  SMALTI_INLINE auto place(View A, bool is_read) {
    using result = resident<View, ByRows>;
    using T = typename View::scalar;
    constexpr bool is_conjugated = is_complex<T> && (View::form & form::conjugated) != 0;
    const index_t step = result::line_length == 1 ? 1 : ByRows ? A.col_stride() : A.row_stride();
    const index_t leading = result::is_packed ? result::line_length : ByRows ? A.row_stride() : A.col_stride();
    const int offset = used_;
    used_ += result::rows * result::cols * int{sizeof(T)};

    const bool is_dense = step == 1 && leading >= result::line_length && leading * result::lines < (1 << 30);
    if (!is_conjugated && is_dense && (!Native::is_block || arch::is_in_shared_memory(A.data()))) {
      return result{A, const_cast<T*>(A.data()), static_cast<unsigned>(leading), false};
    }
    if constexpr (Native::is_block) require_scratch(scratch_);
    has_copies_ = true;
    const result copy{A, reinterpret_cast<T*>(scratch_ + offset), result::line_length, true};
    if (is_read) map_entries(unsynced<Native>{}, copy.view(), unchanged{}, A);
    return copy;
  }

  unsigned char* scratch_;
  int used_ = 0;
  bool has_copies_ = false;
};

/// A = factor A, without reading it if the factor is 0.
template <class Scope, class T, class View>
SMALTI_INLINE int scale_or_clear(Scope scope, T factor, View A) {
  if (factor == T(0)) return map_entries(scope, A, [] { return T(0); });
  return map_entries(
      scope, A, [factor](T a) { return factor * a; }, A);
}

}  // namespace smalti::detail::vendor

#endif
