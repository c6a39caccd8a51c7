// The variants of the cuBLASDx peers. gemv is the product with one column.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <sstream>

#include "bench/dx/recipe.hpp"

namespace bench::dx {
namespace {

/// A block with fewer has too few bytes on their way to fill the memory.
constexpr long long block_bytes = 16 << 10;

product_description describe(const job& work, int sm) {
  const per_slot<operand> x = work.operands();
  return {{CUBLASDX_OPERATOR_FUNCTION, {CUBLASDX_FUNCTION_MM}},
          {CUBLASDX_OPERATOR_SIZE, {x[c].rows, x[c].cols, x[a].cols}},
          {CUBLASDX_OPERATOR_TYPE, {CUBLASDX_TYPE_REAL}},
          {CUBLASDX_OPERATOR_PRECISION, numbers(3, precision_of(work))},
          {CUBLASDX_OPERATOR_ARRANGEMENT, numbers(3, CUBLASDX_ARRANGEMENT_COL_MAJOR)},
          {CUBLASDX_OPERATOR_SM, {10LL * sm}},
          {CUBLASDX_OPERATOR_EXECUTION, {COMMONDX_EXECUTION_BLOCK}},
          {CUBLASDX_OPERATOR_API, {CUBLASDX_API_SMEM}}};
}

numbers cached_suggestions(const product_description& product, const file_cache& cache) {
  std::istringstream text(cache.contents("suggestions " + identity(product),
                                         [&] { return fmt::format("{}", fmt::join(suggestions(product), " ")); }));
  return {std::istream_iterator<long long>(text), {}};
}

/// Up to 256 threads in groups of `lanes`, which take turns at the products of their block.
team team_for(const job& work, goal measured, long long lanes) {
  const long long fitting = measured == goal::latency ? 1 : block_bytes / static_cast<long long>(work.floor_bytes());
  const long long groups = std::max(std::min(fitting, 256 / lanes), 1LL);
  return {"group", lanes, groups, groups * std::clamp(fitting / groups, 1LL, 8LL)};
}

recipe product_recipe(std::string name, const job& work, const settings& wanted, long long lanes, const numbers& lds) {
  product_description product = describe(work, wanted.sm);
  product[CUBLASDX_OPERATOR_BLOCK_DIM] = {lanes, 1, 1};
  product[CUBLASDX_OPERATOR_STATIC_BLOCK_DIM] = {CUBLASDX_STATIC_BLOCK_DIM_ENABLED};
  product[CUBLASDX_OPERATOR_LEADING_DIMENSION] = lds;
  std::vector<parameter> parameters = parameters_of(work);
  for (const slot which : {a, b, c}) {
    parameters[which].ld = lds[which];
    const long long stride = lds[which] * parameters[which].form.cols * (is_single(work.type) ? 4 : 8);
    product[CUBLASDX_OPERATOR_ALIGNMENT].push_back(std::gcd(stride, 16));
  }
  const team block = team_for(work, wanted.measured, lanes);
  return {std::move(name), product, kernel_source(work, wanted.measured, block, "multiply", parameters)};
}

}  // namespace

std::vector<recipe> product_recipes(const job& work, const settings& wanted) {
  const numbers suggested = cached_suggestions(describe(work, wanted.sm), wanted.cache);
  const long long lanes = suggested.at(0) * suggested.at(1) * suggested.at(2);
  const numbers padded = {suggested.at(3), suggested.at(4), suggested.at(5)};
  const per_slot<operand> x = work.operands();
  const numbers packed = {x[a].rows, x[b].rows, x[c].rows};

  std::vector<recipe> all = {product_recipe("cuBLASDx as suggested", work, wanted, lanes, padded)};
  if (wanted.measured == goal::latency && x[c].elements() > 128) {
    if (lanes != 128) all.push_back(product_recipe("cuBLASDx by 128 threads", work, wanted, 128, padded));
  } else if (work.floor_bytes() <= block_bytes / 2 && (lanes != 32 || padded != packed)) {
    all.push_back(product_recipe("cuBLASDx by warps", work, wanted, 32, packed));
  }
  return all;
}

}  // namespace bench::dx
