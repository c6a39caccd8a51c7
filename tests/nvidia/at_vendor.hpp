// Subjects that call a routine at a vendor scope, with exactly the scratch that the query asks for:
//
//   at_vendor<routine::posv, op::posv, float, forced<64>, size<12, 3>, as::upper>()
#pragma once

#include <smalti/nvidia.hpp>

#include "support/checks.hpp"
#include "support/fixture.hpp"
#include "support/in_kernel.hpp"

namespace support {

using op = sm::operation;

template <int Threads>
using forced = sm::nvidia::block<Threads, sm::nvidia::always>;

/// A member returns nonsense if the call wrote past the scratch, or into it when the operands could stay in place.
template <class Routine, class Scope, int Bytes, bool Solves, bool WorksInPlace>
struct with_scratch : Routine {
  static void make(test_case& item, generator& draw, const trial& on) {
    // cuSOLVERDx fails where the reciprocal of a pivot overflows, as docs/nvidia.md says.
    if (Solves && item.kind == family::subnormal) item.kind = family::exact;
    Routine::make(item, draw, on);
  }

  template <class Native, class Alpha, class Beta, class First, class... Others>
  SMALTI_INLINE static auto call([[maybe_unused]] Native s, Alpha alpha, Beta beta, First first, Others... others) {
    Scope scope{};
#ifdef __CUDA_ARCH__
    if constexpr (Bytes > 0) {
      constexpr int room = (Bytes + 31) / 16 * 16;
      constexpr unsigned char poison = 0xFF;
      __shared__ __align__(16) unsigned char all[Native::is_block ? 1 : 2][room];
      unsigned char* own = all[sm::block{}.rank() / s.size()];
      for (int i = s.rank(); i < room; i += s.size()) own[i] = poison;
      s.sync();
      scope.scratch = own;
      auto result = Routine::call(scope, alpha, beta, first, others...);
      int usable = Bytes;
      if constexpr (WorksInPlace && !First::is_tile) usable = __isShared(first.data()) ? 0 : Bytes;
      for (int i = s.rank(); i < room; i += s.size()) {
        if (i >= usable && own[i] != poison) result = -99;
        own[i] = 0;  // This races unless the scratch is free again.
      }
      return result;
    } else
#endif
    {
      return Routine::call(scope, alpha, beta, first, others...);
    }
  }
};

template <class Routine, op Op, class T, class Scope, class Size, unsigned... Flags>
subject at_vendor() {
  using sm::nvidia::library;
  constexpr signature passed = call_type<Routine, T, Size, Flags...>::passed;
  constexpr int sides = sm::problem_of<T>(Op, 1).sides == 0 ? 0 : passed.operands[passed.count - 1].cols;
  constexpr auto needs =
      sm::nvidia::requirements_of<T>(Op, Scope{}, passed.operands[0].rows, passed.operands[0].cols, sides);
  // Conjugates are copied, and so are pivots and taus that have an increment.
  constexpr bool has_gaps =
      passed.count > 1 && passed.operands[1].has(as::padded) && (Op >= op::getrf || Op == op::getrs);
  constexpr bool in_place = needs.least_scratch_bytes == 0 && !sm::detail::is_complex<T> && !has_gaps;
  using tested = with_scratch<Routine, Scope, needs.scratch_bytes, needs.body == library::cusolverdx, in_place>;
  return in_kernel<tested, T, sm::detail::synced_like<typename Scope::native_scope, Scope>, Size, Flags...>();
}

}  // namespace support
