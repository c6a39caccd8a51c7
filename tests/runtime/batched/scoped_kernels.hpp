// The general kernels' body at each scope. libsmalti itself runs it only in whole blocks.
#pragma once

#include <smalti/host/device.hpp>

#include "batched/general.hpp"

namespace batched {

namespace rt = smalti::detail::runtime;

/// A call from with_lower_triangles, with a room for each item.
struct scoped_call {
  smalti::index_t count;
  rt::room_plan plan;
  unsigned char* rooms;
  rt::call work;
};

/// Launches the call if the family has its operation.
template <class Family, class T, class Scope>
void launch_scoped(smalti::device gpu, const smalti::launch_config& config, const scoped_call& given,
                   smalti::status& verdict);

}  // namespace batched
