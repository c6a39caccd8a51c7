// Solves mass * acceleration = force for three real robots with batched Cholesky, and compares the result with that of
// the articulated-body algorithm. Usage: forward_dynamics [data directory]
#include <algorithm>
#include <cmath>
#include <limits>

#include "executor.hpp"
#include "robot.hpp"

#ifdef __CUDACC__
#include "robot_speed.hpp"
#endif

#ifndef SMALTI_DATA_DIR
#define SMALTI_DATA_DIR "data"
#endif

/// Overwrites each mass matrix with its factor, and each force with the acceleration.
template <int N, class Executor, class T>
sm::status forward_dynamics(Executor executor, T* mass, T* force, int count, int* info) {
  return sm::posv(executor, sm::batch(sm::matrix<N, N>(mass), count), sm::batch(sm::vector<N>(force), count), info);
}

template <class T, int N, class Executor>
bool is_accurate(Executor executor, const robot<N>& model) {
  auto mass = upload(executor, std::vector<T>(model.mass.begin(), model.mass.end()));
  auto force = upload(executor, std::vector<T>(model.force.begin(), model.force.end()));
  auto info = upload(executor, std::vector<int>(model.count, -1));
  require(forward_dynamics<N>(executor, mass.data(), force.data(), model.count, info.data()));

  // Cholesky's error ignores the scale of each joint, so it stays far below condition number times epsilon.
  const double limit = 30 * N * double{std::numeric_limits<T>::epsilon()};
  const std::vector<T> answer = force.read();
  const double error = model.relative_error({answer.begin(), answer.end()});
  const bool right = error <= limit && info.read() == std::vector<int>(model.count, 0);
  std::printf("%-6s %3d %6d %7s %9.1e %9.1e  %s\n", model.name.c_str(), N, model.count, type_name<T>, error, limit,
              right ? "right" : "WRONG");
  return right;
}

#ifdef __CUDACC__
template <class T, int N>
sm::status solve_batch(const bench::device_batch& x) {
  return forward_dynamics<N>(sm::device{x.stream}, x.get<T>(bench::a), x.get<T>(bench::b), x.count, x.info);
}
#endif

template <class Executor, int... N>
bool solve_all(Executor executor, const robot<N>&... models) {
  std::puts("\nLargest relative error of the acceleration, against the articulated-body algorithm");
  std::puts("robot    n  items    type     error     limit");
  const std::vector<bool> right = {is_accurate<double>(executor, models)..., is_accurate<float>(executor, models)...};
  if (std::count(right.begin(), right.end(), false) > 0) return false;
#ifdef __CUDACC__
  if constexpr (std::is_same_v<Executor, sm::device>) {
    speed_table table;
    (table.add<double>(models, solve_batch<double, N>), ...);
    (table.add<float>(models, solve_batch<float, N>), ...);
  }
#endif
  return true;
}

int main(int argc, char** argv) {
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    std::fputs("usage: forward_dynamics [data directory]\n", stderr);
    return 2;
  }
  const char* const directory = argc == 2 ? argv[1] : SMALTI_DATA_DIR;
  return run_example([=](auto executor) {
    const robot<7> panda(directory, "panda", 64);
    const robot<18> go1(directory, "go1", 32);
    const robot<37> romeo(directory, "romeo", 16);
    return solve_all(executor, panda, go1, romeo);
  });
}
