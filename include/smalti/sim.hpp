// The same kernels and host calls on the CPU, with checks. Link with smalti::sim.
#pragma once

#include <smalti/host.hpp>
#include <smalti/sim/simulator.hpp>
