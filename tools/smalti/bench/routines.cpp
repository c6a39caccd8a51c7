#include "bench/routines.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "bench/routines/family.hpp"

namespace bench {

const std::vector<routine>& routines() {
  static const family table = [] {
    family all;
    for (const family& each :
         {reduction_routines(), entrywise_routines(), matrix_vector_routines(), matrix_matrix_routines(),
          cholesky_routines(), lu_routines(), ldlt_routines(), qr_routines(), spectral_routines()}) {
      all.insert(all.end(), each.begin(), each.end());
    }
    return all;
  }();
  return table;
}

std::string_view complex_name(const routine& op) {
  static constexpr std::pair<std::string_view, std::string_view> names[] = {
      {"symv", "hemv"}, {"syr", "her"},     {"syr2", "her2"},   {"syrk", "herk"}, {"syr2k", "her2k"},
      {"symm", "hemm"}, {"orgqr", "ungqr"}, {"ormqr", "unmqr"}, {"syev", "heev"}};
  for (const auto& [on_reals, on_complex] : names) {
    if (on_reals == op.name) return on_complex;
  }
  return op.name;
}

const routine& find_routine(std::string_view name) {
  std::string known = "all";
  for (const routine& op : routines()) {
    if (op.name == name || complex_name(op) == name) return op;
    known.append(", ").append(op.name);
  }
  throw std::runtime_error("'" + std::string(name) + "' is not an operation. Choose from " + known + ".");
}

}  // namespace bench
