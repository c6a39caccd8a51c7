// Uses the headers alone, as serial code.
#include <array>
#include <cmath>

#include <smalti/smalti.hpp>

namespace sm = smalti;

int main() {
  std::array<double, 4> A{4, 2, 2, 10};
  std::array<double, 2> b{8, 22};
  const int info = sm::posv(sm::thread{}, sm::matrix<2, 2>(A.data()), sm::vector<2>(b.data()));
  return info == 0 && std::abs(b[0] - 1) < 1e-12 && std::abs(b[1] - 2) < 1e-12 ? 0 : 1;
}
