#include "shared_memory.hpp"

#include <algorithm>
#include <array>

#include "fault.hpp"

namespace smalti::detail::sim {
namespace {

// The part of each red zone that is filled and checked. Its bytes read as NaN too.
constexpr std::size_t fence_bytes = 256;
constexpr char fence_byte = '\xff';

}  // namespace

static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= 16, "Shared memory must be aligned to 16 bytes.");

shared_region::shared_region(const char* name, std::size_t bytes)
    : name_(name), bytes_(bytes), storage_(new char[bytes + 2 * red_zone_bytes]) {
  std::memset(static_cast<char*>(data()) - fence_bytes, fence_byte, bytes + 2 * fence_bytes);
}

std::string shared_region::name_of(const void* address) const {
  return "byte " + std::to_string(offset_of(address)) + " of the " + std::to_string(bytes_) + " bytes of " + name_;
}

void shared_region::poison() {
  std::array<std::uint32_t, 64> chunk{};
  chunk.fill(poison_word);
  char* const start = static_cast<char*>(data());
  const std::size_t whole = bytes_ - bytes_ % sizeof(chunk);
  for (std::size_t at = 0; at < whole; at += sizeof(chunk)) std::memcpy(start + at, chunk.data(), sizeof(chunk));
  std::memcpy(start + whole, chunk.data(), bytes_ - whole);
}

void shared_region::check_red_zones() const {
  const char* const start = static_cast<const char*>(data());
  for (const char* fence : {start + bytes_, start - fence_bytes}) {
    if (*fence == fence_byte && std::memcmp(fence, fence + 1, fence_bytes - 1) == 0) continue;
    const char* changed = std::find_if(fence, fence + fence_bytes, [](char byte) { return byte != fence_byte; });
    throw fault("access out of bounds", "a raw pointer wrote " + name_of(changed));
  }
}

}  // namespace smalti::detail::sim
