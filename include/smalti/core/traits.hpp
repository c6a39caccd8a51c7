// The few type traits and integer helpers that the headers need. NVRTC has no standard library to take them from.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail {

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <class T>
inline constexpr bool is_const = is_same<T, const T>;

template <class T>
struct identity {
  using type = T;
};

template <class T>
struct bare_type : identity<T> {};
template <class T>
struct bare_type<const T> : identity<T> {};
template <class T>
struct bare_type<T&> : bare_type<T> {};

/// T without its reference and const.
template <class T>
using bare = typename bare_type<T>::type;

template <class T>
inline constexpr bool is_pointer = false;
template <class T>
inline constexpr bool is_pointer<T*> = true;

template <bool Condition, class Then, class Else>
struct conditional_type : identity<Then> {};
template <class Then, class Else>
struct conditional_type<false, Then, Else> : identity<Else> {};
template <bool Condition, class Then, class Else>
using conditional = typename conditional_type<Condition, Then, Else>::type;

template <bool Condition>
struct enable_if_type {};
template <>
struct enable_if_type<true> : identity<int> {};
template <bool Condition>
using enable_if = typename enable_if_type<Condition>::type;

template <int Value>
struct constant {
  static constexpr int value = Value;
};

/// A T for use in decltype.
template <class T>
SMALTI_HOST_DEVICE T& declared();

template <class T>
SMALTI_INLINE constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
SMALTI_INLINE constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <class T>
SMALTI_INLINE constexpr T ceil_div(T a, T b) {
  return (a + b - 1) / b;
}

/// ceil(extent / size), for any extent that an int holds.
SMALTI_INLINE constexpr int stretches_in(int extent, int size) {
  return static_cast<int>(ceil_div<unsigned>(extent, size));
}

template <class T>
SMALTI_INLINE constexpr T round_up(T a, T multiple) {
  return ceil_div(a, multiple) * multiple;
}

/// The largest power of two that is at most `n`, for n >= 1.
SMALTI_INLINE constexpr int floor_power_of_two(int n) {
  int power = 1;
  while (power <= n / 2) power *= 2;
  return power;
}

/// The smallest power of two that is at least `n`.
SMALTI_INLINE constexpr int ceil_power_of_two(int n) { return n <= 1 ? 1 : 2 * floor_power_of_two(n - 1); }

/// False only if both extents are static and differ.
SMALTI_INLINE constexpr bool may_equal(int a, int b) { return a == dynamic || b == dynamic || a == b; }

}  // namespace smalti::detail
