// Times the robots' problems beside cuSOLVER, with the code of `smalti bench`.
#pragma once

#include <cstdio>

#include "bench/gpu/throughput.hpp"
#include "robot.hpp"

class speed_table {
 public:
  speed_table() {
    std::puts("\nNanoseconds per solve, with the states repeated to fill 256 MiB. The floor is the time to copy them.");
    std::puts("robot    n    batch    type    Smalti     floor  cuSOLVER  speed-up");
  }

  template <class T, int N>
  void add(const robot<N>& model, bench::batched_call solve) {
    const bench::routine& posv = bench::find_routine("posv");
    const bench::job work{&posv, bench::scalar_of<T>, {N}, bench::full_batch(posv, bench::scalar_of<T>, {N})};
    std::vector<bench::problem> states(model.count, bench::blank_problem(work));
    for (std::size_t i = 0; i < states.size(); ++i) {
      std::copy_n(&model.mass[i * N * N], N * N, states[i][bench::a].values.begin());
      std::copy_n(&model.force[i * N], N, states[i][bench::b].values.begin());
    }
    const bench::measurement times = meter_.measure(work, states, solve);
    std::printf("%-6s %3d %8d %7s %9.3f %9.3f %9.3f %8.1fx\n", model.name.c_str(), N, work.count, type_name<T>,
                times.ours_ns, times.floor_ns, times.peer_ns, times.peer_ns / times.ours_ns);
  }

 private:
  bench::throughput_meter meter_;
};
