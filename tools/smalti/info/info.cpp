#include "info/info.hpp"

#include <fmt/core.h>

#include <climits>
#include <smalti/host/explain.hpp>

#include "tune/build_facts.hpp"
#include "tune/cells.hpp"
#include "tune/table_file.hpp"

namespace info {
namespace {

namespace lib = smalti::detail;

using tune::given_or;

smalti::index_t parse_batch(const std::string& text) {
  if (text == "few" || text == "full") return text == "few" ? lib::few_problems : lib::many_problems;
  if (const std::optional<int> count = bench::parse_count(text, INT_MAX)) return *count;
  throw std::runtime_error(fmt::format("'{}' is not a batch. Write few, full or a count.", text));
}

/// The one size of a routine such as eig3, or 0.
int only_size(smalti::operation op) {
  if (!lib::is_within(op, smalti::operation::eig2, smalti::operation::closest_rotation)) return 0;
  return op == smalti::operation::eig2 || op == smalti::operation::svd2 ? 2 : 3;
}

bool takes_square(smalti::operation op) {
  using smalti::operation;
  return lib::is_within(op, operation::symv, operation::trmv) || lib::is_within(op, operation::syr, operation::her2) ||
         lib::is_within(op, operation::symm, operation::hemm) ||
         lib::is_within(op, operation::syev, operation::project_psd) ||
         (lib::is_within(op, operation::inertia, operation::ldlt_solve) && op != operation::ormqr &&
          op != operation::getrf && op != operation::getrf_no_pivoting && op != operation::laswp);
}

bool takes_only_reals(smalti::operation op) {
  using smalti::operation;
  const auto listed = {
      operation::rotm,  operation::softmax,    operation::logsumexp,        operation::inertia,
      operation::ldlt,  operation::ldlt_solve, operation::ldlt_no_pivoting, operation::ldlt_solve_no_pivoting,
      operation::geqp3, operation::gelsy,      operation::project_psd,      operation::polar};
  return only_size(op) != 0 || std::count(listed.begin(), listed.end(), op) > 0;
}

/// The extents are those of sm::problem_of.
smalti::problem parse_problem(smalti::operation op, bench::scalar type, std::string_view text) {
  bench::shape extents = bench::parse_shape(text);
  if (extents.size() > 3) throw std::runtime_error(fmt::format("'{}' has more than three extents.", text));
  extents.resize(3);
  const int bytes = (bench::is_single(type) ? 4 : 8) * (bench::is_complex(type) ? 2 : 1);
  const smalti::problem p = lib::completed({op, extents[0], extents[1], extents[2], bytes, bench::is_complex(type)});
  const std::string_view name = smalti::name_of(op);
  if (p.is_complex && takes_only_reals(op)) throw std::runtime_error(fmt::format("{} takes only f32 and f64.", name));
  if (only_size(op) != 0 && (p.rows != only_size(op) || p.cols != p.rows)) {
    throw std::runtime_error(fmt::format("{} has only the size {}.", name, only_size(op)));
  }
  if (takes_square(op) && p.cols != p.rows) {
    throw std::runtime_error(
        fmt::format("{0} takes a square matrix. Write {1}, or {1}x{1}x<columns of B>.", name, p.rows));
  }
  return p;
}

std::string describe(const tune::table& used, const std::string& path) {
  const std::string name = path.empty() ? "built in" : path;
  if (used.rows.empty()) return name + ", with no rows for this target, so every call takes its built-in plan";
  return fmt::format("{}, {} rows\n        measured on {} (sm_{}) with CUDA {} at commit {}, with a spread of {:.1f}%",
                     name, used.rows.size(), used.gpu, used.sm, used.toolkit, used.commit, 100 * used.spread);
}

std::string explanations(const request& asked, const tune::table& used, smalti::operation op) {
  const int only = only_size(op);
  const auto allowed = asked.with_nvidia ? smalti::libraries::with_nvidia : smalti::libraries::native;
  std::string text;
  for (const std::string& type : given_or(asked.types, {"f32"})) {
    for (const std::string& size : given_or(asked.sizes, {std::to_string(only != 0 ? only : 16)})) {
      const smalti::problem p = parse_problem(op, bench::parse_type(type), size);
      for (const std::string& batch : given_or(asked.batches, {"few", "full"})) {
        text += '\n' + lib::explain_from(used.view(), p, parse_batch(batch), allowed);
      }
    }
  }
  return text;
}

}  // namespace

std::string version() {
  return fmt::format("smalti {}.{}.{}", SMALTI_VERSION_MAJOR, SMALTI_VERSION_MINOR, SMALTI_VERSION_PATCH);
}

void run(const request& asked, std::ostream& out) {
  if (asked.operations.empty() && !(asked.types.empty() && asked.sizes.empty() && asked.batches.empty())) {
    throw std::runtime_error("name an operation, such as posv, to go with --type, --size and --batch.");
  }
  tune::table used = asked.table.empty() ? tune::built_in_table() : tune::read_table(asked.table);
  const int target = asked.table.empty() && lib::target != 0 ? lib::target : used.sm;
  if (used.sm != target) used.rows.clear();

  std::string text = fmt::format("{}, commit {}\ntarget: sm_{}\ntable:  {}\n", version(), tune::this_build().commit,
                                 target, describe(used, asked.table));
  for (const std::string& name : asked.operations) text += explanations(asked, used, tune::operation_named(name));
  out << text;
}

}  // namespace info
