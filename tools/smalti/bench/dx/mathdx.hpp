// libmathdx, with owners and exceptions. It needs no GPU.
#pragma once

#include <libcublasdx.h>
#include <libcusolverdx.h>

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace bench::dx {

using numbers = std::vector<long long>;
using product_description = std::map<cublasdxOperatorType, numbers>;
using solver_description = std::map<cusolverdxOperatorType, numbers>;
using description = std::variant<product_description, solver_description>;

/// The name of every generated routine.
inline constexpr const char* routine_symbol = "routine";

/// The block's three extents, then the leading dimensions of A, B and C. It takes seconds.
numbers suggestions(const product_description& product);

long long suggested_threads(const solver_description& solver);
long long suggested_items(const solver_description& solver);
/// For all the problems of a call.
long long workspace_elements(const solver_description& solver);

/// The routine as LTO-IR. A product takes seconds.
std::string generate_routine(const description& wanted, int sm);

/// What the routine must be linked with.
std::string support_library(const description& wanted);

/// A text that differs between any two descriptions, and between versions of libmathdx.
std::string identity(const description& wanted);

}  // namespace bench::dx
