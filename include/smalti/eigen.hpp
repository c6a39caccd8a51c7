// Opt-in: views of Eigen's matrices, maps and blocks.
#pragma once

#include <Eigen/Core>
#include <type_traits>

#include <smalti/core/foreign_view.hpp>

namespace smalti {

/// A view of the same elements, with the extents, strides and constness that A has at compile time. A row vector gives
/// a matrix of one row: pass it through `transposed` where a vector is wanted.
template <class Dense, class Type = detail::bare<Dense>, class = typename Type::PlainObject>
SMALTI_INLINE auto view_of(Dense&& A) {
  constexpr bool is_stored = (Type::Flags & Eigen::DirectAccessBit) != 0;
  static_assert(is_stored, "smalti::view_of: A is an expression with no storage. Assign it to an Eigen matrix first.");
  if constexpr (is_stored) {
    static_assert(std::is_lvalue_reference_v<Dense> || !std::is_base_of_v<Eigen::PlainObjectBase<Type>, Type>,
                  "smalti::view_of: A is a temporary matrix, which the view would outlive. Give it a name first.");
    static_assert(Eigen::Dynamic == dynamic);
    constexpr int inner = Type::InnerStrideAtCompileTime;
    constexpr int outer = Type::OuterStrideAtCompileTime;
    constexpr int row_stride = Type::IsRowMajor ? outer : inner;
    constexpr int col_stride = Type::IsRowMajor ? inner : outer;
    return detail::foreign_view<Type::RowsAtCompileTime, Type::ColsAtCompileTime, row_stride, col_stride>(
        A.data(), A.rows(), A.cols(), A.rowStride(), A.colStride());
  }
}

}  // namespace smalti
