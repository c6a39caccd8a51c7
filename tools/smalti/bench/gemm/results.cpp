#include "bench/gemm/results.hpp"

#include <fmt/core.h>

namespace bench::profiler {

row result_header() {
  return {"op",      "type",        "layout", "m",       "n",           "k",       "batch",     "alpha",
          "beta",    "pinned",      "tiling", "splits",  "reduction",   "repacks", "workspace", "error",
          "ours_us", "ours_tflops", "peer",   "peer_us", "peer_tflops", "share"};
}

row result_row(const trial& done, const result& found) {
  using std::to_string;
  const product& work = done.work;
  const decision& planned = found.planned;
  const auto fixed = [](double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); };
  const auto teraflops = [&](double ns) { return fixed(work.operations() / ns / 1e3, 2); };
  row fields = {"gemm",
                name_of(work.types),
                name_of(work.row_major),
                to_string(work.m),
                to_string(work.n),
                to_string(work.k),
                to_string(work.batch),
                fmt::format("{}", work.alpha),
                fmt::format("{}", work.beta),
                done.pinned.is_free() ? "no" : "yes",
                planned.tiling,
                to_string(planned.splits),
                name_of(planned.reduced),
                std::string(planned.repacks_a ? "A" : "") + (planned.repacks_b ? "B" : ""),
                to_string(planned.workspace_bytes),
                found.error ? fixed(*found.error, 2) : "",
                fixed(found.ours_ns / 1e3, 3),
                teraflops(found.ours_ns)};
  if (!found.peer.empty()) {
    fields.insert(fields.end(), {found.peer, fixed(found.peer_ns / 1e3, 3), teraflops(found.peer_ns),
                                 fixed(found.peer_ns / found.ours_ns, 3)});
  }
  fields.resize(result_header().size());
  return fields;
}

}  // namespace bench::profiler
