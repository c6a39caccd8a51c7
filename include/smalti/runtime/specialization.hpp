// Whether libsmalti compiles a kernel for each shape. Link smalti::runtime.
#pragma once

#pragma GCC visibility push(default)

namespace smalti {

/// With `false`, batched calls take the precompiled general kernels, and compile nothing. It holds for the whole
/// process, and overrides the environment's SMALTI_SPECIALIZE, which is 0 or 1.
void set_specialization(bool is_on);

}  // namespace smalti

#pragma GCC visibility pop
