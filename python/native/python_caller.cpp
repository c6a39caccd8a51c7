#include "python_caller.hpp"

#include <vector>

#include "gpu.hpp"

namespace smalti::python {
namespace {

std::vector<int*> spare_words;  // Guarded by the GIL

int* take_word() {
  if (spare_words.empty()) return gpu::new_shared_word();
  int* const word = spare_words.back();
  spare_words.pop_back();
  return word;
}

}  // namespace

current_device::current_device(int device)
    : device_(device), former_(device == cpu ? cpu : gpu::exchange_device(device)) {}

current_device::~current_device() {
  try {
    if (former_ != device_) gpu::exchange_device(former_);
  } catch (const std::runtime_error&) {  // The device was current before, so CUDA is broken and the next call says so.
  }
}

thread_local std::string* python_caller::explanation = nullptr;

python_caller::python_caller(const operation& op, framework kind, int device, bool checks)
    : op_(op), kind_(kind), device_(device), place_(kind.on_device(device)), checks_(checks && op.has_info) {
  on_gpu = device != cpu;
  stream = place_.stream;
}

void* python_caller::result(dtype type, const extents& shape) {
  auto [array, data] = kind_.empty(place_, type, shape);
  results_.append(array);
  return data;
}

int* python_caller::info(const extents& shape) {
  if (!checks_) return caller::info(shape);
  if (on_gpu) {
    if (gpu::is_capturing(stream)) {
      throw std::runtime_error(
          std::string(op_.name) +
          " waits to see whether an item fails, so a CUDA graph cannot hold it. Use its _ex form.");
    }
    failure = take_word();  // With it, info is copied to the host only if an item fails.
    *failure = 0;
  }
  batch_ = shape;
  return info_ = static_cast<int*>(scratch(element_count(shape) * sizeof(int)));
}

// A framework gives freed memory only to later work on the same stream, so scratch may die before the work is done.
void* python_caller::scratch(std::size_t bytes) {
  extents shape;
  shape.push_back(static_cast<std::int64_t>(bytes / size_of(dtype::complex128) + 1));
  auto [array, data] = kind_.empty(place_, dtype::complex128, shape);
  scratch_.append(array);
  return data;
}

status python_caller::perform(const runtime::call& work) {
  const released_gil released;  // Even on a GPU, where the first call of a shape compiles
  if (explanation != nullptr) {
    std::string text = "The calling thread takes one item after another, on the CPU.\n";
    if (status known = on_gpu ? runtime::explain_on_gpu(work, text) : status(); !known.ok()) return known;
    *explanation += text;
  }
  return caller::perform(work);
}

nb::tuple python_caller::finish() {
  if (failure != nullptr) {
    {
      const released_gil released;
      gpu::wait_for(stream);
    }
    spare_words.push_back(failure);
    if (*static_cast<volatile int*>(failure) != 0) {
      std::vector<int> codes(element_count(batch_));
      gpu::copy_to_host(codes.data(), info_, codes.size() * sizeof(int), stream);
      raise_first_failure(codes.data());
    }
  } else if (checks_) {
    raise_first_failure(info_);
  }
  if (kind_.has_scalars()) {
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (nb::cast<int>(results_[i].attr("ndim")) == 0) results_[i] = nb::object(results_[i][nb::tuple()]);
    }
  }
  return nb::tuple(results_);
}

void python_caller::raise_first_failure(const int* codes) const {
  const int* const end = codes + element_count(batch_);
  const int* const failed = std::find_if(codes, end, [](int code) { return code != 0; });
  if (failed == end) return;
  nb::module_::import_("smalti._errors").attr("raise_failure")(op_.name, to_tuple(batch_), failed - codes, *failed);
}

}  // namespace smalti::python
