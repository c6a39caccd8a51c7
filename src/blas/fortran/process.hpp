// What all Fortran calls of a process share: the executor, the counts, and the ways to report an error.
#pragma once

#include <cstddef>

#include "../backend.hpp"

/// A program may define its own. The last argument is the length of the name, as gfortran passes it.
SMALTI_DETAIL_API void xerbla_(const char* name, const int* number, std::size_t length);

namespace smalti::blas {

/// The environment is read at the first call. It throws if that names no executor that works.
const executor_choice& chosen_executor();

/// Counts a call of `symbol`, and hands the number of its bad argument to xerbla_ unless that is 0.
void conclude(const char* symbol, int bad_argument);

/// BLAS has no way to say that a sound call failed, and the caller would go on with a wrong answer. So this prints the
/// sentence and ends the process.
[[noreturn]] void stop(const char* symbol, const char* sentence);

}  // namespace smalti::blas
