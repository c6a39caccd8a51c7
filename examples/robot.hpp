// Reads the forward-dynamics problems that data/README.md describes.
#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

template <class T>
inline constexpr const char* type_name = sizeof(T) == sizeof(float) ? "float" : "double";

inline std::vector<double> read_doubles(const std::filesystem::path& path, int count) {
  std::vector<double> values(count);
  const std::size_t bytes = values.size() * sizeof(double);
  std::error_code error;
  const std::uintmax_t found = std::filesystem::file_size(path, error);
  if (error) throw std::runtime_error("cannot read " + path.string() + ": " + error.message() + ".");
  if (found != bytes) {
    throw std::runtime_error(path.string() + " has " + std::to_string(found) + " bytes, but should have " +
                             std::to_string(bytes) + ".");
  }
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(bytes));
  if (!file) throw std::runtime_error("cannot read " + path.string() + ".");
  return values;
}

/// `count` states of a robot with N degrees of freedom.
template <int N>
struct robot {
  std::string name;
  int count;
  std::vector<double> mass, force, acceleration;

  robot(const std::filesystem::path& directory, const char* robot_name, int states)
      : name(robot_name),
        count(states),
        mass(read_doubles(directory / (name + "_mass.f64"), count * N * N)),
        force(read_doubles(directory / (name + "_force.f64"), count * N)),
        acceleration(read_doubles(directory / (name + "_acceleration.f64"), count * N)) {}

  /// The largest |answer - acceleration| / |acceleration| of any state, in the 2-norm. A NaN is passed on.
  double relative_error(const std::vector<double>& answer) const {
    double worst = 0;
    for (int first = 0; first < count * N; first += N) {
      double error = 0;
      double size = 0;
      for (int i = first; i < first + N; ++i) {
        error = std::hypot(error, answer[i] - acceleration[i]);
        size = std::hypot(size, acceleration[i]);
      }
      if (std::isnan(error / size)) return error / size;
      worst = std::max(worst, error / size);
    }
    return worst;
  }
};
