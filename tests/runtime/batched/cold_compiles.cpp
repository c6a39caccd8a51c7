// Times NVRTC on the specialised kernel of every routine and type, and prints the seconds as CSV. It needs no GPU.
#include <algorithm>
#include <chrono>
#include <deque>
#include <iostream>

#include "batched/recipe.hpp"
#include "runtime/kernel_cache/support.hpp"
#include "trial.hpp"

namespace {

using namespace batched;

constexpr int architecture = 90;
constexpr std::size_t at_once = 2;
constexpr std::array orders{8, 12, 16, 32, 64, 96, 128, 256};
constexpr int many_sides = 128;
constexpr std::array type_names{"f32", "f64", "c32", "c64"};

/// Gives a call with one right-hand side many, if its routine takes them.
bool widen(rt::call& work) {
  if (work.op == operation::trsv) return false;
  const rt::signature roles = rt::signature_of(work.op);
  for (int position = 1; position < roles.count(); ++position) {
    const rt::parameter role = roles.each[position];
    rt::operand& B = work.operands[position];
    if (role.use < rt::usage::updated || role.holds != rt::content::matrix || B.cols != 1) continue;
    B.cols = many_sides;
    B.place.col_stride = B.rows;
    for (index_t& stride : B.place.item_strides) stride *= many_sides;
    return true;
  }
  return false;
}

/// A shape that gets the general kernel has no time.
std::string seconds_for(const rt::call_shape& shape) {
  const rt::recipe chosen = recipe_for(shape);
  if (!chosen.obstacle.empty()) return "";
  const auto start = std::chrono::steady_clock::now();
  const rt::nvrtc& compiler = rt::nvrtc::instance();
  if (!compiler.absence().empty()) throw std::runtime_error(compiler.absence());
  const rt::compilation done = compiler.compile(kernel_source(shape, chosen, architecture), architecture);
  if (!done.failure.empty()) throw std::runtime_error(done.failure);
  return std::to_string(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

/// Gives each compile a new process, and prints the rows in order.
class report {
 public:
  void add(rt::call work, int n) {
    const std::string name = name_for(work.op);  // In its normal form, a real herk is a syrk.
    if (const smalti::status checked = normalise(work); !checked.ok()) throw std::runtime_error(checked.message());
    const rt::call_shape shape = shape_of(work);
    if (running_.size() == at_once) print_oldest();
    running_.emplace_back([&] {
      return name + "," + type_names.at(static_cast<int>(work.type)) + "," + std::to_string(n) + "," +
             std::to_string(problem_of_shape(shape).sides) + "," + seconds_for(shape);
    });
  }

  void finish() {
    while (!running_.empty()) print_oldest();
  }

 private:
  void print_oldest() {
    const std::string row = running_.front().answer();
    if (row.rfind("signal", 0) == 0) throw std::runtime_error("A compile failed.");
    std::cout << row << '\n' << std::flush;
    running_.pop_front();
  }

  std::deque<cache_support::child> running_;
};

void time_routine(report& rows, operation op, rt::scalar_type type) {
  for (const int n : orders) {
    const trial packed({op, type, n, style::packed, 0, smalti::regime::full, 1, 2});
    rt::call work = packed.call();
    rows.add(work, n);
    if (n == many_sides && widen(work)) rows.add(work, n);
  }
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> names(words + 1, words + count);
  const auto is_named = [&](operation op) { return std::count(names.begin(), names.end(), name_for(op)) != 0; };
  const std::vector<operation> all = operations_in(rt::scalar_type::float32);
  if (std::count_if(all.begin(), all.end(), is_named) != count - 1) {
    throw std::runtime_error("Name routines of libsmalti, once each, or none for them all.");
  }
  std::cout << "op,type,n,sides,seconds\n";
  report rows;
  for (std::size_t number = 0; number < type_names.size(); ++number) {
    const auto type = static_cast<rt::scalar_type>(number);
    for (const operation op : operations_in(type)) {
      if (names.empty() ? op <= operation::polar : is_named(op)) time_routine(rows, op, type);
    }
  }
  rows.finish();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
