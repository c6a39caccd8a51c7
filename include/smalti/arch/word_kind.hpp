// From an element type to the kind of word that holds it.
#pragma once

#include <smalti/arch/word.hpp>
#include <smalti/core/formats.hpp>

namespace smalti::detail::arch {

template <class T, class Mode>
SMALTI_INLINE constexpr auto word_kind() {
  if constexpr (is_same<T, bit>) {
    return conditional<is_same<Mode, xor_popcount>, ptx::b1_xor, ptx::b1_and>{};
  } else if constexpr (is_int8<T> || is_int4<T>) {
    return ptx::integer<bits_of<T>, is_one_of<T, int8, int4>>{};
  } else if constexpr (is_float8<T>) {
    return conditional<is_same<T, e4m3>, ptx::e4m3, ptx::e5m2>{};
  } else if constexpr (is_float16<T>) {
    return conditional<is_same<T, half>, ptx::f16, ptx::bf16>{};
  } else {
    static_assert(is_same<T, double> || (is_same<T, float> && is_same<Mode, tf32>));
    return conditional<is_same<T, double>, ptx::f64, ptx::tf32>{};
  }
}

/// The kind of word that holds elements of type T, in a product of this mode.
template <class T, class Mode = full_precision>
using kind_of = decltype(word_kind<T, Mode>());

}  // namespace smalti::detail::arch
