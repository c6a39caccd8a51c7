#include "bench/job.hpp"

#include <algorithm>

namespace bench {
namespace {

int implied_extent(const routine& op, const shape& size) {
  return op.sizes.implied == other_extents::equal ? size[0] : 1;
}

}  // namespace

std::string_view job::name() const { return is_complex(type) ? complex_name(*op) : op->name; }

per_slot<operand> job::operands() const {
  const auto extent = [&](std::size_t i) { return i < size.size() ? size[i] : implied_extent(*op, size); };
  return op->operands(extent(0), extent(1), extent(2));
}

std::size_t job::item_bytes(slot which) const {
  const operand one = operands()[which];
  const std::size_t part_bytes = is_single(type) ? sizeof(float) : sizeof(double);
  return one.elements() * one.parts(type) * (one.holds == element::integer ? sizeof(int) : part_bytes);
}

std::size_t job::floor_bytes() const {
  const per_slot<operand> all = operands();
  std::size_t bytes = 0;
  for (const slot which : slots) {
    if (all[which].read) bytes += item_bytes(which);
    if (all[which].written) bytes += item_bytes(which);
  }
  return bytes;
}

std::string job::problem_label() const {
  return std::string(name()) + ' ' + std::string(name_of(type)) + ' ' + name_of(size);
}

std::string job::label() const { return problem_label() + ", batch " + std::to_string(count); }

shape shortest(const routine& op, const shape& size) {
  const auto is_implied = [&](int extent) { return extent == implied_extent(op, size); };
  return std::all_of(size.begin() + 1, size.end(), is_implied) ? shape{size[0]} : size;
}

int full_batch(const routine& op, scalar type, const shape& size) {
  std::size_t largest = 1;
  for (const slot which : slots) largest = std::max(largest, job{&op, type, size, 1}.item_bytes(which));
  return static_cast<int>((std::size_t{256} << 20) / largest);
}

std::string_view name_of(scalar type) {
  constexpr std::array<std::string_view, scalars.size()> names = {"f32", "f64", "c32", "c64"};
  return names[static_cast<std::size_t>(type)];
}

std::string name_of(const shape& size) {
  std::string text;
  for (const int extent : size) text += (text.empty() ? "" : "x") + std::to_string(extent);
  return text;
}

}  // namespace bench
