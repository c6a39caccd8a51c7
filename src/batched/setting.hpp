// The state behind sm::set_specialization.
#pragma once

#include <smalti/core/status.hpp>

namespace smalti::detail::runtime {

/// It fails while the environment's setting is bad, and no function has overridden it.
status read_specialization(bool& is_on);

}  // namespace smalti::detail::runtime
