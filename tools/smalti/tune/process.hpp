// Other processes: the compilers, and the one that touches the GPU. A fault in either does not end the run.
#pragma once

#include <chrono>
#include <cstring>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace tune {

/// While it lives, Ctrl-C and its like only set a flag, so that the run can end its compilers and clean up.
class interruption {
 public:
  interruption();
  interruption(const interruption&) = delete;
  interruption& operator=(const interruption&) = delete;
  ~interruption();

  static bool happened();
};

/// The cores that this process may run on.
int usable_cores();

struct program_result {
  bool succeeded;
  std::string output;  // Standard output and error
};

/// Runs a program with no shell and at a low priority, in `folder`, which is its TMPDIR too. It is killed with its
/// children once `must_stop` returns true.
program_result run_program(const std::vector<std::string>& words, const std::filesystem::path& folder,
                           const std::function<bool()>& must_stop);

/// Thrown in a worker whose process is of no more use.
struct worker_spoiled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A function that runs in a child process. CUDA cannot recover from a kernel's fault, but a new process can.
class worker {
 public:
  template <class Request, class Reply>
  explicit worker(std::function<Reply(const Request&)> function)
      : serve_([function](const std::string& bytes) { return pack(function(unpack<Request>(bytes))); }) {
    start();
  }
  worker(const worker&) = delete;
  worker& operator=(const worker&) = delete;
  ~worker() { end(); }

  /// Throws what the function threw, or that it crashed or took too long. The next request then gets a new process.
  template <class Reply, class Request>
  Reply ask(const Request& request, std::chrono::duration<double> patience) {
    return unpack<Reply>(exchange(pack(request), patience));
  }

 private:
  template <class T>
  static std::string pack(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }

  template <class T>
  static T unpack(const std::string& bytes) {
    T value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  void start();
  void end();
  [[noreturn]] void serve() const;
  std::string exchange(const std::string& request, std::chrono::duration<double> patience);

  std::function<std::string(const std::string&)> serve_;
  int process_ = 0, socket_ = -1;
};

}  // namespace tune
