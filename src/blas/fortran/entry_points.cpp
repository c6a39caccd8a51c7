// Defines saxpy_ and the other Fortran names of entries.hpp. gfortran passes every argument by address, and after them
// the lengths of the strings, which these routines do not need. It returns a complex number as C does a pair.
#include <type_traits>

#include "../errors.hpp"
#include "process.hpp"
#include "staging.hpp"

using namespace smalti::blas;

namespace {

/// A complex number may be aligned only as its parts are. Only `staging` reads an array, and by bytes.
template <class Parameter>
Parameter argument_at(void* address) {
  if constexpr (std::is_pointer_v<Parameter>) {
    return static_cast<Parameter>(address);
  } else {
    Parameter value;
    std::memcpy(static_cast<void*>(&value), address, sizeof(value));
    return value;
  }
}

template <class Body>
void staged(const char* symbol, Body body) {
  int refused = 0;
  try {
    const executor_choice& choice = chosen_executor();
    staging arrays(*choice.executor);
    body(choice.executor->routines, call{choice.executor->thread_stream, choice.checks_memory, &arrays});
    arrays.finish();
  } catch (const bad_argument& cause) {
    refused = cause.number;
  } catch (const std::exception& cause) {
    stop(symbol, cause.what());
  }
  conclude(symbol, refused);  // Nothing is left to destroy, since a program's xerbla_ may leave by longjmp.
}

template <class Result, class Own, class... Parameters, class... Addresses>
Result enter(const char* symbol, Own (*routine_table::*row)(const call&, Parameters...), Addresses... addresses) {
  std::conditional_t<std::is_void_v<Result>, int, Result> result{};
  staged(symbol, [&](const routine_table& routines, const call& c) {
    if constexpr (std::is_void_v<Result>) {
      (routines.*row)(c, argument_at<Parameters>(addresses)...);
    } else {
      result = respelt<Result>((routines.*row)(c, argument_at<Parameters>(addresses)...));
    }
  });
  return static_cast<Result>(result);
}

}  // namespace

#define SMALTI_PARAMETER(unused, number) void* a##number
#define SMALTI_DEFINE(name, symbol, count, ...)                                                         \
  SMALTI_DETAIL_API signature<decltype(name)>::result symbol(SMALTI_LIST_##count(SMALTI_PARAMETER, )) { \
    return enter<signature<decltype(name)>::result>(#symbol, &routine_table::name,                      \
                                                    SMALTI_LIST_##count(SMALTI_ARGUMENT, ));            \
  }
#define SMALTI_SKIP(...)

SMALTI_ENTRIES(SMALTI_DEFINE, SMALTI_SKIP)

// The reference has each function as a subroutine too, for CBLAS. Its result is a last argument.
#define SMALTI_SUBROUTINE(symbol, function, count)                                       \
  SMALTI_DETAIL_API void symbol(SMALTI_LIST_##count(SMALTI_PARAMETER, ), void* result) { \
    const auto value = function(SMALTI_LIST_##count(SMALTI_ARGUMENT, ));                 \
    std::memcpy(result, &value, sizeof(value));                                          \
  }

SMALTI_SUBROUTINE(sdotsub_, sdot_, 5)
SMALTI_SUBROUTINE(ddotsub_, ddot_, 5)
SMALTI_SUBROUTINE(dsdotsub_, dsdot_, 5)
SMALTI_SUBROUTINE(sdsdotsub_, sdsdot_, 6)
SMALTI_SUBROUTINE(cdotusub_, cdotu_, 5)
SMALTI_SUBROUTINE(cdotcsub_, cdotc_, 5)
SMALTI_SUBROUTINE(zdotusub_, zdotu_, 5)
SMALTI_SUBROUTINE(zdotcsub_, zdotc_, 5)
SMALTI_SUBROUTINE(snrm2sub_, snrm2_, 3)
SMALTI_SUBROUTINE(dnrm2sub_, dnrm2_, 3)
SMALTI_SUBROUTINE(scnrm2sub_, scnrm2_, 3)
SMALTI_SUBROUTINE(dznrm2sub_, dznrm2_, 3)
SMALTI_SUBROUTINE(sasumsub_, sasum_, 3)
SMALTI_SUBROUTINE(dasumsub_, dasum_, 3)
SMALTI_SUBROUTINE(scasumsub_, scasum_, 3)
SMALTI_SUBROUTINE(dzasumsub_, dzasum_, 3)
SMALTI_SUBROUTINE(isamaxsub_, isamax_, 3)
SMALTI_SUBROUTINE(idamaxsub_, idamax_, 3)
SMALTI_SUBROUTINE(icamaxsub_, icamax_, 3)
SMALTI_SUBROUTINE(izamaxsub_, izamax_, 3)
