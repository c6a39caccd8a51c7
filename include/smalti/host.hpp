// The same routines from the host, on one problem or a batch: asynchronous, and returning sm::status.
#pragma once

#include <smalti/host/cholesky.hpp>
#include <smalti/host/device.hpp>
#include <smalti/host/lu.hpp>
#include <smalti/host/products.hpp>
#include <smalti/host/reductions.hpp>
#include <smalti/host/triangular.hpp>
#include <smalti/smalti.hpp>
