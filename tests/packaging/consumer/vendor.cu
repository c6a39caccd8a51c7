// A reduction on CUB and, given WITH_SOLVERS, a solve on cuSOLVERDx. Without a GPU it runs nothing.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include <smalti/host.hpp>
#include <smalti/nvidia.hpp>
namespace sm = smalti;

using scope = sm::nvidia::block<64>;

struct solve {
  float *A, *b, *norm;

  SMALTI_HOST_DEVICE void operator()() const {
    const scope s{sm::shared_memory<char>()};
#ifdef WITH_SOLVERS
    sm::posv(s, sm::matrix<2, 2>(A), sm::vector<2>(b));
#else
    sm::trsv(s, sm::lower(sm::matrix<2, 2>(A)), sm::vector<2>(b));
#endif
    const float length = sm::nrm2(s, sm::vector<2>(b));
    if (s.rank() == 0) *norm = length;
  }
};

int main() {
  constexpr int bytes = std::max(sm::nvidia::requirements_of<float>(sm::operation::posv, scope{}, 2).scratch_bytes,
                                 sm::nvidia::requirements_of<float>(sm::operation::nrm2, scope{}, 2).scratch_bytes);
  constexpr std::array<float, 7> given{4, 0, 0, 4, 12, 16, 0};
  float* data = nullptr;
  if (cudaMallocManaged(&data, sizeof given) != cudaSuccess) return std::puts("There is no GPU.") < 0 ? 1 : 0;
  std::copy(given.begin(), given.end(), data);
  if (!sm::launch(sm::device{}, {1, 64, bytes}, solve{data, data + 4, data + 6}).ok()) return 1;
  return cudaDeviceSynchronize() == cudaSuccess && std::abs(data[6] - 5) < 1e-5F ? 0 : 1;
}
