// Moves a block's problems between global and shared memory. NVRTC compiles the files of this folder, this one first,
// and they use nothing of Smalti's.

/// The benchmark's five slots, then the infos.
struct arguments {
  void* data[6];
  long long* cycles;
  int count;
};

constexpr int nowhere = -1;

extern __shared__ __align__(128) char shared[];

/// Every tile starts at the first bank.
constexpr int room_for(int bytes) { return (bytes + 127) / 128 * 128; }

/// The widest access, up to 16 bytes, that keeps the alignment of all these lengths.
template <class... Bytes>
constexpr int width_of(Bytes... bytes) {
  const int bits = (16 | ... | static_cast<int>(bytes));
  return bits & -bits;
}

template <int Bytes>
struct alignas(Bytes) chunk {
  int words[Bytes / 4];
};

template <int Bytes>
void start_copy(void* to, const void* from) {
#if __CUDA_ARCH__ >= 800
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(to));
  if constexpr (Bytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(address), "l"(from) : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" : : "r"(address), "l"(from), "n"(Bytes) : "memory");
  }
#else
  *static_cast<chunk<Bytes>*>(to) = *static_cast<const chunk<Bytes>*>(from);
#endif
}

inline void finish_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" : : : "memory");
#endif
  __syncthreads();
}

/// Who makes a call: a thread for its own problem, in registers or in shared memory; a group of threads for one problem
/// at a time; or the block for all at once.
enum class caller { thread, thread_in_place, group, block };

/// A block of `Groups` times `Lanes` threads, and the problems that it holds.
template <caller By, int Lanes, int Groups, int Items>
struct team {
  static constexpr caller by = By;
  static constexpr int lanes = Lanes, groups = Groups, threads = Lanes * Groups, items = Items;

  static unsigned rank() { return Groups == 1 ? threadIdx.x : threadIdx.x + Lanes * threadIdx.y; }

  /// The problems that exist, which in the last block may be fewer.
  static unsigned held(const arguments& x) {
    return Items == 1 ? 1 : min(Items, x.count - static_cast<int>(blockIdx.x) * Items);
  }
};

/// One operand of all of a team's problems in shared memory. It is loaded from the slot `From` and stored to `To`.
template <class Team, class T, int Rows, int Cols, int Ld, int From, int To, bool Lower = false>
struct tile {
  using value_type = T;
  static constexpr int size = Rows * Cols, rows = Rows;
  static constexpr bool is_read = From != nowhere, is_written = To != nowhere, is_lower = Lower;

  /// Threads that each read their own problem meet in no bank if the problems are an odd number of accesses apart.
  static constexpr int stride = Team::by == caller::thread_in_place                        ? size | 1
                                : Team::by == caller::thread && size * sizeof(T) % 32 == 0 ? size + 16 / sizeof(T)
                                                                                           : Ld * Cols;
  static constexpr int bytes = room_for(Team::items * stride * sizeof(T));

  T* data;

  T* item(unsigned number) const { return data + number * stride; }

  /// A call for the whole block needs sound problems, so the last one stands in for any that are missing.
  void load(const arguments& x) const {
    if constexpr (is_read) {
      const T* const source = in_global(x, From);
      const unsigned held = Team::held(x);
      if (held == Team::items) {
        for_each_chunk([&](unsigned i) { start_copy<width>(data + place(i), source + i); });
      } else {
        for (unsigned i = Team::rank(); i < size * (Team::by == caller::block ? Team::items : held);
             i += Team::threads) {
          start_copy<sizeof(T)>(data + place(i), source + min(i / size, held - 1) * size + i % size);
        }
      }
    }
  }

  void store(const arguments& x) const {
    if constexpr (is_written) {
      T* const target = in_global(x, To);
      const unsigned held = Team::held(x);
      if (held == Team::items) {
        for_each_chunk([&](unsigned i) {
          *reinterpret_cast<chunk<width>*>(target + i) = *reinterpret_cast<const chunk<width>*>(data + place(i));
        });
      } else {
        for (unsigned i = Team::rank(); i < size * held; i += Team::threads) target[i] = data[place(i)];
      }
    }
  }

 private:
  static constexpr bool is_packed = stride == size;
  static constexpr int width = is_packed    ? width_of(Team::items * size * sizeof(T))
                               : Ld == Rows ? width_of(size * sizeof(T), stride * sizeof(T))
                                            : width_of(Rows * sizeof(T), Ld * sizeof(T));

  static T* in_global(const arguments& x, int slot) {
    return static_cast<T*>(x.data[slot]) + static_cast<long long>(blockIdx.x) * (Team::items * size);
  }

  static unsigned place(unsigned i) {
    return is_packed ? i : i / size * stride + (Ld == Rows ? i % size : i % size / Rows * Ld + i % Rows);
  }

  /// Of a large triangle, it leaves out the 32-byte sectors that lie above the diagonal.
  template <class Visit>
  static void for_each_chunk(Visit visit) {
    constexpr unsigned step = width / sizeof(T), total = Team::items * size, sector = 32 / sizeof(T);
    constexpr bool may_skip = Lower && Rows >= 2 * sector;
#pragma unroll 16
    for (unsigned first = 0; first < total; first += step * Team::threads) {
      const unsigned i = first + step * Team::rank();
      const unsigned start = i / sector * sector % size;
      if (may_skip && start % Rows + sector <= start / Rows) continue;
      if (total % (step * Team::threads) == 0 || i < total) visit(i);
    }
  }
};

/// Lays tiles out one after another.
template <int Offset, class... Tiles>
struct layout {
  static constexpr int bytes = Offset;

  template <class Visit, class... Placed>
  static void with_tiles(Visit visit, Placed... placed) {
    visit(placed...);
  }
};

template <int Offset, class First, class... Rest>
struct layout<Offset, First, Rest...> {
  using next = layout<Offset + First::bytes, Rest...>;
  static constexpr int bytes = next::bytes;

  template <class Visit, class... Placed>
  static void with_tiles(Visit visit, Placed... placed) {
    next::with_tiles(visit, placed..., First{reinterpret_cast<typename First::value_type*>(shared + Offset)});
  }
};
