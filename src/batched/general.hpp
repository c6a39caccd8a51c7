// One item of any call, at any scope: the body of the host executor and of the general kernels.
//
// It has one form of each routine, on views whose extents and strides are run-time numbers. What those cannot express
// (a conjugate, a unit diagonal, an operand with no place) is copied to a room first, and back afterwards.
#pragma once

#include <utility>

#include <smalti/large/level3/any_matrix.hpp>
#include <smalti/runtime/routine.hpp>

#include "calls.hpp"
#include "families.hpp"

namespace smalti::detail::runtime {

using large::level3::any_matrix;

/// Where each operand is held in a team's room.
struct room_plan {
  static constexpr index_t in_place = -1;

  index_t offsets[most_operands] = {in_place, in_place, in_place, in_place, in_place};
  index_t bytes = 0;

  /// For a call from with_lower_triangles. Unless it `holds_all`, it holds what it must.
  room_plan(const call& work, bool holds_all) {
    const signature roles = signature_of(work.op);
    for (int position = 0; position < roles.count() && work.op != operation::copy; ++position) {
      const operand& X = work.operands[position];
      if (!holds_all && !X.is_workspace && (X.form & (form::conjugated | form::unit_diagonal)) == 0) continue;
      offsets[position] = bytes;
      bytes += round_up<index_t>(index_t{X.rows} * X.cols * bytes_of(work.type, roles.each[position].holds), 16);
    }
  }
};

/// Item `number` of an operand's place or source.
template <class Element>
SMALTI_HOST_DEVICE any_matrix<Element> item_of(const call& work, const operand& X, const array& at, index_t number) {
  auto* data = static_cast<Element*>(at.data);
  if (data != nullptr && at.is_pointers) {
    data = static_cast<Element* const*>(at.data)[number] + at.offset;
  } else if (data != nullptr) {
    index_t offset = at.offset;
    SMALTI_DETAIL_NO_UNROLL
    for (int axis = work.axes - 1; axis > 0; number /= work.extents[axis--]) {
      offset += number % work.extents[axis] * at.item_strides[axis];
    }
    data += offset + number * at.item_strides[0];
  }
  return {data, X.rows, X.cols, at.row_stride, at.col_stride, X.form};
}

/// Calls visit(i, j) in one member for each element, in the order of A's memory.
template <class Scope, class Element, class Visit>
SMALTI_INLINE void for_each_element(Scope scope, const any_matrix<Element>& A, Visit visit) {
  const bool is_by_rows = A.runs_along_rows();
  const unsigned length = is_by_rows ? A.cols : A.rows;
  const unsigned lines = is_by_rows ? A.rows : A.cols;
  if (length == 0) return;
  const unsigned step = scope.size() % length;
  const unsigned lines_a_step = scope.size() / length;
  SMALTI_DETAIL_NO_UNROLL
  for (unsigned along = scope.rank() % length, line = scope.rank() / length; line < lines;) {
    visit(static_cast<int>(is_by_rows ? line : along), static_cast<int>(is_by_rows ? along : line));
    along += step;
    line += lines_a_step + (along >= length ? 1 : 0);
    along -= along >= length ? length : 0;
  }
}

/// Copies what `from` stores, and its unit diagonal if `to` stores that.
template <class Scope, class Element>
SMALTI_HOST_DEVICE void copy_matrix(Scope scope, any_matrix<Element> from, any_matrix<Element> to) {
  for_each_element(scope, from, [&](int i, int j) {
    if (to.stores(i, j)) to.store(i, j, from.stores(i, j) ? from.load(i, j) : Element(1));
  });
}

template <class Scope, class Element>
SMALTI_HOST_DEVICE void clear_other_triangle(Scope scope, any_matrix<Element> A) {
  for_each_element(scope, A, [&](int i, int j) {
    if (!form::stores(A.flags & form::triangle, i, j)) observed(A.address(i, j), access::write) = Element(0);
  });
}

/// One operand of one item.
template <class Element>
struct bound_operand {
  any_matrix<Element> place, working;

  /// Starts to bring the elements to where the routine works on them.
  template <class Scope>
  SMALTI_HOST_DEVICE static bound_operand fetch(Scope scope, const call& work, const operand& X, bool is_read,
                                                index_t number, unsigned char* held) {
    const any_matrix<Element> place = item_of<Element>(work, X, X.place, number);
    any_matrix<Element> working = place;
    if (held != nullptr)
      working = {reinterpret_cast<Element*>(held), X.rows, X.cols, 1, X.rows, X.form & form::triangle};
    const bool is_sourced = X.source.data != nullptr;
    if (is_read && (is_sourced || (held != nullptr && !X.is_workspace))) {
      copy_matrix(scope, is_sourced ? item_of<Element>(work, X, X.source, number) : place, working);
    }
    return {place, working};
  }

