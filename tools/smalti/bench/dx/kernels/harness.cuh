// The bodies of the peers' kernels.

/// The host reads this from the compiled code.
struct launch_shape {
  int lanes, groups, items, shared_bytes;
};

// The routine is declared above, for the types of its operands.

struct solve {
  template <class... Pointers>
  void operator()(Pointers... each) const {
    routine(each...);
  }
};

struct multiply {
  template <class T>
  void operator()(T* A, T* B, T* C) const {
    T alpha = 1, beta = 0;
    routine(&alpha, A, B, &beta, C);
  }
};

/// A copy of a thread's own operand.
template <class Tile>
struct in_registers {
  typename Tile::value_type values[Tile::size];

  explicit in_registers(Tile tile) {
#pragma unroll
    for (int i = 0; i < (Tile::is_read ? Tile::size : 0); ++i) values[i] = tile.item(threadIdx.x)[i];
  }

  void put_back(Tile tile) const {
#pragma unroll
    for (int i = 0; i < (Tile::is_written ? Tile::size : 0); ++i) {
      if (!Tile::is_lower || i % Tile::rows >= i / Tile::rows) tile.item(threadIdx.x)[i] = values[i];
    }
  }
};

/// The work of calling `Function{}` with a pointer into each tile.
template <class Team, class Function, class... Tiles>
struct staged {
  using team = Team;
  using tiles = layout<0, Tiles...>;
  static constexpr int bytes = tiles::bytes;

  static void load(const arguments& x) {
    tiles::with_tiles([&](Tiles... each) { (each.load(x), ...); });
    finish_copies();
  }

  static void call(unsigned held) {
    tiles::with_tiles([&](Tiles... each) {
      const bool has_item = Team::items == 1 || threadIdx.x < held;
      if constexpr (Team::by == caller::thread) {
        const auto call_on = [&](auto&&... own) {
          Function{}(own.values...);
          (own.put_back(each), ...);
        };
        if (has_item) call_on(in_registers<Tiles>(each)...);
      } else if constexpr (Team::by == caller::thread_in_place) {
        if (has_item) Function{}(each.item(threadIdx.x)...);
      } else if constexpr (Team::by == caller::group && Team::items > 1) {
        for (unsigned first = 0; first < held; first += Team::groups) Function{}(each.item(first + threadIdx.y)...);
      } else {
        Function{}(each.data...);
      }
    });
  }

  static void store(const arguments& x) {
    __syncthreads();
    tiles::with_tiles([&](Tiles... each) { (each.store(x), ...); });
  }
};

template <class Work>
void throughput(const arguments& x) {
  Work::load(x);
  Work::call(Work::team::held(x));
  Work::store(x);
}

inline long long clock_cycles() {
  long long cycles = 0;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
}

template <class Work>
__noinline__ long long timed_call() {
  __syncthreads();
  const long long start = clock_cycles();
  Work::call(1);
  return clock_cycles() - start;
}

/// Timed as Smalti's latency_kernel is. The peer is not charged for a barrier after its call.
template <class Work>
void latency(const arguments& x) {
#pragma unroll 1
  for (int call = 0; call < 3; ++call) {
    __syncthreads();
    Work::load(x);
    x.cycles[Work::team::rank()] = timed_call<Work>();
  }
  Work::store(x);
}
