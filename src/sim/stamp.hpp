// The record of one access, in one word: when, who, and from which line.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "clocks.hpp"

namespace smalti::detail::sim {

/// 37 bits of time, 10 of rank, 16 of site and a mark. All zero means no access.
class stamp {
 public:
  static constexpr unsigned most_sites = 1U << 16;

  stamp() = default;
  stamp(moment time, int rank, unsigned site)
      : bits_(time << 27 | static_cast<std::uint64_t>(rank) << 17 | std::uint64_t{site} << 1) {}

  explicit operator bool() const { return bits_ != 0; }
  moment time() const { return bits_ >> 27; }
  int rank() const { return static_cast<int>(bits_ >> 17 & 1023); }
  unsigned site() const { return bits_ >> 1 & (most_sites - 1); }

  /// What the mark means is up to the holder.
  bool marked() const { return (bits_ & 1) != 0; }
  stamp with_mark() const {
    stamp result = *this;
    result.bits_ |= 1;
    return result;
  }

 private:
  std::uint64_t bits_ = 0;
};

/// Numbers the source lines that access memory.
class site_table {
 public:
  unsigned number_of(source_line where) {
    recent& entry = recent_[(reinterpret_cast<std::uintptr_t>(where.file) + where.line) % recent_.size()];
    if (entry.file != where.file || entry.line != where.line) entry = {where.file, where.line, look_up(where)};
    return entry.number;
  }

  source_line operator[](unsigned number) const { return lines_[number]; }

 private:
  struct recent {
    const char* file;
    int line;
    unsigned number;
  };

  [[gnu::noinline]] unsigned look_up(source_line where) {
    const auto key = std::make_pair(reinterpret_cast<std::uintptr_t>(where.file), where.line);
    const auto [entry, is_new] = numbers_.try_emplace(key, lines_.size() % stamp::most_sites);
    if (is_new && entry->second != 0) lines_.push_back(where);
    return entry->second;
  }

  std::array<recent, 512> recent_{};
  std::map<std::pair<std::uintptr_t, int>, unsigned> numbers_;
  std::vector<source_line> lines_{source_line("unknown", 0)};  // Number 0 stands for all lines once the table is full.
};

}  // namespace smalti::detail::sim
