// Subjects that call a routine from a kernel, one problem to each scope:
//
//   in_kernel<routine::posv, float, sm::warp, size<12, 3>, as::upper, as::row_major>()
#pragma once

#include <utility>

#include "support/blocks.hpp"
#include "support/operands.hpp"
#include "support/run.hpp"

namespace support {

template <class Call, class Scope>
struct routine_kernel {
  static constexpr int max_threads = most_threads_at<Scope>;
  arguments given;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const sm::index_t item = sm::problem_index(s);
    if (item >= given.count) return;
    unsigned char* slot = sm::shared_memory<unsigned char>() + sm::block{}.rank() / s.size() * given.shared_bytes;
    if (given.shared_bytes > 0) move_operands<0>(item, slot, true);
    solve(item, given.shared_bytes > 0 ? slot : nullptr);
    if (given.shared_bytes > 0) move_operands<0>(item, slot, false);
  }

  SMALTI_INLINE void solve(sm::index_t item, unsigned char* slot) const {
    const Scope s{};
    const auto result = with_operands<0>(item, slot);
    static_cast<typename Call::result*>(given.results)[item * s.size() + s.rank()] = result;
  }

 private:
  template <int I>
  using operand = typename Call::template operand<I>;

  template <int I>
  SMALTI_INLINE auto* address(sm::index_t item, unsigned char* slot) const {
    using scalar = typename operand<I>::scalar;
    const operand_data& at = given.operands[I];
    return slot != nullptr ? reinterpret_cast<scalar*>(slot + at.shared_offset)
                           : static_cast<scalar*>(at.data) + item * at.stride;
  }

  // Copies to or from shared memory. No barrier precedes the way out, so it races unless the call published its
  // results.
  template <int I>
  SMALTI_INLINE void move_operands(sm::index_t item, unsigned char* slot, bool inwards) const {
    const Scope s{};
    if constexpr (I < Call::arity) {
      const int length = static_cast<int>(given.operands[I].footprint);
      const auto from = sm::vector(address<I>(item, inwards ? nullptr : slot), length);
      const auto to = sm::vector(address<I>(item, inwards ? slot : nullptr), length);
      SMALTI_DETAIL_NO_UNROLL
      for (int e = s.size() - 1 - s.rank(); e < length; e += s.size()) to.store(e, 0, from.load(e));
      move_operands<I + 1>(item, slot, inwards);
    } else if (inwards) {
      s.sync();
    }
  }

  // Adds one argument at each level. A tile is loaded and stored whole, so that its other triangle is checked too.
  template <int I, class... Earlier>
  SMALTI_INLINE typename Call::result with_operands(sm::index_t item, unsigned char* slot, Earlier... earlier) const {
    const Scope s{};
    if constexpr (I == Call::arity) {
      const auto result = Call::routine::call(s, Call::alpha(given), Call::beta(given), earlier...);
      static_assert(std::is_same_v<decltype(result), const typename Call::result>,
                    "The description has another result.");
      if constexpr (!Scope::trailing_sync) s.sync();
      return result;
    } else {
      using type = operand<I>;
      typename type::element* p = address<I>(item, slot);
      [[maybe_unused]] auto view = type::stored(p, given.operands[I]);
      if constexpr (type::template has<as::raw>) {
        return with_operands<I + 1>(item, slot, earlier..., p);
      } else if constexpr (type::template has<as::tile>) {
        auto tile = sm::load(s, view);
        const auto result =
            with_operands<I + 1>(item, slot, earlier..., Call::routine::template argument<I>(type::formed(tile)));
        if constexpr (type::template has<as::output>) sm::store(s, tile, view);
        return result;
      } else {
        return with_operands<I + 1>(item, slot, earlier..., Call::routine::template argument<I>(type::formed(view)));
      }
    }
  }
};

template <class Routine, class T, class Scope, class Size, unsigned... Flags>
subject in_kernel() {
  using call = call_type<Routine, T, Size, Flags...>;
  return call::described(caller::kernel, Scope::static_size, Scope::is_block,
                         [](const executor& where, const sm::launch_config& config, const arguments& given) {
                           return run(where, config, routine_kernel<call, Scope>{given});
                         });
}

/// The call with sm::thread{} as plain host code. Run it on executor{}.
template <class Routine, class T, class Size, unsigned... Flags>
subject in_serial() {
  using call = call_type<Routine, T, Size, Flags...>;
  return call::described(caller::serial, 1, false,
                         [](const executor&, const sm::launch_config&, const arguments& given) {
                           for (int item = 0; item < given.count; ++item)
                             routine_kernel<call, sm::thread>{given}.solve(item, nullptr);
                           return sm::status{};
                         });
}

template <class Scope>
using unsynced = decltype(sm::no_trailing_sync(std::declval<Scope>()));

}  // namespace support
