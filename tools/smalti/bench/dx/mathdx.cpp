#include "bench/dx/mathdx.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libmathdx.h>

#include <stdexcept>

namespace bench::dx {
namespace {

void require(commondxStatusType status) {
  if (status == COMMONDX_SUCCESS) return;
  throw std::runtime_error(fmt::format("libmathdx reports: {}.", commondxStatusToStr(status)));
}

template <auto Create, auto Destroy>
struct handle {
  handle() { require(Create(&value)); }
  handle(const handle&) = delete;
  handle& operator=(const handle&) = delete;
  ~handle() { Destroy(value); }

  long long value = 0;
};

struct product_descriptor : handle<cublasdxCreateDescriptor, cublasdxDestroyDescriptor> {
  explicit product_descriptor(const product_description& operators) {
    require(cublasdxSetOptionStr(value, COMMONDX_OPTION_SYMBOL_NAME, routine_symbol));
    for (const auto& [name, values] : operators) {
      require(values.size() > 1 ? cublasdxSetOperatorInt64s(value, name, values.size(), values.data())
                                : cublasdxSetOperatorInt64(value, name, values.front()));
    }
  }
};

struct solver_descriptor : handle<cusolverdxCreateDescriptor, cusolverdxDestroyDescriptor> {
  explicit solver_descriptor(const solver_description& operators) {
    require(cusolverdxSetOptionStr(value, COMMONDX_OPTION_SYMBOL_NAME, routine_symbol));
    for (const auto& [name, values] : operators) {
      const bool is_list =
          values.size() > 1 || name == CUSOLVERDX_OPERATOR_SIZE || name == CUSOLVERDX_OPERATOR_LEADING_DIMENSION;
      require(is_list ? cusolverdxSetOperatorInt64s(value, name, values.size(), values.data())
                      : cusolverdxSetOperatorInt64(value, name, values.front()));
    }
  }
};

long long trait(const solver_description& solver, cusolverdxTraitType which) {
  long long result = 0;
  require(cusolverdxGetTraitInt64(solver_descriptor(solver).value, which, &result));
  return result;
}

template <class GetSize, class Get>
std::string bytes_of(long long source, GetSize get_size, Get get) {
  std::size_t size = 0;
  require(get_size(source, &size));
  std::string bytes(size, '\0');
  if (size > 0) require(get(source, size, bytes.data()));
  return bytes;
}

}  // namespace

numbers suggestions(const product_description& product) {
  const product_descriptor asked(product);
  numbers values(6);
  require(cublasdxGetTraitInt64s(asked.value, CUBLASDX_TRAIT_SUGGESTED_BLOCK_DIM, 3, values.data()));
  require(cublasdxGetTraitInt64s(asked.value, CUBLASDX_TRAIT_SUGGESTED_LEADING_DIMENSION, 3, &values[3]));
  return values;
}

long long suggested_threads(const solver_description& solver) {
  numbers extents(3);
  require(cusolverdxGetTraitInt64s(solver_descriptor(solver).value, CUSOLVERDX_TRAIT_SUGGESTED_BLOCK_DIM, 3,
                                   extents.data()));
  return extents[0] * extents[1] * extents[2];
}

long long suggested_items(const solver_description& solver) {
  return trait(solver, CUSOLVERDX_TRAIT_SUGGESTED_BATCHES_PER_BLOCK);
}

long long workspace_elements(const solver_description& solver) {
  return trait(solver, CUSOLVERDX_TRAIT_WORKSPACE_SIZE);
}

std::string generate_routine(const description& wanted, int sm) {
  const handle<commondxCreateCode, commondxDestroyCode> code;
  require(commondxSetCodeOptionInt64(code.value, COMMONDX_OPTION_TARGET_SM, 10LL * sm));
  if (const auto* const product = std::get_if<product_description>(&wanted)) {
    require(cublasdxFinalizeCode(code.value, product_descriptor(*product).value));
  } else {
    require(cusolverdxFinalizeCode(code.value, solver_descriptor(std::get<solver_description>(wanted)).value));
  }
  return bytes_of(code.value, commondxGetCodeLTOIRSize, commondxGetCodeLTOIR);
}

std::string support_library(const description& wanted) {
  const auto* const solver = std::get_if<solver_description>(&wanted);
  if (solver == nullptr) return {};
  return bytes_of(solver_descriptor(*solver).value, cusolverdxGetUniversalFATBINSize, cusolverdxGetUniversalFATBIN);
}

std::string identity(const description& wanted) {
  const char* commit = nullptr;
  require(mathdxGetCommit(&commit));
  std::string text = fmt::format("{} {}", commit, wanted.index());
  const auto append = [&](const auto& operators) {
    for (const auto& [name, values] : operators) text += fmt::format(" {}{}", static_cast<int>(name), values);
  };
  std::visit(append, wanted);
  return text;
}

}  // namespace bench::dx
