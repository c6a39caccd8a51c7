// Judges subjects. A check that fails names the subject, the size and the kind of input.
#pragma once

#include <vector>

#include "support/cases.hpp"

namespace support {

/// Runs one batch of generated problems, and checks every result against the oracles.
void verify(const executor& where, const subject& tested, extents size, const setting& how, int count = full_batch,
            unsigned seed = 1);

/// Verifies each subject in several settings: in global and shared memory for a kernel; packed, padded, misaligned and
/// with shared inputs for a host call; and with ordinary and zero scalars. Free extents take each of `sizes`.
void check(const executor& where, const std::vector<subject>& subjects, const std::vector<extents>& sizes = {{}});

/// Verifies each subject, whose extents must be free, on seeded random sizes up to `largest`, and random settings.
void check_at_random(const executor& where, const std::vector<subject>& subjects, int largest, int rounds);

/// Shortens each run-time operand of each kernel in turn. The call must name it in its info, and write nothing.
void check_mismatches(const executor& where, const std::vector<subject>& subjects, extents size = {5, 3, 4});

/// Verifies each sm::block{} subject in blocks of 1 to 1024 threads, in one, two and three dimensions.
void check_block_shapes(const executor& where, const std::vector<subject>& subjects, extents size);

/// Checks that a problem gives the same bits alone, with the regime pinned, and as item 777 of 1,000.
void check_repeatable(const executor& where, const std::vector<subject>& subjects, extents size = {});

/// Checks that each host call does every item of a batch of each count, and leaves the item after the last alone.
void check_counts(const executor& where, const std::vector<subject>& subjects, const std::vector<int>& counts,
                  extents size = {});

/// The subject's extents, with the free ones taken from `size`.
extents resolved(const subject& tested, extents size);

}  // namespace support
