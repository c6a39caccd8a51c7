// Memory for an executor's kernels, between guard zones that fail the running test if anything writes to them.
#pragma once

#include <cstddef>
#include <vector>

#include "support/executor.hpp"

namespace support {

class raw_buffer {
 public:
  /// The bytes start out as the guards do: NaN if read as float or double.
  raw_buffer(const executor& where, std::size_t bytes);
  raw_buffer(const raw_buffer&) = delete;
  raw_buffer& operator=(const raw_buffer&) = delete;
  ~raw_buffer();

  /// Aligned to 256 bytes.
  unsigned char* data() const { return base_ + guard_bytes; }
  void upload(const void* from) const;
  void download(void* to) const;

  /// Whether every byte is still as the constructor left it.
  bool untouched() const;

 private:
  static constexpr std::size_t guard_bytes = 256;

  bool holds_canaries(std::size_t first, std::size_t bytes) const;

  const memory_space* memory_;
  std::size_t bytes_;
  unsigned char* base_;
};

template <class T>
class buffer {
 public:
  buffer(const executor& where, std::size_t size) : raw_(where, size * sizeof(T)), size_(size) {}
  buffer(const executor& where, const std::vector<T>& values) : buffer(where, values.size()) { write(values); }

  T* data() const { return reinterpret_cast<T*>(raw_.data()); }
  std::size_t size() const { return size_; }
  bool untouched() const { return raw_.untouched(); }

  /// Sets all size() elements.
  void write(const std::vector<T>& values) const { raw_.upload(values.data()); }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    raw_.download(values.data());
    return values;
  }

 private:
  raw_buffer raw_;
  std::size_t size_;
};

}  // namespace support
