// Shares out the columns of a matrix in memory among squads: members that can sum a column with no barrier.
#pragma once

#include <smalti/scope/collectives.hpp>

namespace smalti::detail {

/// A block's squads are its whole warps, or if it has none its threads. Any other scope is one squad.
template <class Scope>
class squad {
 public:
  SMALTI_INLINE explicit squad(Scope scope) : scope_(scope) {}

  /// Calls work(item) for this squad's share of `first` to `end` - 1.
  template <class Work>
  SMALTI_INLINE void share(int first, int end, Work work) const {
    const int squads = scope_.size() / size();
    const int number = scope_.rank() / size();
    if (number >= squads) return;
    SMALTI_DETAIL_NO_UNROLL
    for (int item = first + number; item < end; item += squads) work(item);
  }

  /// Calls visit(i) for this member's share of `first` to `end` - 1.
  template <class Visit>
  SMALTI_INLINE void for_each(int first, int end, Visit visit) const {
    SMALTI_DETAIL_NO_UNROLL
    for (int i = first + scope_.rank() % size(); i < end; i += size()) visit(i);
  }

  /// The sum of term(i) for `first` to `end` - 1, in every member.
  template <class Term>
  SMALTI_INLINE auto sum(int first, int end, Term term) const {
    decltype(term(0)) mine(0);
    for_each(first, end, [&](int i) { mine += term(i); });
    if constexpr (Scope::is_block) {
      return size() == 1 ? mine : reduce(warp{}, mine);
    } else {
      return reduce(undelegated(scope_), mine);
    }
  }

 private:
  SMALTI_INLINE int size() const {
    if (!Scope::is_block) return scope_.size();
    return scope_.size() >= arch::warp_size ? arch::warp_size : 1;
  }

  Scope scope_;
};

}  // namespace smalti::detail
