// The names of the operations.
#pragma once

#include <string_view>

#include <smalti/tuning/operation.hpp>

#define SMALTI_DETAIL_QUOTE(...) #__VA_ARGS__
#define SMALTI_DETAIL_TEXT_OF(...) SMALTI_DETAIL_QUOTE(__VA_ARGS__)

namespace smalti {

/// Such as "posv".
constexpr std::string_view name_of(operation op) {
  std::string_view names = SMALTI_DETAIL_TEXT_OF(SMALTI_DETAIL_OPERATIONS);
  for (int i = 0; i < static_cast<int>(op); ++i) names.remove_prefix(names.find(',') + 2);
  return names.substr(0, names.find(','));
}

}  // namespace smalti

#undef SMALTI_DETAIL_QUOTE
#undef SMALTI_DETAIL_TEXT_OF
