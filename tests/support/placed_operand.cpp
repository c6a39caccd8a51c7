#include "support/placed_operand.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace support {
namespace {

template <class T>
void write(std::vector<unsigned char>& image, sm::index_t at, T value) {
  std::memcpy(image.data() + at * sizeof(T), &value, sizeof(T));
}

template <class T>
T read(const std::vector<unsigned char>& image, sm::index_t at) {
  T value;
  std::memcpy(&value, image.data() + at * sizeof(T), sizeof(T));
  return value;
}

/// Signalling NaNs that differ from place to place. Arithmetic on one changes its bits, and so does moving it.
std::vector<unsigned char> poisoned(sm::index_t bytes, int part_bytes) {
  std::vector<unsigned char> image(bytes);
  for (sm::index_t at = 0; at < bytes / part_bytes; ++at) {
    if (part_bytes == sizeof(double)) {
      write<std::uint64_t>(image, at, 0x7FF4000000000000 + at);
    } else {
      write<std::uint32_t>(image, at, 0x7FA00000 + at % 0x100000);
    }
  }
  return image;
}

int part_bytes(const operand_spec& spec, precision type) { return spec.has(as::integer) || is_single(type) ? 4 : 8; }

bool is_stored(const operand_spec& spec, int i, int j) {
  if (i == j) return !spec.has(as::unit);
  if (spec.has(as::upper)) return i < j;
  return i > j || !spec.has(as::lower | as::symmetric);
}

}  // namespace

template <class Visit>
void placed_operand::for_each_stored(int items, Visit visit) const {
  for (int item = 0; item < items; ++item) {
    const sm::index_t origin = start_of(item) + first_;
    for (int j = 0; j < data_.cols; ++j) {
      for (int i = 0; i < data_.rows; ++i) {
        if (is_stored(spec_, i, j)) visit(item, i, j, origin + i * row_stride_ + j * col_stride_);
      }
    }
  }
}

placed_operand::placed_operand(const executor& where, const subject& tested, int position,
                               const std::vector<problem>& problems, const setting& how)
    : spec_(tested.passed.operands[position]),
      type_(spec_.has(as::integer) ? precision::f64 : tested.type_of(position)),
      position_(position),
      count_(static_cast<int>(problems.size())),
      element_bytes_(part_bytes(spec_, type_) * (is_complex(type_) ? 2 : 1)),
      offset_(how.offset) {
  data_.rows = problems.at(0)[position].rows;
  data_.cols = problems.at(0)[position].cols;
  const bool shared = how.shared_operand == position || spec_.has(as::plain);
  lay_out(how, shared);

  const sm::index_t span =
      spec_.has(as::interleaved) ? data_.footprint * data_.stride : (count_ - 1) * item_stride_ + data_.footprint;
  image_ = poisoned((offset_ + span) * element_bytes_, part_bytes(spec_, type_));
  for_each_stored(shared ? 1 : count_,
                  [&](int item, int i, int j, sm::index_t at) { put(at, problems[item][position].at(i, j)); });
  unsigned char* base = memory_.emplace(where, image_.size()).data();
  memory_->upload(image_.data());
  data_.data = base + sm::index_t{offset_} * element_bytes_;

  if (spec_.has(as::pointers)) {
    std::vector<void*> addresses(count_);
    for (int item = 0; item < count_; ++item) addresses[item] = base + start_of(item) * element_bytes_;
    data_.data = pointers_.emplace(where, addresses).data();
  }
}

void placed_operand::lay_out(const setting& how, bool shared) {
  const sm::index_t rows = data_.rows;
  const sm::index_t cols = data_.cols;
  if (spec_.has(as::vector)) {
    data_.leading = row_stride_ = spec_.has(as::padded) ? how.increment : 1;
    data_.footprint = rows * std::abs(row_stride_);
    first_ = row_stride_ < 0 ? (1 - rows) * row_stride_ : 0;
  } else {
    const bool by_rows = spec_.has(as::row_major) != spec_.has(as::transposed);
    data_.leading = (by_rows ? cols : rows) + (spec_.has(as::padded) ? how.leading_padding : 0);
    data_.footprint = data_.leading * (by_rows ? rows : cols);
    row_stride_ = by_rows ? data_.leading : 1;
    col_stride_ = by_rows ? 1 : data_.leading;
  }

  const int padding = spec_.has(as::raw) ? 0 : how.item_padding;
  if (spec_.has(as::interleaved)) {
    data_.stride = count_ + padding;
    data_.usual_stride = padding == 0;
    item_stride_ = 1;
    first_ *= data_.stride;
    row_stride_ *= data_.stride;
    col_stride_ *= data_.stride;
  } else {
    data_.stride = item_stride_ = shared ? 0 : data_.footprint + padding;
    data_.usual_stride = !shared && padding == 0 && !spec_.has(as::padded);
  }
}

// The items behind an array of pointers lie in reverse, so that code which ignores the pointers is caught.
sm::index_t placed_operand::start_of(int item) const {
  return offset_ + (spec_.has(as::pointers) ? count_ - 1 - item : item) * item_stride_;
}

void placed_operand::put(sm::index_t at, number value) {
  if (spec_.has(as::integer)) return write(image_, at, static_cast<int>(value.real()));
  if (type_ == precision::f32) return write(image_, at, static_cast<float>(value.real()));
  if (type_ == precision::f64) return write(image_, at, value.real());
  if (spec_.has(as::conjugated)) value = std::conj(value);
  if (type_ == precision::c32) return write(image_, at, std::complex<float>(value));
  write(image_, at, value);
}

number placed_operand::get(sm::index_t at) const {
  if (spec_.has(as::integer)) return read<int>(image_, at);
  if (type_ == precision::f32) return read<float>(image_, at);
  if (type_ == precision::f64) return read<double>(image_, at);
  const number value =
      type_ == precision::c32 ? number(read<std::complex<float>>(image_, at)) : read<number>(image_, at);
  return spec_.has(as::conjugated) ? std::conj(value) : value;
}

void placed_operand::collect(std::vector<outcome>& outcomes) {
  std::vector<unsigned char> expected = image_;
  memory_->download(image_.data());
  for_each_stored(spec_.has(as::output) ? count_ : 0, [&](int item, int i, int j, sm::index_t at) {
    outcomes[item].operands[position_].set(i, j, get(at));
    std::memcpy(expected.data() + at * element_bytes_, image_.data() + at * element_bytes_, element_bytes_);
  });
  if (image_ == expected) return;
  const auto changed = std::mismatch(image_.begin(), image_.end(), expected.begin()).first - image_.begin();
  ADD_FAILURE() << "Operand " << position_ << " was written at offset " << changed / element_bytes_ - offset_
                << ", which is not an output element. Its items span " << data_.footprint << " elements.";
}

}  // namespace support
