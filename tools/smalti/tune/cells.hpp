// What is tuned. A cell is a routine at one type and size, and becomes one row of the table.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <smalti/host/names.hpp>
#include <smalti/tuning/problem.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/plan.hpp"

namespace tune {

using smalti::operation;
using words = std::vector<std::string>;

inline words given_or(const words& given, const words& otherwise) { return given.empty() ? otherwise : given; }

inline constexpr int largest_size = 128;

/// The shape of team that suits a routine.
enum class family { vector, rows, substitution, product, cholesky, lu, tiny };

struct tuned_routine {
  operation op;
  std::string_view bench_name;
  std::string_view header;  // Of the host call
  family kind;
  /// The largest sizes at which a warp, a group of lanes and a thread have a chance against the whole block.
  int most_for_warp, most_for_group, most_for_thread;
  /// Roughly the seconds that nvcc takes for a kernel of size 16.
  double seconds;

  std::string_view name() const { return smalti::name_of(op); }
  bool is_minor() const { return op == operation::ldlt_no_pivoting || op == operation::ldlt_solve_no_pivoting; }
};

// clang-format off
inline constexpr tuned_routine tuned_routines[] = {
    {operation::posv,                   "posv",                 "cholesky",           family::cholesky,37,  0,  8, 2.3},
    {operation::gesv,                   "gesv",                 "lu",                 family::lu,   32,  0,  4, 4.0},
    {operation::potrf,                  "potrf",                "cholesky",           family::cholesky,37,  0,  8, 1.2},
    {operation::gemm,                   "gemm",                 "products",           family::product,16,  0,  0, 0.9},
    {operation::gemv,                   "gemv",                 "matrix_vector",      family::rows, 32,  8,  4, 0.45},
    {operation::trsv,                   "trsv",                 "triangular",         family::substitution,64,  0,  8, 1.0},
    {operation::dot,                    "dot",                  "reductions",         family::vector,64, 16, 16, 0.25},
    {operation::softmax,                "softmax",              "vectors",            family::vector,64, 16,  8, 0.35},
    {operation::eig3,                   "eig3",                 "small",              family::tiny,  3,  0,  3, 1.1},
    {operation::syrk,                   "syrk",                 "symmetric_products", family::product,16,  0,  0, 1.2},
    {operation::syr2k,                  "syr2k",                "symmetric_products", family::product,12,  0,  0, 1.6},
    {operation::ldlt,                   "ldlt",                 "ldlt",               family::cholesky,37,  0,  0, 3.0},
    {operation::ldlt_solve,             "ldlt_solve",           "ldlt",               family::substitution,37,  0,  0, 2.2},
    {operation::ldlt_no_pivoting,       "ldlt_unpivoted",       "ldlt",               family::cholesky,37,  0,  6, 1.3},
    {operation::ldlt_solve_no_pivoting, "ldlt_solve_unpivoted", "ldlt",               family::substitution,37,  0,  6, 1.5},
};
// clang-format on

inline std::string tuned_names() {
  std::string names;
  for (const tuned_routine& each : tuned_routines) names.append(names.empty() ? "" : ", ").append(each.name());
  return names;
}

/// Takes the benchmark's name too.
inline const tuned_routine& find_tuned(std::string_view name) {
  for (const tuned_routine& each : tuned_routines) {
    if (each.name() == name || each.bench_name == name) return each;
  }
  throw std::runtime_error(fmt::format("'{}' is not an operation that is tuned. Choose from {}.", name, tuned_names()));
}

struct cell {
  const tuned_routine* routine;
  bench::scalar type;
  int size;

  bool is_double() const { return type == bench::scalar::f64; }

  smalti::problem problem() const {
    return is_double() ? smalti::problem_of<double>(routine->op, size) : smalti::problem_of<float>(routine->op, size);
  }

  bench::job job(int count) const { return {&bench::find_routine(routine->bench_name), type, {size}, count}; }
  int full_batch() const { return bench::full_batch(*job(1).op, type, {size}); }
  std::string label() const { return fmt::format("{} {} {}", routine->name(), bench::name_of(type), size); }

  /// The lower, the sooner it is measured. Every routine has its turn before any large size.
  int priority() const { return (routine->is_minor() ? 2 : 0) + (size > 37 ? 3 : 0) + (is_double() ? 1 : 0); }

  bool operator==(const cell& other) const {
    return routine == other.routine && type == other.type && size == other.size;
  }
};

inline cell parse_cell(const tuned_routine& routine, const std::string& type, const std::string& size) {
  const bench::scalar scalar = bench::parse_type(type);
  if (bench::is_complex(scalar)) throw std::runtime_error("only f32 and f64 are tuned.");
  if (const std::optional<int> n = bench::parse_count(size, largest_size)) return {&routine, scalar, *n};
  throw std::runtime_error(fmt::format("'{}' is not a size. Write a number from 1 to {}.", size, largest_size));
}

/// The cells that a command line asks for, the most important first. An empty list stands for all.
inline std::vector<cell> cells_of(const words& names, const words& types, const words& sizes) {
  const words usual_sizes = {"3",  "4",  "5",  "6",  "7",  "8",  "9",  "10", "11", "12", "14", "16", "18",
                             "20", "22", "24", "26", "28", "32", "37", "40", "44", "48", "52", "56", "64"};
  std::vector<const tuned_routine*> routines;
  for (const std::string& name : given_or(names, {"all"})) {
    for (const tuned_routine& each : tuned_routines) {
      if (name == "all" || &each == &find_tuned(name)) routines.push_back(&each);
    }
  }

  std::vector<cell> cells;
  for (const tuned_routine* routine : routines) {
    for (const std::string& type : given_or(types, {"f32", "f64"})) {
      for (const std::string& size : given_or(sizes, usual_sizes)) {
        const cell one = parse_cell(*routine, type, size);
        if (routine->kind == family::tiny && one.size != 3) continue;
        if (std::count(cells.begin(), cells.end(), one) == 0) cells.push_back(one);
      }
    }
  }
  if (cells.empty()) throw std::runtime_error("eig3 has only the size 3.");
  std::stable_sort(cells.begin(), cells.end(),
                   [](const cell& x, const cell& y) { return x.priority() < y.priority(); });
  return cells;
}

}  // namespace tune
