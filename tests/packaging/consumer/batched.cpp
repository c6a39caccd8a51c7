// Solves a batch in the simulator. Built by nvcc, it holds both executors and chooses at run time.
#include <array>
#include <cmath>
#include <cstdio>

#include <smalti/sim.hpp>

namespace sm = smalti;

namespace {

struct problems {
  std::array<double, 8> A{4, 2, 2, 10, 1, 0, 0, -1};
  std::array<double, 4> b{8, 22, 1, 1};
  std::array<int, 2> info{-1, -1};
};

template <class Executor>
sm::status solve(Executor executor, problems* p) {
  return sm::posv(executor, sm::batch(sm::matrix<2, 2>(p->A.data()), 2), sm::batch(sm::vector<2>(p->b.data()), 2),
                  p->info.data());
}

sm::status solve_where_possible(problems& p) {
#ifdef __CUDACC__
  if (problems* on_gpu = nullptr; cudaMalloc(&on_gpu, sizeof p) == cudaSuccess) {
    std::puts("Built by nvcc, and running on the GPU.");
    cudaMemcpy(on_gpu, &p, sizeof p, cudaMemcpyHostToDevice);
    sm::status status = solve(sm::device{}, on_gpu);
    cudaMemcpy(&p, on_gpu, sizeof p, cudaMemcpyDeviceToHost);
    cudaFree(on_gpu);
    return status;
  }
  std::puts("Built by nvcc, and running in the simulator.");
#endif
  return solve(sm::simulator{}, &p);
}

}  // namespace

int main() {
  problems p;
  const sm::status status = solve_where_possible(p);
  if (!status.ok()) std::puts(status.message());
  const bool solved = p.info[0] == 0 && std::abs(p.b[0] - 1) < 1e-12 && std::abs(p.b[1] - 2) < 1e-12;
  return status.ok() && solved && p.info[1] == 2 ? 0 : 1;
}
