// What libsmalti's generated source is written in: the kernels of the static-size calls, built from an erased call.
// NVRTC compiles it, so it is free of the standard library.
#pragma once

#include <smalti/host/erased_batches.hpp>
#include <smalti/host/panel_kernel.hpp>
#include <smalti/host/spread_routine.hpp>
#include <smalti/host/triangle_staging.hpp>
#include <smalti/runtime/routine.hpp>

namespace smalti::detail::runtime {

/// An operand's batch, that of its source (or void), and the bits of `handling`.
template <int Position, class Place, class Source, unsigned Handling>
struct given {
  static constexpr int position = Position;
  using place = Place;
  using source = Source;

  SMALTI_INLINE static constexpr bool is(unsigned bits) { return (Handling & bits) != 0; }
};

/// An item that its team must first copy from a source, or whose other triangle it must clear.
template <class View, class Source, bool Copies, bool Clears>
struct unready {
  View view;
  Source source;
};

template <class Item>
inline constexpr bool is_unready = false;
template <class View, class Source, bool Copies, bool Clears>
inline constexpr bool is_unready<unready<View, Source, Copies, Clears>> = Copies || Clears;

template <class Team, class View>
SMALTI_INLINE void make_ready(Team /*team*/, View /*item*/) {}

template <class Team, class View, class Source, bool Copies, bool Clears>
SMALTI_INLINE void make_ready([[maybe_unused]] Team team, [[maybe_unused]] unready<View, Source, Copies, Clears> item) {
  if constexpr (Copies) copy_cells(team, item.source, item.view);
  if constexpr (Clears) clear_rest(team, item.view);
}

template <class View>
SMALTI_INLINE View view_of(View item) {
  return item;
}

template <class View, class Source, bool Copies, bool Clears>
SMALTI_INLINE View view_of(unready<View, Source, Copies, Clears> item) {
  return item.view;
}

template <class Routine>
struct readying_routine {
  Routine routine;
  int* failure;

  template <class Team, class... Items>
  SMALTI_INLINE auto operator()(Team team, Items... items) const {
    (make_ready(team, items), ...);
    if constexpr ((is_unready<Items> || ...)) team.sync();
    const auto result = routine(team, view_of(items)...);
    report_failure(team, result, failure);
    return result;
  }
};

/// A direct argument with a source or a cleared triangle.
template <class Argument, class Source, bool Copies, bool Clears>
struct copied_argument : direct_argument<Argument> {
  Source source;

  SMALTI_INLINE auto item(void* /*area*/, index_t first, int slot) const {
    return unready<typename Argument::batch_type::item, typename Source::item, Copies, Clears>{
        this->batch[first + slot], source[first + slot]};
  }
};

/// A staged argument that is fetched from a source. It leaves through OutArea, or not at all if that is void.
template <class Argument, class Source, class Area, class OutArea, bool Clears>
struct redirected_argument : Argument {
  static constexpr int bytes = Area::bytes;

  Source source;

  SMALTI_INLINE void fetch(void* area, index_t first, int present) const {
    if (this->is_read) Area(area).fetch(source, first, present);
  }

  SMALTI_INLINE void flush([[maybe_unused]] void* area, [[maybe_unused]] index_t first,
                           [[maybe_unused]] int present) const {
    if constexpr (!is_same<OutArea, void>) OutArea(area).flush(this->batch, first, present);
  }

  SMALTI_INLINE auto item(void* area, index_t /*first*/, int slot) const {
    using view = decltype(Area(area)[slot]);
    return unready<view, int, false, Clears>{Area(area)[slot], 0};
  }
};

/// The argument of batch_kernel for an operand. With no source, workspace or clearing, it is the static-size call's.
template <operation Op, class Team, int Threads, class Given>
SMALTI_INLINE auto argument_for(const call& work) {
  constexpr parameter role = signature_of(Op).each[Given::position];
  constexpr bool has_source = !is_same<typename Given::source, void>;
  constexpr bool clears = Given::is(handling::cleared);
  using place = typename Given::place;
  using source = conditional<has_source, typename Given::source, place>;
  using argument = batch_argument<Given::position, place, role.is_written()>;

  const operand& X = work.operands[Given::position];
  const argument plain{place(work, X.place), parameter{role.use}.is_read(work)};
  [[maybe_unused]] const source from(work, has_source ? X.source : X.place);
  if constexpr (Given::is(handling::staged)) {
    using view = typename place::item;
    using whole = decltype(declared<view>().template with_form<form::general>());
    constexpr int items = Threads / Team::static_size;
    constexpr bool both_ways = role.use == usage::read_both_ways;
    constexpr bool across = Given::is(handling::read_across);
    using area = staging_area<view, items, Threads, Team::rows, Team::cols, both_ways, across>;
    using whole_area = staging_area<whole, items, Threads, Team::rows, Team::cols, both_ways, across>;
    if constexpr (has_source || Given::is(handling::cleared | handling::discarded)) {
      using out = conditional<Given::is(handling::discarded), void, whole_area>;
      return redirected_argument<argument, source, area, out, clears>{plain, from};
    } else if constexpr (role.use == usage::summed && role.is_triangle() && stages_by_sectors<place>()) {
      return staged_triangle<argument, area, items, Threads>{{plain}};
    } else {
      return staged_argument<argument, area>{plain};
    }
  } else if constexpr (has_source || clears) {
    return copied_argument<argument, source, has_source, clears>{{plain}, from};
  } else {
    return direct_argument<argument>{plain};
  }
}

/// A batch_kernel. With more than one of Blocks, its batches are `repeated`, and so many blocks share an item.
template <class Routine, class Team, int Threads, int Blocks, class... Givens>
struct by_teams {
  using body = conditional<(Blocks > 1), spread_routine<Routine>, readying_routine<Routine>>;
  using kernel = batch_kernel<Team, Threads, 0, body, typename Routine::result,
                              decltype(argument_for<Routine::op, Team, Threads, Givens>(declared<call>()))...>;

  SMALTI_INLINE static void run(const kernel_arguments& arguments) {
    const call& work = arguments.work;
    kernel{argument_for<Routine::op, Team, Threads, Givens>(work)..., body_of(work),
           Blocks > 1 ? nullptr : static_cast<typename Routine::result*>(work.results), arguments.count}();
  }

 private:
  SMALTI_INLINE static body body_of(const call& work) {
    if constexpr (Blocks > 1) {
      return {Routine(work), Blocks};
    } else {
      return {Routine(work), work.failure};
    }
  }
};

/// A panel_kernel, whose first factor is operand 0. Its second factor and its result are the operands so numbered.
template <class Kernel, int Right, int Result>
struct by_panels {
  using kernel = Kernel;

  SMALTI_INLINE static void run(const kernel_arguments& arguments) {
    const call& work = arguments.work;
    using T = typename Kernel::T;
    Kernel{{work, work.operands[0].place},
           {work, work.operands[Right].place},
           {work, work.operands[Result].place},
           value_of<T>(work.alpha),
           value_of<T>(work.beta)}();
  }
};

}  // namespace smalti::detail::runtime
