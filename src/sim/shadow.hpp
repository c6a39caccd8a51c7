// Shadow memory: the latest accesses to every address that a launch has touched.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "stamp.hpp"

namespace smalti::detail::sim {

struct cell {
  stamp write;  // Marked while it is an asynchronous copy in flight
  stamp read;   // Marked if a crowd holds the reads; time() is then the crowd's number
};

/// The reads of one cell by several threads with no order between them. It lasts until the next block barrier. One
/// warp's lanes and one outsider are enough: until then, a writer is ordered with neither unless it shares their warp.
struct crowd {
  cell* owner;
  stamp first, outsider;
  unsigned lanes;  // Of the warp of `first`
  std::array<stamp, warp_size> by_lane;
};

class shadow_memory {
 public:
  /// Calls visit(cell&) for the cells that cover exactly these bytes.
  template <class Visit>
  void for_each_cell(const void* address, int bytes, Visit visit) {
    auto at = reinterpret_cast<std::uintptr_t>(address);
    const std::uintptr_t end = at + bytes;
    const int shift = __builtin_ctzll(at | end | widest_cell);
    while (at < end) {
      page& found = page_of(at / page_bytes);
      if (found.shift > shift) refine(found, shift);
      visit(found.cells[at % page_bytes >> found.shift]);
      at += std::uintptr_t{1} << found.shift;
    }
  }

  /// Keeps `read` beside the cell's other reads.
  void add_reader(cell& place, stamp read) {
    if (!place.read.marked()) form_crowd(place);
    crowd& readers = crowds_[place.read.time()];
    if (warp_of(read.rank()) != warp_of(readers.first.rank())) {
      readers.outsider = read;
      return;
    }
    readers.lanes |= bit(lane_of(read.rank()));
    readers.by_lane[lane_of(read.rank())] = read;
  }

  /// Calls visit(stamp) for each of the cell's reads.
  template <class Visit>
  void for_each_reader(const cell& place, Visit visit) const {
    if (place.read.marked()) {
      const crowd& readers = crowds_[place.read.time()];
      for_each_bit(readers.lanes, [&](int lane) { visit(readers.by_lane[lane]); });
      if (readers.outsider) visit(readers.outsider);
    } else if (place.read) {
      visit(place.read);
    }
  }

  /// The same, and forgets them.
  template <class Visit>
  void take_readers(cell& place, Visit visit) {
    for_each_reader(place, visit);
    if (place.read.marked()) dismiss_crowd(place);
    place.read = {};
  }

  /// After a block barrier only other blocks can conflict with a crowd, and one of its reads is enough to show that.
  void disperse_crowds();

 private:
  static constexpr std::uintptr_t page_bytes = 1024;
  static constexpr std::uintptr_t widest_cell = 8;

  /// Its cells are as wide as the narrowest access so far, so doubles cost half as much as floats, and bytes are exact.
  struct page {
    int shift = __builtin_ctzll(page_bytes);  // The logarithm of that width
    std::vector<cell> cells;
  };

  struct recent {
    std::uintptr_t number;
    page* found;
  };

  page& page_of(std::uintptr_t number) {
    recent& entry = recent_[number * 0x9e3779b97f4a7c15U >> 54];  // Hashed, since strides are often powers of two.
    if (entry.number != number) entry = {number, &look_up(number)};
    return *entry.found;
  }

  page& look_up(std::uintptr_t number);
  void refine(page& coarse, int shift);
  crowd& new_crowd(cell& owner);
  void form_crowd(cell& place);
  void dismiss_crowd(cell& place);

  std::array<recent, 1024> recent_{};  // Page 0 is never looked up: the checker refuses null pointers.
  std::unordered_map<std::uintptr_t, page> pages_;
  std::vector<crowd> crowds_;
  std::size_t crowds_used_ = 0;
  std::vector<std::size_t> dismissed_;
};

}  // namespace smalti::detail::sim
