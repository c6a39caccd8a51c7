#include "setting.hpp"

#include <atomic>

#include <smalti/runtime/specialization.hpp>

#include "../blas/environment.hpp"

namespace smalti {
namespace {

constexpr int unread = -1;
std::atomic<int> specialises{unread};

}  // namespace

void set_specialization(bool is_on) { specialises = is_on ? 1 : 0; }

status detail::runtime::read_specialization(bool& is_on) {
  if (specialises == unread) {
    std::string value;
    if (status read = blas::read_setting("SMALTI_SPECIALIZE", "0", "1", value); !read.ok()) return read;
    int expected = unread;
    specialises.compare_exchange_strong(expected, value == "0" ? 0 : 1);
  }
  is_on = specialises == 1;
  return {};
}

}  // namespace smalti