  template <class Scope>
  SMALTI_HOST_DEVICE void deliver(Scope scope, const operand& X) const {
    if (X.is_workspace) return;
    if (working.data != place.data) copy_matrix(scope, working, place);
    if (X.clears_rest) clear_other_triangle(scope, place);
  }
};

template <operation Op, class T>
class general_item {
  template <int Position>
  struct role {
    static constexpr usage use = signature_of(Op).each[Position].use;
    static constexpr content holds = signature_of(Op).each[Position].holds;
    static constexpr bool is_written = parameter{use, holds}.is_written();
    using stored = element_for<T, holds>;
    using element = conditional<is_written, stored, const stored>;
    using view = conditional<parameter{use, holds}.is_vector(), matrix_view<element, dynamic, 1, dynamic, 0>,
                             matrix_view<element, dynamic, dynamic, dynamic, dynamic,
                                         parameter{use, holds}.is_triangle() ? form::lower : form::general>>;

    SMALTI_INLINE static view view_of(const any_matrix<stored>& A) {
      return {A.data, A.rows, A.cols, A.row_stride, A.col_stride};
    }
  };

  using body = routine<Op, T, diagonal_shift, pivot_floor>;
  using positions = std::make_integer_sequence<int, signature_of(Op).count()>;

 public:
  /// The call is from with_lower_triangles. It ends in a barrier.
  template <class Scope>
  SMALTI_INLINE static void run(Scope scope, const call& work, index_t number, const room_plan& plan,
                                unsigned char* room) {
    run(scope, work, number, plan, room, positions{});
  }

 private:
  template <class Scope, int... P>
  SMALTI_INLINE static void run(Scope scope, const call& work, index_t number, const room_plan& plan,
                                unsigned char* room, std::integer_sequence<int, P...> /*positions*/) {
    const auto run_on_operands = [&](const auto&... X) {
      scope.sync();
      const typename body::result result = apply(scope, work, role<P>::view_of(X.working)...);
      if constexpr (Op == operation::gelsy) scope.sync();  // Its rank is stored after its last barrier.
      auto* const results = static_cast<typename body::result*>(work.results);
      if (results != nullptr && scope.rank() == 0) observed(results + number, access::write) = result;
      report_failure(scope, result, work.failure);
      ((role<P>::is_written ? X.deliver(scope, work.operands[P]) : void()), ...);
    };
    run_on_operands(bound_operand<typename role<P>::stored>::fetch(
        scope, work, work.operands[P], parameter{role<P>::use}.is_read(work), number,
        plan.offsets[P] == room_plan::in_place ? nullptr : room + plan.offsets[P])...);
    scope.sync();
  }

  /// Gives the routine what an operand says at run time, and its view's type does not.
  template <class Scope, class Matrix, class... Views>
  SMALTI_INLINE static auto apply(Scope scope, const call& work, Matrix A, Views... X) {
    [[maybe_unused]] const unsigned part = work.operands[0].form & form::triangle;
    if constexpr (Op == operation::project_psd) {
      const int info = body(work)(scope, lower(A), X...);
      if (info == 0 && part == form::general) complete_symmetric(scope, A);
      scope.sync();
      return info;
    } else {
      if constexpr (Op == operation::getrs || Op == operation::ormqr) {
        if (work.operands[1].is_reversed) return reversed<body>(work)(scope, A, X...);
      } else if constexpr (Op == operation::gemv) {
        if (part == form::lower) return body(work)(scope, lower(A), X...);
        if (part == form::upper) return body(work)(scope, upper(A), X...);
      }
      return body(work)(scope, A, X...);
    }
  }
};

/// A copy takes every form as it is, and needs no room.
template <class T>
class general_item<operation::copy, T> {
 public:
  template <class Scope>
  SMALTI_INLINE static void run(Scope scope, const call& work, index_t number, const room_plan& /*plan*/,
                                unsigned char* /*room*/) {
    const operand& x = work.operands[0];
    const operand& y = work.operands[1];
    if (y.is_workspace) return;
    const any_matrix<T> to = item_of<T>(work, y, y.place, number);
    copy_matrix(scope, item_of<T>(work, x, x.place, number), to);
    if (y.clears_rest) clear_other_triangle(scope, to);
  }
};

}  // namespace smalti::detail::runtime
