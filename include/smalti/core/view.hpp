// The view: a pointer with extents and strides, each static or dynamic. A vector is a view with one column.
#pragma once

#include <smalti/core/form.hpp>
#include <smalti/core/formats.hpp>
#include <smalti/core/observer.hpp>

namespace smalti {

namespace detail {

/// An extent that no int can hold becomes a negative one, which routines refuse, rather than a shorter one.
SMALTI_INLINE constexpr int as_extent(index_t extent) {
  return extent == static_cast<int>(extent) ? static_cast<int>(extent) : -1;
}

/// An index that remembers the line that wrote it, since operator[] takes no default arguments.
struct located_index {
  int value;
  source_line where;

  template <class Integer>
  SMALTI_INLINE constexpr located_index(Integer index, source_line line = {})
      : value(static_cast<int>(index)), where(line) {}
};

}  // namespace detail

/// Element (i, j) lies at data() + i * row_stride() + j * col_stride(). Make one with `matrix` or `vector`.
template <class T, int Rows, int Cols, int RowStride, int ColStride, unsigned Form = detail::form::general>
class matrix_view {
 public:
  using element = T;
  using scalar = detail::bare<T>;
  static constexpr int static_rows = Rows;
  static constexpr int static_cols = Cols;
  static constexpr int static_row_stride = RowStride;
  static constexpr int static_col_stride = ColStride;
  static constexpr unsigned form = Form;
  static constexpr bool is_static = Rows != dynamic && Cols != dynamic;
  static constexpr bool is_writable = !detail::is_const<T>;
  static constexpr bool is_tile = false;

  /// The arguments that the type fixes are ignored.
  SMALTI_INLINE constexpr matrix_view(T* data, index_t rows, int cols, index_t row_stride, index_t col_stride)
      : data_(data),
        rows_(static_cast<length_type>(rows)),
        cols_(cols),
        row_stride_(row_stride),
        col_stride_(col_stride) {}

  SMALTI_INLINE constexpr T* data() const { return data_; }
  SMALTI_INLINE constexpr int rows() const {
    return may_be_long ? detail::as_extent(length()) : Rows == dynamic ? static_cast<int>(rows_) : Rows;
  }
  SMALTI_INLINE constexpr int cols() const { return Cols == dynamic ? cols_ : Cols; }
  SMALTI_INLINE constexpr index_t row_stride() const { return RowStride == dynamic ? row_stride_ : RowStride; }
  SMALTI_INLINE constexpr index_t col_stride() const { return ColStride == dynamic ? col_stride_ : ColStride; }

  /// rows(), in 64 bits. A vector of run-time size may be longer than an int, for the host calls that take it whole.
  SMALTI_INLINE constexpr index_t length() const { return Rows == dynamic ? rows_ : Rows; }

  /// The address of element (i, j). Unlike &A(i, j), the simulator does not count it as an access.
  SMALTI_INLINE constexpr T* address(int i, int j = 0) const {
    static_assert(
        !detail::is_sub_byte<scalar>,
        "smalti: a 4-bit or 1-bit element has no address. Use sm::pack and sm::unpack, and for a block of the "
        "matrix make a view that starts at a whole byte.");
    if constexpr (has_short_offsets) {
      return data_ + (i * RowStride + j * ColStride);
    } else {
      return data_ + (i * row_stride() + j * col_stride());
    }
  }

  /// The stored element (i, j), whatever triangle or conjugation the view names.
  SMALTI_INLINE T& operator()(int i, int j = 0, detail::source_line where = {}) const {
    return detail::observed(address(i, j), is_writable ? detail::access::reference : detail::access::read, where);
  }

  /// Element i of a vector.
  SMALTI_INLINE T& operator[](detail::located_index i) const { return (*this)(i.value, 0, i.where); }

  /// The value of element (i, j), conjugated if the view says so.
  SMALTI_INLINE scalar load(int i, int j = 0, detail::source_line where = {}) const {
    return as_read(detail::observed(address(i, j), detail::access::read, where));
  }

  /// Sets element (i, j), so that `load` returns `value`.
  SMALTI_INLINE void store(int i, int j, scalar value, detail::source_line where = {}) const {
    detail::observed(address(i, j), detail::access::write, where) = as_read(value);
  }

  /// The same shape over other memory.
  template <class Other>
  SMALTI_INLINE constexpr matrix_view<Other, Rows, Cols, RowStride, ColStride, Form> with_data(Other* data) const {
    return {data, length(), cols(), row_stride(), col_stride()};
  }

  /// The same shape, starting at element (i, j).
  SMALTI_INLINE constexpr matrix_view moved(int i, int j) const { return with_data(address(i, j)); }

  // What the functions of core/form.hpp ask of an operand.
  SMALTI_INLINE constexpr matrix_view view() const { return *this; }

  template <unsigned Other>
  SMALTI_INLINE constexpr matrix_view<T, Rows, Cols, RowStride, ColStride, Other> with_form() const {
    return {data_, length(), cols(), row_stride(), col_stride()};
  }

  SMALTI_INLINE constexpr auto transpose() const {
    using result = matrix_view<T, Cols, Rows, ColStride, RowStride, detail::form::transposed(Form)>;
    return result(data_, cols(), rows(), col_stride(), row_stride());
  }

 private:
  /// Other views skip the test of their length, which nvcc would keep even for an int.
  static constexpr bool may_be_long = Rows == dynamic && Cols == 1 && ColStride == 0;
  using length_type = detail::conditional<may_be_long, index_t, int>;

  static constexpr bool has_short_offsets = is_static && RowStride != dynamic && ColStride != dynamic &&
                                            index_t{Rows} * RowStride + index_t{Cols} * ColStride < (index_t{1} << 31);

  SMALTI_INLINE static constexpr scalar as_read(scalar value) {
    return (Form & detail::form::conjugated) != 0 ? detail::conj(value) : value;
  }

  T* data_;
  length_type rows_;
  int cols_;
  index_t row_stride_, col_stride_;
};

namespace detail {

template <class T>
inline constexpr bool is_view = false;
template <class T, int Rows, int Cols, int RowStride, int ColStride, unsigned Form>
inline constexpr bool is_view<matrix_view<T, Rows, Cols, RowStride, ColStride, Form>> = true;

/// Whether T is a banded or packed view, which only some routines take.
template <class T>
inline constexpr bool is_compact = false;

}  // namespace detail
}  // namespace smalti
