// One operand of a batch of problems, laid out in an executor's memory as its subject expects.
#pragma once

#include <optional>
#include <vector>

#include "support/buffer.hpp"
#include "support/execute.hpp"

namespace support {

class placed_operand {
 public:
  placed_operand(const executor& where, const subject& tested, int position, const std::vector<problem>& problems,
                 const setting& how);

  const operand_data& data() const { return data_; }
  int item_bytes() const { return static_cast<int>(data_.footprint) * element_bytes_; }

  /// Reads an output back, and fails the running test if any other element has changed.
  void collect(std::vector<outcome>& outcomes);

 private:
  void lay_out(const setting& how, bool shared);
  sm::index_t start_of(int item) const;
  void put(sm::index_t at, number value);
  number get(sm::index_t at) const;

  template <class Visit>
  void for_each_stored(int items, Visit visit) const;

  operand_spec spec_;
  precision type_;
  int position_, count_, element_bytes_, offset_;
  operand_data data_{};
  sm::index_t first_ = 0, row_stride_ = 0, col_stride_ = 0, item_stride_ = 0;
  std::vector<unsigned char> image_;
  std::optional<raw_buffer> memory_;
  std::optional<buffer<void*>> pointers_;
};

}  // namespace support
