#include "bench/gemm/product.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace bench::profiler {
namespace {

/// In the order of `arithmetic`.
constexpr std::string_view arithmetic_names[] = {"", "tf32", "half_sums", "xor", "and"};

std::vector<element> outputs_of(element input) {
  if (input == element::e4m3 || input == element::e5m2) return {element::bf16, element::f16, element::f32};
  if (input == element::f16 || input == element::bf16) return {input, element::f32};
  return {usual_output(input)};
}

std::vector<arithmetic> arithmetics_of(element input) {
  if (input == element::b1) return {arithmetic::xor_popcount, arithmetic::and_popcount};
  if (input == element::f32) return {arithmetic::plain, arithmetic::tf32};
  if (input == element::f16) return {arithmetic::plain, arithmetic::half_sums};
  return {arithmetic::plain};
}

std::string spelled(const signature& types, bool with_output) {
  std::string text(encoding_of(types.input).name);
  if (with_output) text += fmt::format(":{}", encoding_of(types.output).name);
  if (types.sums != arithmetic::plain) text += fmt::format(":{}", arithmetic_names[static_cast<int>(types.sums)]);
  return text;
}

}  // namespace

signature parse_signature(std::string_view text) {
  std::string inputs;
  std::string siblings;
  for (int index = 0; index < static_cast<int>(element::s32); ++index) {
    const auto input = static_cast<element>(index);
    inputs += fmt::format("{}{}", inputs.empty() ? "" : ", ", encoding_of(input).name);
    if (text.substr(0, text.find(':')) != encoding_of(input).name) continue;
    for (const element output : outputs_of(input)) {
      for (const arithmetic sums : arithmetics_of(input)) {
        const signature types{input, output, sums};
        if (text == name_of(types) || text == spelled(types, true)) return types;
        siblings += (siblings.empty() ? "" : ", ") + name_of(types);
      }
    }
  }
  if (!siblings.empty()) throw std::runtime_error(fmt::format("'{}' is not a type. Did you mean {}?", text, siblings));
  throw std::runtime_error(fmt::format(
      "'{}' is not a type. Write INPUT[:OUTPUT][:ARITHMETIC], such as f16:f32 or f32:tf32. The inputs are {}.", text,
      inputs));
}

std::string name_of(const signature& types) { return spelled(types, types.output != usual_output(types.input)); }

layout parse_layout(std::string_view text) {
  if (text.size() < 2 || text.size() > 3 || text.find_first_not_of("nt") != std::string_view::npos) {
    throw std::runtime_error(
        fmt::format("'{}' is not a layout. Write n (column-major) or t (row-major) for A, for B and perhaps for C, as "
                    "in tn or nnt.",
                    text));
  }
  return {text[0] == 't', text[1] == 't', text.substr(2) == "t"};
}

std::string name_of(const layout& row_major) {
  return fmt::format("{}{}{}", row_major.a ? 't' : 'n', row_major.b ? 't' : 'n', row_major.c ? "t" : "");
}

std::int64_t storage::ld() const {
  const std::int64_t per_byte = std::max(8 / encoding_of(type).bits, 1);
  return ((is_row_major ? cols : rows) + per_byte - 1) / per_byte * per_byte;
}

std::size_t storage::bytes() const { return static_cast<std::size_t>(stride()) * count * encoding_of(type).bits / 8; }

double product::operations() const { return (encoding_of(types.input).parts() == 2 ? 8.0 : 2.0) * m * n * k * batch; }

std::string product::label() const {
  const std::string items = batch == 1 ? "" : fmt::format(", batch {}", batch);
  return fmt::format("{} {} {}x{}x{}{}", name_of(types), name_of(row_major), m, n, k, items);
}

}  // namespace bench::profiler
