// Views that store only a band or a triangle, as BLAS does. Each is a dense array, and a scheme that finds an element
// in it. So whatever moves, checks or batches an array serves them too.
#pragma once

#include <smalti/core/view.hpp>

namespace smalti {
namespace detail {

/// Each column of the band is a column of the array, and each diagonal a row. All four sizes are static, or none.
template <int Rows, int Cols, int Below, int Above>
struct band_scheme {
  static constexpr bool is_band = true;
  static constexpr int static_rows = Rows;
  static constexpr int static_cols = Cols;

  int given_rows = Rows, given_cols = Cols, given_below = Below, given_above = Above;

  SMALTI_INLINE constexpr int rows() const { return Rows == dynamic ? given_rows : Rows; }
  SMALTI_INLINE constexpr int cols() const { return Cols == dynamic ? given_cols : Cols; }
  SMALTI_INLINE constexpr int below() const { return Below == dynamic ? given_below : Below; }
  SMALTI_INLINE constexpr int above() const { return Above == dynamic ? given_above : Above; }

  template <bool IsUpper, class Array>
  SMALTI_INLINE constexpr auto address(Array array, int i, int j) const {
    return array.address(above() + (i - j), j);
  }
};

/// The columns of a triangle follow one another with no gap.
template <int Size>
struct packed_scheme {
  static constexpr bool is_band = false;
  static constexpr int static_rows = Size;
  static constexpr int static_cols = Size;

  int given_size = Size;

  SMALTI_INLINE constexpr int rows() const { return Size == dynamic ? given_size : Size; }
  SMALTI_INLINE constexpr int cols() const { return rows(); }

  template <bool IsUpper, class Array>
  SMALTI_INLINE constexpr auto address(Array array, int i, int j) const {
    using offset = conditional<Size == dynamic, index_t, int>;
    const offset twice_start = j * (IsUpper ? offset{j} + 1 : 2 * offset{rows()} - j - 1);
    return array.data() + ((twice_start >> 1) + i) * array.row_stride();
  }
};

}  // namespace detail

/// Make one with `banded` or `packed`. Only the elements of its band or triangle may be named.
template <class Array, class Scheme, bool Transposed = false, unsigned Form = detail::form::general>
class compact_view {
 public:
  using element = typename Array::element;
  using scalar = typename Array::scalar;
  static constexpr int static_rows = Transposed ? Scheme::static_cols : Scheme::static_rows;
  static constexpr int static_cols = Transposed ? Scheme::static_rows : Scheme::static_cols;
  static constexpr unsigned form = Form;
  static constexpr bool is_static = static_rows != dynamic;
  static constexpr bool is_writable = Array::is_writable;
  static constexpr bool is_tile = false;
  static constexpr bool is_band = Scheme::is_band;
  static constexpr bool is_transposed = Transposed;

  SMALTI_INLINE constexpr compact_view(Array array, Scheme scheme) : array_(array), scheme_(scheme) {}

  SMALTI_INLINE constexpr element* data() const { return array_.data(); }
  SMALTI_INLINE constexpr int rows() const { return Transposed ? scheme_.cols() : scheme_.rows(); }
  SMALTI_INLINE constexpr int cols() const { return Transposed ? scheme_.rows() : scheme_.cols(); }

  /// The diagonals that a band stores below the main one, and above it.
  SMALTI_INLINE constexpr int below() const { return Transposed ? scheme_.above() : scheme_.below(); }
  SMALTI_INLINE constexpr int above() const { return Transposed ? scheme_.below() : scheme_.above(); }

  // These are as in matrix_view.
  SMALTI_INLINE constexpr element* address(int i, int j) const {
    constexpr bool is_upper = (Form & (Transposed ? detail::form::lower : detail::form::upper)) != 0;
    return scheme_.template address<is_upper>(array_, Transposed ? j : i, Transposed ? i : j);
  }

  SMALTI_INLINE element& operator()(int i, int j, detail::source_line where = {}) const {
    return cell(i, j)(0, 0, where);
  }

  SMALTI_INLINE scalar load(int i, int j, detail::source_line where = {}) const { return cell(i, j).load(0, 0, where); }

  SMALTI_INLINE void store(int i, int j, scalar value, detail::source_line where = {}) const {
    cell(i, j).store(0, 0, value, where);
  }

  template <class Other>
  SMALTI_INLINE constexpr auto with_data(Other* data) const {
    return with_array(array_.with_data(data));
  }

  /// The dense array that holds the elements.
  SMALTI_INLINE constexpr Array array() const { return array_; }

  /// The same shape over another array of the same extents.
  template <class Other>
  SMALTI_INLINE constexpr compact_view<Other, Scheme, Transposed, Form> with_array(Other array) const {
    return {array, scheme_};
  }

  // What the functions of core/form.hpp ask of an operand.
  SMALTI_INLINE constexpr compact_view view() const { return *this; }

  template <unsigned Other>
  SMALTI_INLINE constexpr compact_view<Array, Scheme, Transposed, Other> with_form() const {
    return {array_, scheme_};
  }

  SMALTI_INLINE constexpr compact_view<Array, Scheme, !Transposed, detail::form::transposed(Form)> transpose() const {
    return {array_, scheme_};
  }

 private:
  SMALTI_INLINE matrix_view<element, 1, 1, 0, 0, Form & detail::form::conjugated> cell(int i, int j) const {
    return {address(i, j), 1, 1, 0, 0};
  }

  Array array_;
  Scheme scheme_;
};

namespace detail {

template <class Array, class Scheme, bool Transposed, unsigned Form>
inline constexpr bool is_compact<compact_view<Array, Scheme, Transposed, Form>> = true;

template <class View, class = void>
inline constexpr bool is_banded = false;
template <class View>
inline constexpr bool is_banded<View, decltype(void(View::is_band))> = View::is_band;

/// The dense array behind a view. A dense view is its own.
template <class View>
SMALTI_INLINE constexpr auto array_of(View A) {
  if constexpr (is_compact<View>) {
    return A.array();
  } else {
    return A;
  }
}

/// The view that reads `array` as `shape` reads its own.
template <class View, class Array>
SMALTI_INLINE constexpr auto over_array([[maybe_unused]] View shape, Array array) {
  if constexpr (is_compact<View>) {
    return shape.with_array(array);
  } else {
    return array;
  }
}

}  // namespace detail
}  // namespace smalti
