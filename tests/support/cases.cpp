#include "support/cases.hpp"

#include <array>
#include <sstream>
#include <stdexcept>

#include "support/oracle.hpp"

namespace support {
namespace {

struct recipe {
  family kind;
  bool fails;
};

constexpr std::array<recipe, full_batch> recipes{{{family::random, false},
                                                  {family::random, true},
                                                  {family::graded, false},
                                                  {family::exact, false},
                                                  {family::exact, true},
                                                  {family::ill_conditioned, false},
                                                  {family::near_overflow, true},
                                                  {family::subnormal, false},
                                                  {family::near_overflow, false},
                                                  {family::graded, true},
                                                  {family::largest, false},
                                                  {family::subnormal, true},
                                                  {family::near_underflow, false}}};

test_case make_case(const trial& on, int turn, generator& draw) {
  test_case item;
  item.turn = turn;
  item.kind = recipes[turn].kind;
  item.may_fail = recipes[turn].fails;
  item.label = name_of(item.kind);
  on.tested.which.make(item, draw, on);

  const signature shapes = on.tested.which.operands(on.size);
  for (int i = 0; i < shapes.count; ++i) {
    const operand_spec& shape = shapes.operands[i];
    dense& operand = item.operands[i];
    if (operand.values.empty()) operand = filled(shape.rows, shape.cols, shape.has(as::integer) ? -7 : not_a_number);
    if (operand.rows != shape.rows || operand.cols != shape.cols) {
      throw std::logic_error("Operand " + std::to_string(i) + " was made with another shape than its description's.");
    }
    if (!shape.has(as::integer)) operand = rounded(operand, on.tested.type_of(i));
  }
  return item;
}

bool is_shared(const trial& on, int operand) { return on.how.shared_operand == operand || on.has(operand, as::plain); }

}  // namespace

void verdict::require(bool holds, const std::string& fault) {
  if (!holds) faults_ += fault + " ";
}

void verdict::require_small(const char* what, double residual) {
  if (residual < residual_threshold) return;
  std::ostringstream fault;
  fault << "The residual of " << what << " is " << residual << ".";
  require(false, fault.str());
}

std::vector<test_case> make_cases(const trial& on, int count, unsigned seed) {
  if (on.tested.which.make == nullptr || on.tested.which.judge == nullptr) {
    throw std::logic_error("The description lacks a make or a judge.");
  }
  bool any_shared = false;
  for (int i = 0; i < on.tested.passed.count; ++i) any_shared = any_shared || is_shared(on, i);

  generator draw(on.type, seed);
  std::vector<test_case> cases;
  for (int item = 0; item < count; ++item) {
    test_case made = make_case(on, any_shared ? 0 : item % full_batch, draw);
    for (int i = 0; i < on.tested.passed.count && item > 0; ++i) {
      if (!is_shared(on, i) && !(any_shared && on.has(i, as::linked))) continue;
      made.operands[i] = cases[0].operands[i];
      if (i == 0) made.system = cases[0].system;
    }
    cases.push_back(made);
  }
  return cases;
}

std::string faults_of(const trial& on, const test_case& given, const outcome& found) {
  verdict says;
  if (on.tested.which.returns_info && given.info != any_info && found.result != given.info) {
    says.require(false, "info is " + std::to_string(static_cast<int>(found.result)) + ", and should be " +
                            std::to_string(given.info) + ".");
  }
  on.tested.which.judge(says, on, given, found);
  return says.faults();
}

}  // namespace support
