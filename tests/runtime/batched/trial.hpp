// A seeded call with its memory, and the check of what an executor made of it.
#pragma once

#include <functional>
#include <memory>
#include <random>
#include <string>

#include <smalti/runtime/call.hpp>
#include <smalti/runtime/signature.hpp>

#include "dense.hpp"

namespace batched {

namespace rt = smalti::detail::runtime;
namespace form = smalti::detail::form;
using smalti::index_t;
using smalti::operation;

enum class style {
  packed,  // As sm::batch(sm::matrix(...)) makes it, in place
  numpy,   // Row-major, with sources, workspace and cleared triangles
  mixed,   // Each operand draws its layout, batching, triangle and conjugation, and the batch has two axes
};

struct setting {
  operation op;
  rt::scalar_type type;
  int n;  // The other extents are near it.
  style layout = style::packed;
  unsigned seed = 0;
  smalti::regime regime = smalti::regime::full;

  /// The batch. By default a block has room for more items than that, or has a ragged last one.
  int outer = n > 16 ? 1 : 5, inner = n > 4 ? 3 : 14;

  std::string name() const;
};

std::string name_for(operation op);

/// Every operation that the library holds in the type.
std::vector<operation> operations_in(rt::scalar_type type);

using memory = std::shared_ptr<unsigned char>;
memory host_memory(std::size_t bytes);

/// What the oracle sees of one item. A triangle is zero where it is not stored.
struct item_values {
  const rt::call& work;
  std::vector<dense> before, after;
  number result, sign;  // info or the determinant; or for logdet, the logarithm and its sign
};

class trial {
 public:
  explicit trial(const setting& chosen, std::function<memory(std::size_t)> allocate = host_memory);

  const rt::call& call() const { return work_; }

  /// Empty if every item is right, and nothing else has changed.
  std::string faults() const;

 private:
  struct region {
    memory now;
    std::vector<unsigned char> before;
  };

  bool draws(int sides = 2) { return chosen_.layout == style::mixed && random_() % sides == 0; }
  unsigned char* take(std::size_t bytes);
  void draw_form(int position);
  rt::array make_array(int position, bool may_share);
  unsigned char* address(int position, const rt::array& at, index_t item, int i, int j) const;
  dense read(int position, const rt::array& at, index_t item) const;
  void write(int position, const rt::array& at, index_t item, const dense& A);
  std::string stray_writes() const;

  setting chosen_;
  std::function<memory(std::size_t)> allocate_;
  std::mt19937 random_;
  rt::call work_;
  rt::signature roles_;
  std::vector<region> regions_;
  std::vector<std::vector<dense>> inputs_;  // By item, and then by operand
};

// In oracle.cpp

/// The extents of each operand.
std::vector<std::pair<int, int>> extents_for(operation op, int n);

/// Whether the check can do without an operand that is written.
bool is_dispensable(operation op, int position);

/// A well-conditioned value for an operand that is read.
dense input_for(const rt::call& work, int position, std::mt19937& random);

/// The largest relative error in the equations that define the operation.
double error_of(const item_values& item);

}  // namespace batched
