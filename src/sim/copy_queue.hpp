// One thread's asynchronous copies. They land as late as the GPU allows: at the wait that covers them.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include <smalti/arch/copy.hpp>

#include "references.hpp"

namespace smalti::detail::sim {

class copy_queue {
 public:
  void clear() { copies_.clear(); }

  /// `from` is at most arch::widest_access bytes.
  void start(void* to, const memory_access& from) {
    copies_.push_back({to, from, open_group_, {}});
    std::memcpy(copies_.back().data.data(), from.address, from.bytes);
  }

  void commit() { ++open_group_; }

  /// Lands all committed groups but the newest `pending`, and calls landed(to, from, source_changed) for each copy.
  template <class Landed>
  void wait(int pending, Landed landed) {
    auto next = copies_.begin();
    for (; next != copies_.end() && next->group < open_group_ - pending; ++next) {
      const memory_access& from = next->from;
      std::memcpy(next->to, next->data.data(), from.bytes);
      landed(memory_access{next->to, from.bytes, from.where}, from,
             std::memcmp(from.address, next->to, from.bytes) != 0);
    }
    copies_.erase(copies_.begin(), next);
  }

 private:
  struct copy {
    void* to;
    memory_access from;
    index_t group;
    std::array<char, arch::widest_access> data;
  };

  std::vector<copy> copies_;
  index_t open_group_ = 0;
};

}  // namespace smalti::detail::sim
