// The options of a device-wide gemm. They follow its operands, in any order. core/formats.hpp has those for arithmetic.
#pragma once

#include <cstddef>

#include <smalti/core/batch.hpp>

namespace smalti {
namespace detail::matmul {

template <class Left, class Right>
struct scale_factors {
  Left a;
  Right b;
};

template <class View>
struct bias_term {
  View values;
};

template <class Functor>
struct user_step {
  Functor functor;
};

}  // namespace detail::matmul

// What happens to each element, in this order: C = saturate(then(activation(scales(alpha A B) + beta C + bias))).

/// Multiplies A and B by floats that lie where the operands do. Each of `a` and `b` points to one float, or is a vector
/// (or a strided batch of them) with one for each row of A, or each column of B.
template <class Left, class Right>
constexpr detail::matmul::scale_factors<Left, Right> scales(Left a, Right b) {
  return {a, b};
}

/// Adds a matrix (or a strided batch). An extent of 1 repeats: m x 1 goes to every column, and 1 x n to every row.
template <class View>
constexpr detail::matmul::bias_term<View> bias(View values) {
  return {values};
}

/// max(x, 0). NaN stays NaN.
struct relu {};

/// x (1 + erf(x / sqrt(2))) / 2.
struct gelu {};

/// Replaces x by functor(x, item, i, j). The functor is trivially copyable and SMALTI_HOST_DEVICE. It may be called
/// more than once for an element, so it must change nothing.
template <class Functor>
constexpr detail::matmul::user_step<Functor> then(Functor functor) {
  return {functor};
}

/// A result past the range of C's type becomes the nearer end of it, instead of an infinity or a wrapped integer.
struct saturate {};

// What the planner would otherwise choose.

/// Pins the tiling of this name. The call is refused if that cannot read the operands where they are.
struct tiling {
  const char* name = nullptr;  // Null leaves the choice to the planner.
  bool may_repack = false;     // Lets it read copies instead
};

enum class reduction {
  automatic,
  serial,    // The last block to finish a tile adds its pieces.
  parallel,  // A second kernel adds them.
};

/// Cuts k into so many pieces, or fewer if it is too short.
struct split_k {
  int splits = 0;  // 0 leaves the number to the planner.
  smalti::reduction reduction = smalti::reduction::automatic;
};

/// Memory for the call, at any alignment. The call then allocates nothing, and takes the best plan that fits.
struct workspace {
  void* data = nullptr;
  std::size_t bytes = 0;
};

/// Promises that every pointer in the arrays of A and B is a multiple of `bytes`. The host cannot look.
struct aligned_items {
  int bytes = 1;
};

}  // namespace smalti
