// A fault in a kernel, and the phrases that reports share.
#pragma once

#include <stdexcept>
#include <string>

#include <smalti/core/dims.hpp>
#include <smalti/core/observer.hpp>

namespace smalti::detail::sim {

/// Thrown by a check. The launch adds the block, and turns it into a status. A fault with one usual cause has a remedy:
/// a sentence for a reader whose report names only lines inside Smalti.
class fault : public std::runtime_error {
 public:
  fault(const char* kind, const std::string& story, const char* remedy = nullptr)
      : std::runtime_error(story), kind_(kind), remedy_(remedy) {}

  const char* kind() const { return kind_; }
  const char* remedy() const { return remedy_; }

 private:
  const char* kind_;
  const char* remedy_;
};

inline std::string line_name(source_line where) { return std::string(where.file) + ":" + std::to_string(where.line); }

inline std::string thread_name(int rank) { return "thread " + std::to_string(rank); }

inline std::string block_name(dims index, dims grid) {
  if (grid.y == 1 && grid.z == 1) return "block " + std::to_string(index.x);
  return "block (" + std::to_string(index.x) + ", " + std::to_string(index.y) + ", " + std::to_string(index.z) + ")";
}

}  // namespace smalti::detail::sim
