// The block's dynamic shared memory and its scratch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

namespace smalti::detail::sim {

/// Shared memory between two red zones. They are wider than any GPU's shared memory, so a wrong index lands in one.
class shared_region {
 public:
  shared_region(const char* name, std::size_t bytes);

  void* data() const { return storage_.get() + red_zone_bytes; }

  /// Whether the address is in the region or in its red zones.
  bool surrounds(const void* address) const {
    return static_cast<std::size_t>(offset_of(address)) + red_zone_bytes < bytes_ + 2 * red_zone_bytes;
  }

  /// For an address that the region surrounds.
  bool holds(const void* address, int bytes) const {
    return offset_of(address) >= 0 && static_cast<std::size_t>(offset_of(address) + bytes) <= bytes_;
  }

  /// Such as "byte 64 of the 256 bytes of dynamic shared memory".
  std::string name_of(const void* address) const;

  void poison();
  /// Throws if the near end of a red zone has changed. This finds overruns through raw pointers, though not their line.
  void check_red_zones() const;

  /// Whether some word here is still poison. Less than a word could match by chance, and never counts.
  static bool has_poison(const void* address, int bytes) {
    for (int at = 0; at + 4 <= bytes; at += 4) {
      if (std::memcmp(static_cast<const char*>(address) + at, &poison_word, 4) == 0) return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t red_zone_bytes = std::size_t{256} * 1024;
  /// A quiet NaN as a float and, twice over, as a double. No calculation makes this one, and it is an unlikely int.
  static constexpr std::uint32_t poison_word = 0x7ffda5c3;

  std::ptrdiff_t offset_of(const void* address) const {
    return static_cast<std::ptrdiff_t>(reinterpret_cast<std::uintptr_t>(address) -
                                       reinterpret_cast<std::uintptr_t>(data()));
  }

  const char* name_;
  std::size_t bytes_;
  std::unique_ptr<char[]> storage_;  // Left uninitialised, so that the far parts of the red zones cost nothing
};

struct shared_memory {
  shared_region dynamic, scratch;

  /// The region that surrounds the address, or null for global memory.
  const shared_region* region_of(const void* address) const {
    if (dynamic.surrounds(address)) return &dynamic;
    return scratch.surrounds(address) ? &scratch : nullptr;
  }
};

}  // namespace smalti::detail::sim
