// One routine of your own at three scales, and the same job as a batched call from the host.
#include <cmath>

#include "executor.hpp"

constexpr int n = 12;
constexpr int count = 100;

// Your routine works at every scope. It overwrites the gradient with hessian^-1 gradient.
template <class Scope>
SMALTI_HOST_DEVICE int newton_step(Scope scope, float* hessian, float* gradient) {
  return sm::posv(scope, sm::matrix<n, n>(hessian), sm::vector<n>(gradient));  // 0, or the failed pivot
}

// A kernel is a functor, so that it runs on the GPU and in the simulator.
template <class Scope>
struct newton_kernel {
  float* hessians;
  float* gradients;
  int* info;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope scope{};
    const sm::index_t i = sm::problem_index(scope);
    if (i >= count) return;
    const int failed = newton_step(scope, hessians + i * n * n, gradients + i * n);
    if (scope.rank() == 0) info[i] = failed;
  }
};

// Calls solve(hessians, gradients, info) on problems whose answer is known: H = I + ones, and step i is all i.
template <class Executor, class Solve>
bool solves(Executor executor, const char* name, Solve solve) {
  std::vector<float> H;
  std::vector<float> g;
  for (int i = 0; i < count; ++i) {
    for (int e = 0; e < n * n; ++e) H.push_back(e % (n + 1) == 0 ? 2.0F : 1.0F);
    g.insert(g.end(), n, static_cast<float>((n + 1) * i));
  }
  auto hessians = upload(executor, H);
  auto gradients = upload(executor, g);
  auto info = upload(executor, std::vector<int>(count, -1));
  require(solve(hessians.data(), gradients.data(), info.data()));

  bool right = info.read() == std::vector<int>(count, 0);
  const std::vector<float> steps = gradients.read();
  for (int e = 0; e < count * n; ++e) {
    const int item = e / n;
    right = right && std::abs(double{steps[e]} - item) <= 1e-4 * item;
  }
  std::printf("%-24s%s\n", name, right ? "right" : "WRONG");
  return right;
}

int main() {
  return run_example([](auto executor) {
    const auto by_threads = [=](float* H, float* g, int* info) {
      return sm::launch(executor, {(count + 31) / 32, 32}, newton_kernel<sm::thread>{H, g, info});
    };
    const auto by_warps = [=](float* H, float* g, int* info) {
      return sm::launch(executor, {(count + 3) / 4, 128}, newton_kernel<sm::warp>{H, g, info});
    };
    const auto by_blocks = [=](float* H, float* g, int* info) {
      return sm::launch(executor, {count, 64}, newton_kernel<sm::block<>>{H, g, info});
    };
    const auto from_host = [=](float* H, float* g, int* info) {
      return sm::posv(executor, sm::batch(sm::matrix<n, n>(H), count), sm::batch(sm::vector<n>(g), count), info);
    };
    return solves(executor, "a thread a problem", by_threads) && solves(executor, "a warp a problem", by_warps) &&
           solves(executor, "a block a problem", by_blocks) && solves(executor, "one batched call", from_host);
  });
}
