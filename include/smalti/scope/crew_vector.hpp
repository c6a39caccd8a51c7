// A vector that a crew solves for: in a grid's registers, or for any other team in place.
#pragma once

#include <smalti/scope/crew.hpp>

namespace smalti::detail {

/// Two neighbours in a line.
template <class T>
struct couple {
  T first, second;
};

/// Each warp holds the whole vector, in its members' `scanned` shares.
template <class Crew, class View>
class spread_vector {
  using T = typename View::scalar;
  using share = decltype(declared<Crew>().scanned());
  static constexpr int n = View::static_rows;

 public:
  SMALTI_INLINE spread_vector(Crew crew, View view) : crew_(crew), view_(view) {
    crew.scanned().each(spot_of(0), [&](spot i) { values_[i.slot] = view.moved(i.offset, 0).load(i.low); });
  }

  /// Parts the reads of a step from its writes. Shuffles need no barrier for that.
  SMALTI_INLINE void sync() const {}

  /// One of my own.
  SMALTI_INLINE T operator[](spot i) const { return values_[i.slot]; }

  /// Any element, in every member.
  SMALTI_INLINE T at(spot i) const {
    T mine = 0;
    bool is_first = true;
    crew_.scanned().each_near(i, i, [&](spot own) {
      mine = is_first || coincide(own, i) ? values_[own.slot] : mine;
      is_first = false;
    });
    return from_seat(mine, i.index() - n);
  }

  /// Sets each of my elements x from `first` on to change(i, x). For an earlier one, which it may be given too, that
  /// must be x.
  template <class Change>
  SMALTI_INLINE void update(spot first, Change change) {
    crew_.scanned().each_near(first, spot_of(n - 1),
                              [&](spot i) SMALTI_INLINE_LAMBDA { values_[i.slot] = change(i, values_[i.slot]); });
  }

  /// Replaces the vector, in blocks of one or two elements, with solve(k, is_pair, block). for_each(visit) calls
  /// visit(k, is_pair) for the blocks that start in my share.
  template <class ForEach, class Solve>
  SMALTI_INLINE void update_blocks(ForEach for_each, Solve solve) {
    T beside[share::slots] = {};
    bool starts[share::slots] = {};
    repeat<share::slots>([&](int s) { beside[s] = neighbour<1>(values_, s); });
    for_each([&](spot k, bool is_pair) SMALTI_INLINE_LAMBDA {
      const T own = values_[k.slot];
      const couple<T> solved = solve(k, is_pair, couple<T>{own, is_pair ? beside[k.slot] : own});
      values_[k.slot] = solved.first;
      beside[k.slot] = solved.second;
      starts[k.slot] = true;
    });
    repeat<share::slots>([&](int s) {
      const T second = neighbour<-1>(beside, s);
      values_[s] = starts[s] ? values_[s] : second;
    });
  }

  SMALTI_INLINE void write_back(bool wanted) const {
    crew_.team().sync();  // Copies may still be reading.
    if (!wanted || !crew_.team().stores() || crew_.team().rank() >= share::members) return;
    crew_.scanned().each(spot_of(0), [&](spot i) { view_.moved(i.offset, 0).store(i.low, 0, values_[i.slot]); });
  }

 private:
  SMALTI_INLINE T from_seat(T value, int seat) const {
    return arch::shuffle<share::members>(crew_.team().mask(), value, seat);
  }

  /// The element of a line that lies Step past the one in my slot s.
  template <int Step>
  SMALTI_INLINE T neighbour(const T (&line)[share::slots], int s) const {
    const int seat = crew_.scanned().seat;
    const bool wraps = seat == (Step > 0 ? 0 : share::members - 1);
    return from_seat(wraps ? line[min(max(s + Step, 0), share::slots - 1)] : line[s], seat + Step);
  }

  Crew crew_;
  View view_;
  T values_[share::slots] = {};
};

/// It has the members of spread_vector.
template <class Crew, class View>
class in_place_vector {
  using T = typename View::scalar;

 public:
  SMALTI_INLINE in_place_vector(Crew crew, View view) : crew_(crew), view_(view) {}

  SMALTI_INLINE void sync() const { crew_.sync(); }
  SMALTI_INLINE T operator[](spot i) const { return at(i); }
  SMALTI_INLINE T at(spot i) const { return view_.load(i.index()); }

  template <class Change>
  SMALTI_INLINE void update(spot first, Change change) {
    crew_.scanned().each(first, [&](spot i) { view_.store(i.index(), 0, change(i, at(i))); });
  }

  template <class ForEach, class Solve>
  SMALTI_INLINE void update_blocks(ForEach for_each, Solve solve) {
    for_each([&](spot k, bool is_pair) SMALTI_INLINE_LAMBDA {
      const spot last = k.next_if(is_pair);
      const couple<T> solved = solve(k, is_pair, couple<T>{at(k), at(last)});
      view_.store(last.index(), 0, solved.second);
      view_.store(k.index(), 0, solved.first);
    });
  }

  SMALTI_INLINE void write_back(bool /*wanted*/) const {}

 private:
  Crew crew_;
  View view_;
};

template <class Crew, class View>
using crew_vector =
    conditional<decltype(declared<Crew>().team())::is_grid, spread_vector<Crew, View>, in_place_vector<Crew, View>>;

}  // namespace smalti::detail
