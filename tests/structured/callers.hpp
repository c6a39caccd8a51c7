// Runs one call on a batch, from a kernel at some scope or from the host. A call has these members:
//
//   result operator()(scope, item) const;              // In a kernel
//   sm::status from_host(executor, result*) const;
#pragma once

#include <cmath>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

#include "support/blocks.hpp"
#include "support/fixture.hpp"

namespace support::callers {

/// Stands for a scope, to ask for the batched call.
struct host {};

template <class Scope, class Call>
struct item_kernel {
  static constexpr int max_threads = most_threads_at<Scope>;

  Call call;
  typename Call::result* results;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const sm::index_t item = sm::problem_index(s);
    if (item < call.count) results[item * s.size() + s.rank()] = call(s, item);
  }
};

/// The result of each item, on which all members must agree. `any_block` serves a block of unknown size.
template <class Scope, class Call>
std::vector<typename Call::result> run_at(const executor& where, Call call, sm::dims any_block = {37}) {
  using result = typename Call::result;
  if constexpr (std::is_same_v<Scope, host>) {
    const buffer<result> results(where, std::vector<result>(call.count));
    EXPECT_TRUE(succeeded(run_on(where, [&](auto chosen) { return call.from_host(chosen, results.data()); })));
    return results.read();
  } else {
    using kernel = item_kernel<Scope, Call>;
    const sm::dims block = Scope::static_size == sm::dynamic ? any_block : sm::dims{kernel::max_threads};
    const int threads = static_cast<int>(block.count());
    const int members = Scope::is_block ? threads : Scope::static_size;
    const buffer<result> results(where, std::size_t{1} * call.count * members);
    const int blocks = (call.count * members + threads - 1) / threads;
    EXPECT_TRUE(succeeded(run(where, {blocks, block}, kernel{call, results.data()})));
    std::vector<result> agreed;
    const std::vector<result> all = results.read();
    for (std::size_t m = 0; m < all.size(); ++m) {
      if (m % members == 0) agreed.push_back(all[m]);
      EXPECT_TRUE(Call::agree(all[m], agreed.back())) << "Member " << m % members << " has another result.";
    }
    return agreed;
  }
}

/// A static extent, or with sm::dynamic the run-time one.
template <int Size, class T>
SMALTI_HOST_DEVICE auto sized_vector(T* data, [[maybe_unused]] int size) {
  if constexpr (Size == sm::dynamic) {
    return sm::vector(data, size);
  } else {
    return sm::vector<Size>(data);
  }
}

template <int Rows, int Cols, sm::layout Layout = sm::layout::column_major, class T>
SMALTI_HOST_DEVICE auto sized_matrix(T* data, [[maybe_unused]] int rows, [[maybe_unused]] int cols) {
  if constexpr (Rows == sm::dynamic) {
    return sm::matrix<Layout>(data, rows, cols);
  } else {
    return sm::matrix<Rows, Cols, Layout>(data);
  }
}

/// Numbers from -1 to 1, the same on every platform.
template <class T>
std::vector<T> uniform(std::mt19937& engine, int count) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(std::ldexp(engine(), -31) - 1);
  return values;
}

}  // namespace support::callers
