// A cell: one real element, named at run time, to get or set. A line gives the cell of an index.
#pragma once

#include <smalti/core/observer.hpp>
#include <smalti/scope/share.hpp>

namespace smalti::detail {

template <class T>
struct memory_cell {
  T* address;

  SMALTI_INLINE bare<T> get() const { return observed(address, access::read); }
  SMALTI_INLINE void set(bare<T> value) const { observed(address, access::write) = value; }
};

template <class T>
SMALTI_INLINE memory_cell<T> cell_at(T* address) {
  return {address};
}

/// One of several registers. each(visit) calls visit(register, whether it is the one) for all that it may be.
template <class T, class Each>
struct register_cell {
  Each each;

  SMALTI_INLINE T get() const {
    T value = 0;
    bool is_first = true;
    each([&](T candidate, bool is_it) {
      value = is_first || is_it ? candidate : value;
      is_first = false;
    });
    return value;
  }

  SMALTI_INLINE void set(T value) const {
    each([&](T& candidate, bool is_it) { candidate = is_it ? value : candidate; });
  }
};

template <class T, class Each>
SMALTI_INLINE register_cell<T, Each> cell_among(Each each) {
  return {each};
}

/// The cell x if `is_x`, and otherwise y.
template <class T>
SMALTI_INLINE memory_cell<T> either(bool is_x, memory_cell<T> x, memory_cell<T> y) {
  return {is_x ? x.address : y.address};
}

template <class T, class X, class Y>
SMALTI_INLINE auto either(bool is_x, register_cell<T, X> x, register_cell<T, Y> y) {
  return cell_among<T>([=](auto visit) SMALTI_INLINE_LAMBDA {
    y.each([&](T& candidate, bool is_it) { visit(candidate, is_it && !is_x); });
    x.each([&](T& candidate, bool is_it) { visit(candidate, is_it && is_x); });
  });
}

template <class X, class Y>
SMALTI_INLINE void swap_cells(const X& x, const Y& y) {
  const auto in_x = x.get();
  const auto in_y = y.get();
  x.set(in_y);
  y.set(in_x);
}

template <class Locate>
struct cell_line {
  Locate locate;

  SMALTI_INLINE auto operator[](spot i) const { return locate(i); }
};

template <class Locate>
SMALTI_INLINE cell_line<Locate> line_of_cells(Locate locate) {
  return {locate};
}

}  // namespace smalti::detail
