#include "shadow.hpp"

#include <utility>

namespace smalti::detail::sim {

void shadow_memory::disperse_crowds() {
  for (std::size_t number = 0; number < crowds_used_; ++number) {
    const crowd& readers = crowds_[number];
    if (readers.owner != nullptr) readers.owner->read = readers.first;
  }
  crowds_used_ = 0;
  dismissed_.clear();
}

shadow_memory::page& shadow_memory::look_up(std::uintptr_t number) { return pages_[number]; }

void shadow_memory::refine(page& coarse, int shift) {
  std::vector<cell> cells(page_bytes >> shift);
  const std::size_t parts = std::size_t{1} << (coarse.shift - shift);
  auto part = cells.begin();
  for (cell& whole : coarse.cells) {
    for (std::size_t count = 0; count < parts; ++count, ++part) {
      *part = whole;
      if (!whole.read.marked()) continue;
      crowd& copy = new_crowd(*part);
      copy = crowds_[whole.read.time()];
      copy.owner = &*part;
    }
    if (whole.read.marked()) dismiss_crowd(whole);
  }
  coarse = {shift, std::move(cells)};
}

crowd& shadow_memory::new_crowd(cell& owner) {
  std::size_t number = crowds_used_;
  if (dismissed_.empty()) {
    if (number == crowds_.size()) crowds_.emplace_back();
    ++crowds_used_;
  } else {
    number = dismissed_.back();
    dismissed_.pop_back();
  }
  owner.read = stamp(number, 0, 0).with_mark();
  crowds_[number].owner = &owner;
  return crowds_[number];
}

void shadow_memory::form_crowd(cell& place) {
  const stamp first = place.read;
  crowd& readers = new_crowd(place);
  readers.first = readers.by_lane[lane_of(first.rank())] = first;
  readers.lanes = bit(lane_of(first.rank()));
  readers.outsider = {};
}

void shadow_memory::dismiss_crowd(cell& place) {
  crowds_[place.read.time()].owner = nullptr;
  dismissed_.push_back(place.read.time());
}

}  // namespace smalti::detail::sim
