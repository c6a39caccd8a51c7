// A damped Gauss-Newton step, (J^T J + damping I) step = J^T r, as a chain of calls on register tiles.
// J and r are read once and the step is written once: the normal matrix never reaches memory.
#include <cmath>

#include "executor.hpp"

constexpr int residuals = 16;
constexpr int unknowns = 6;
constexpr int count = 64;
constexpr double damping = 0.25;

struct add_damping {
  SMALTI_HOST_DEVICE double operator()(int i, int j, double value) const { return i == j ? value + damping : value; }
};

struct gauss_newton_kernel {
  using scope = sm::lanes<8>;

  const double* jacobians;
  const double* errors;
  double* steps;
  int* info;

  SMALTI_HOST_DEVICE void operator()() const {
    const scope s{};
    const sm::index_t i = sm::problem_index(s);
    if (i >= count) return;
    auto J = sm::load(s, sm::matrix<residuals, unknowns>(jacobians + i * residuals * unknowns));
    auto r = sm::load(s, sm::vector<residuals>(errors + i * residuals));
    sm::tile<double, unknowns, unknowns, scope> normal(s);
    sm::tile<double, unknowns, 1, scope> step(s);
    sm::gemm(s, 1.0, sm::transposed(J), J, 0.0, normal);
    sm::transform(s, normal, add_damping{});
    sm::gemv(s, 1.0, sm::transposed(J), r, 0.0, step);
    const int failed = sm::posv(s, normal, step);
    sm::store(s, step, sm::vector<unknowns>(steps + i * unknowns));
    if (s.rank() == 0) info[i] = failed;
  }
};

// The right step makes J^T (J step - r) + damping step vanish.
bool is_stationary(const double* jacobian, const double* r, const double* step) {
  const auto J = sm::matrix<residuals, unknowns>(jacobian);
  for (int j = 0; j < unknowns; ++j) {
    double gradient = damping * step[j];
    for (int i = 0; i < residuals; ++i) {
      gradient -= J(i, j) * r[i];
      for (int k = 0; k < unknowns; ++k) gradient += J(i, j) * J(i, k) * step[k];
    }
    if (std::isnan(gradient) || std::abs(gradient) > 1e-12) return false;
  }
  return true;
}

std::vector<double> scrambled(int size, double seed) {
  std::vector<double> values(size);
  for (int i = 0; i < size; ++i) values[i] = std::sin(seed * i * i);
  return values;
}

int main() {
  return run_example([](auto executor) {
    const std::vector<double> J = scrambled(count * residuals * unknowns, 1);
    const std::vector<double> r = scrambled(count * residuals, 2);
    auto jacobians = upload(executor, J);
    auto errors = upload(executor, r);
    auto steps = upload(executor, std::vector<double>(std::size_t{count} * unknowns));
    auto info = upload(executor, std::vector<int>(count, -1));

    constexpr int threads = 128;
    constexpr int per_block = threads / gauss_newton_kernel::scope::static_size;
    require(sm::launch(executor, {(count + per_block - 1) / per_block, threads},
                       gauss_newton_kernel{jacobians.data(), errors.data(), steps.data(), info.data()}));

    bool right = info.read() == std::vector<int>(count, 0);
    const std::vector<double> x = steps.read();
    for (std::size_t i = 0; i < count; ++i) {
      right = right && is_stationary(&J[i * residuals * unknowns], &r[i * residuals], &x[i * unknowns]);
    }
    std::printf("%d Gauss-Newton steps: %s\n", count, right ? "right" : "WRONG");
    return right;
  });
}
