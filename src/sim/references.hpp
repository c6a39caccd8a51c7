// The references that the running thread has got from A(i, j). Each was a write if its bytes have changed since.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include <smalti/core/observer.hpp>

namespace smalti::detail::sim {

/// One access by the running thread.
struct memory_access {
  const void* address;
  int bytes;
  source_line where;
};

/// An open-addressed table that is emptied at every switch, in time proportional to what it holds. Each `resolve`
/// argument is called as resolve(memory_access, access::read or access::write).
class open_references {
 public:
  bool empty() const { return entries_.empty(); }

  /// Remembers the bytes. An earlier reference to the address must have been closed.
  void open(const memory_access& use) {
    if (2 * entries_.size() >= slots_.size()) grow();
    const std::size_t slot = slot_of(use.address);
    if (slots_[slot] == vacant || entries_[slots_[slot]].use.bytes != use.bytes) {
      slots_[slot] = entries_.size();
      entries_.push_back({use, slot, bytes_used_, true});
      bytes_used_ += use.bytes;
      if (bytes_used_ > old_bytes_.size()) old_bytes_.resize(2 * bytes_used_);
    }
    entry& reference = entries_[slots_[slot]];
    reference.use = use;
    reference.is_open = true;
    std::memcpy(&old_bytes_[reference.offset], use.address, use.bytes);
  }

  template <class Resolve>
  void close_at(const void* address, Resolve resolve) {
    const std::size_t number = slots_[slot_of(address)];
    if (number != vacant) close(entries_[number], resolve);
  }

  template <class Resolve>
  void close_all(Resolve resolve) {
    for (entry& reference : entries_) {
      close(reference, resolve);
      slots_[reference.slot] = vacant;
    }
    entries_.clear();
    bytes_used_ = 0;
  }

 private:
  static constexpr std::size_t vacant = SIZE_MAX;

  struct entry {
    memory_access use;
    std::size_t slot;
    std::size_t offset;  // In old_bytes_
    bool is_open;
  };

  template <class Resolve>
  void close(entry& reference, Resolve resolve) {
    if (!reference.is_open) return;
    reference.is_open = false;
    const bool changed = std::memcmp(&old_bytes_[reference.offset], reference.use.address, reference.use.bytes) != 0;
    resolve(reference.use, changed ? access::write : access::read);
  }

  /// The slot that holds the address, or else the one that would.
  std::size_t slot_of(const void* address) const {
    for (std::size_t slot = reinterpret_cast<std::uintptr_t>(address) * 0x9e3779b97f4a7c15U >> 32;; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot] == vacant || entries_[slots_[slot]].use.address == address) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), vacant);
    for (std::size_t number = 0; number < entries_.size(); ++number) {
      entries_[number].slot = slot_of(entries_[number].use.address);
      slots_[entries_[number].slot] = number;
    }
  }

  std::vector<entry> entries_;
  std::vector<std::size_t> slots_ = std::vector<std::size_t>(64, vacant);
  std::vector<char> old_bytes_;
  std::size_t bytes_used_ = 0;
};

}  // namespace smalti::detail::sim
