#include "support/buffer.hpp"

#include <gtest/gtest.h>

#include <array>
#include <exception>

namespace support {
namespace {

/// What bytes [first, first + bytes) of an allocation hold at the start.
std::vector<unsigned char> canaries(std::size_t first, std::size_t bytes) {
  constexpr std::array<unsigned char, 4> word{0xA5, 0xC3, 0xF4, 0x7F};
  std::vector<unsigned char> pattern(bytes);
  for (std::size_t i = 0; i < bytes; ++i) pattern[i] = word[(first + i) % word.size()];
  return pattern;
}

}  // namespace

raw_buffer::raw_buffer(const executor& where, std::size_t bytes)
    : memory_(where.memory),
      bytes_(bytes),
      base_(static_cast<unsigned char*>(memory_->allocate(bytes + 2 * guard_bytes))) {
  const auto pattern = canaries(0, bytes + 2 * guard_bytes);
  memory_->copy(base_, pattern.data(), pattern.size());
}

raw_buffer::~raw_buffer() {
  try {
    EXPECT_TRUE(holds_canaries(0, guard_bytes)) << "Something wrote before a buffer of " << bytes_ << " bytes.";
    EXPECT_TRUE(holds_canaries(guard_bytes + bytes_, guard_bytes))
        << "Something wrote past a buffer of " << bytes_ << " bytes.";
  } catch (const std::exception& error) {
    ADD_FAILURE() << "A buffer's guards cannot be read: " << error.what();
  }
  memory_->release(base_);
}

void raw_buffer::upload(const void* from) const {
  if (bytes_ > 0) memory_->copy(data(), from, bytes_);
}

void raw_buffer::download(void* to) const {
  if (bytes_ > 0) memory_->copy(to, data(), bytes_);
}

bool raw_buffer::untouched() const { return bytes_ == 0 || holds_canaries(guard_bytes, bytes_); }

bool raw_buffer::holds_canaries(std::size_t first, std::size_t bytes) const {
  std::vector<unsigned char> found(bytes);
  memory_->copy(found.data(), base_ + first, bytes);
  return found == canaries(first, bytes);
}

}  // namespace support
