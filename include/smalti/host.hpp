// The same routines from the host, on one problem or a batch: asynchronous, and returning sm::status.
#pragma once

#include <smalti/host/device.hpp>
#include <smalti/smalti.hpp>
