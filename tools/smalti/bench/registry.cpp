#include "bench/registry.hpp"

#include <fmt/core.h>

#include <smalti/core/config.hpp>
#include <stdexcept>

namespace bench {
namespace {

template <class Instance>
std::vector<Instance>& enrolled() {
  static std::vector<Instance> all;
  return all;
}

}  // namespace

bool enrol(const instance& compiled) noexcept {
  enrolled<instance>().push_back(compiled);
  return true;
}

bool enrol(const latency_instance& compiled) noexcept {
  enrolled<latency_instance>().push_back(compiled);
  return true;
}

const instance& find_instance(const job& work) {
  const int static_size = work.size.size() == 1 ? work.size[0] : smalti::dynamic;
  for (const int size : {static_size, smalti::dynamic}) {
    for (const instance& each : enrolled<instance>()) {
      if (each.op == work.op->name && each.type == work.type && each.size == size) return each;
    }
  }
  throw std::runtime_error(fmt::format("this build leaves out {} in {}.", work.name(), name_of(work.type)));
}

const std::vector<latency_instance>& latency_instances() { return enrolled<latency_instance>(); }

}  // namespace bench
