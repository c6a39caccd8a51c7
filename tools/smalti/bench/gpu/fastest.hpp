#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "bench/gpu/runtime.hpp"
#include "bench/report.hpp"

namespace bench {

/// Times each peer. One that fails is left out with a note, unless it takes the GPU down with it.
template <class Peer, class Time>
peer_time fastest_of(const std::vector<Peer>& peers, Time time, std::vector<std::string>& notes) {
  peer_time best;
  for (const Peer& each : peers) {
    try {
      const peer_time theirs = time(each);
      if (best.name.empty() || theirs.time < best.time) best = theirs;
    } catch (const std::runtime_error& error) {
      if (!recover()) throw std::runtime_error(each.name + " left the GPU unusable: " + error.what());
      notes.push_back(each.name + " is left out: " + error.what());
    }
  }
  return best;
}

}  // namespace bench
