// The scopes that hand their calls to CUB, cuBLASDx and cuSOLVERDx, beside all that smalti.hpp has.
#pragma once

#include <smalti/nvidia/delegate.hpp>
#include <smalti/smalti.hpp>
