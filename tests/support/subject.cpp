#include "support/subject.hpp"

namespace support {
namespace {

std::string name_of(const operand_spec& operand) {
  constexpr std::array flags{"row_major", "padded", "transposed", "lower",       "upper", "unit",      "run_time",
                             "tile",      "raw",    "pointers",   "interleaved", "plain", "conjugated"};
  const auto extent = [](int value) { return value == sm::dynamic ? "?" : std::to_string(value); };
  std::string name = extent(operand.rows) + "x" + extent(operand.cols);
  for (std::size_t bit = 0; bit < flags.size(); ++bit) {
    if (operand.has(1U << bit)) name += std::string(" ") + flags[bit];
  }
  return name;
}

std::string caller_of(const subject& tested) {
  if (tested.from == caller::host) return "executor";
  if (tested.from == caller::serial) return "host thread";
  if (tested.members == sm::dynamic) return "block{}";
  return (tested.is_block ? "block<" : "lanes<") + std::to_string(tested.members) + ">";
}

}  // namespace

std::string name_of(const subject& tested) {
  constexpr std::array types{"float ", "double ", "complex<float> ", "complex<double> "};
  std::string name =
      std::string(types.at(static_cast<std::size_t>(tested.type))) + tested.which.name + "(" + caller_of(tested);
  for (int i = 0; i < tested.passed.count; ++i) name += ", " + name_of(tested.passed.operands[i]);
  return name + ")";
}

}  // namespace support
