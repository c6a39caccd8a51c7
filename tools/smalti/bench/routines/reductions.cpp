// The routines that make one number of a vector.
#include "bench/routines/family.hpp"

namespace bench {
namespace {

// What a reduction sees of an element
real value_of(number z) { return z.real(); }
real both_parts(number z) { return std::abs(z.real()) + std::abs(z.imag()); }
real square(number z) { return std::norm(z); }
real exponential(number z) { return std::exp(z.real()); }
real one_unless_zero(number z) { return z == number{} ? 0 : 1; }

real sum_of(const dense& x, real (*key)(number)) {
  real total = 0;
  for (const number z : x.values) total += key(z);
  return total;
}

/// With a sign of -1, it is minus the least.
real largest_of(const dense& x, real (*key)(number), int sign = 1) {
  real largest = -wrong;
  for (const number z : x.values) largest = std::max(largest, sign * key(z));
  return largest;
}

real off(const dense& result, real exact) { return element_error(result, exactly(single(exact))); }

/// A third of the vectors have no zero, a third have one, and a third have nothing else.
void make_zeros(problem& inputs, std::mt19937& random) {
  const auto kind = random() % 3;
  if (kind == 1) inputs[a].values[random() % inputs[a].rows] = 0;
  if (kind == 2) inputs[a] = filled(inputs[a].rows, 1, 0);
}

real dot_error(const problem& x, const problem& y) { return element_error(y[c], product(transposed(x[a]), x[b])); }
real dotc_error(const problem& x, const problem& y) { return element_error(y[c], product(adjoint(x[a]), x[b])); }
real nrm2_error(const problem& x, const problem& y) { return off(y[b], std::sqrt(sum_of(x[a], square))); }
real asum_error(const problem& x, const problem& y) { return off(y[b], sum_of(x[a], both_parts)); }
real norm_inf_error(const problem& x, const problem& y) { return off(y[b], largest_of(x[a], magnitude)); }
real distance_error(const problem& x, const problem& y) { return off(y[c], norm(x[a] - x[b])); }
real any_error(const problem& x, const problem& y) { return off(y[b], largest_of(x[a], one_unless_zero)); }
real all_error(const problem& x, const problem& y) { return off(y[b], -largest_of(x[a], one_unless_zero, -1)); }

real reduce_error(const problem& x, const problem& y) {
  return element_error(y[b], product(filled(1, x[a].rows, 1), x[a]));
}

/// The result may be near zero, so its error is that of the sum of exponentials.
real logsumexp_error(const problem& x, const problem& y) {
  return off(single(exponential(y[b](0))), sum_of(x[a], exponential));
}

/// A key is rounded on the GPU, so any element whose key is within rounding of the best will do.
template <real (*Key)(number), int Sign, int First>
real search_error(const problem& x, const problem& y) {
  const int i = y[b].index(0) - First;
  return i < 0 || i >= x[a].rows ? wrong : off(single(Sign * Key(x[a](i))), largest_of(x[a], Key, Sign));
}

}  // namespace

family reduction_routines() {
  const auto to_scalar = [](int n, int, int) { return list{in(n), out(1)}; };
  const auto to_real = [](int n, int, int) { return list{in(n), reals(out(1))}; };
  const auto to_int = [](int n, int, int) { return list{in(n), ints(out(1))}; };
  const auto two_to_scalar = [](int n, int, int) { return list{in(n), in(n), out(1)}; };
  const auto two_to_real = [](int n, int, int) { return list{in(n), in(n), reals(out(1))}; };
  return {
      {"dot", n_alone, 0, two_to_scalar, leave_uniform, dot_error},
      {"dotc", n_alone, 0, two_to_scalar, leave_uniform, dotc_error},
      {"nrm2", n_alone, 0, to_real, leave_uniform, nrm2_error},
      {"asum", n_alone, 0, to_real, leave_uniform, asum_error},
      {"norm_inf", n_alone, 0, to_real, leave_uniform, norm_inf_error},
      {"distance_l1", n_alone, 0, two_to_real, leave_uniform, distance_error},
      {"iamax", n_alone, 0, to_int, leave_uniform, search_error<both_parts, 1, 1>},
      {"iamin", n_alone, 0, to_int, leave_uniform, search_error<both_parts, -1, 1>},
      {"argmax", n_alone, real_only, to_int, leave_uniform, search_error<value_of, 1, 0>},
      {"argmin", n_alone, real_only, to_int, leave_uniform, search_error<value_of, -1, 0>},
      {"reduce", n_alone, real_only, to_scalar, leave_uniform, reduce_error},
      {"any_of", n_alone, real_only, to_int, make_zeros, any_error},
      {"all_of", n_alone, real_only, to_int, make_zeros, all_error},
      {"logsumexp", n_alone, real_only, to_scalar, leave_uniform, logsumexp_error},
  };
}

}  // namespace bench
