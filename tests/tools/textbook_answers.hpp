// Right answers to the benchmark's products, reductions and entrywise routines, from their definitions.
#pragma once

#include <algorithm>

#include "lapack_answers.hpp"

namespace bench::textbook {

using constants::alpha, constants::beta, constants::cosine, constants::sine;

template <class Term>
number sum(int terms, Term term) {
  number total = 0;
  for (int k = 0; k < terms; ++k) total += term(k);
  return total;
}

/// Sets each element of A from its row and column.
template <class Element>
void set(dense& A, Element element) {
  A = tabulate(A.rows, A.cols, element);
}

template <slot Result>
void multiply(problem& x) {
  set(x[Result], [&](int i, int j) { return sum(x[a].cols, [&](int k) { return x[a](i, k) * x[b](k, j); }); });
}

/// Adds left right^H to the lower triangle of the result. One that the routine does not read starts at zero.
template <slot Left, slot Right, slot Result>
void add_outer(problem& x) {
  set(x[Result], [&](int i, int j) {
    const auto term = [&](int k) { return x[Left](i, k) * std::conj(x[Right](j, k)); };
    return x[Result](i, j) + (i >= j ? sum(x[Left].cols, term) : 0);
  });
}

inline void add_both_outers(problem& x) { add_outer<a, b, c>(x), add_outer<b, a, c>(x); }

template <class Term>
number over(const dense& x, Term term) {
  return sum(x.rows, [&](int k) { return number(term(x(k))); });
}

template <class Key>
int largest(const dense& x, Key key) {
  const auto is_less = [&](number p, number q) { return key(p) < key(q); };
  return static_cast<int>(std::max_element(x.values.begin(), x.values.end(), is_less) - x.values.begin());
}

inline real abs1(number z) { return std::abs(z.real()) + std::abs(z.imag()); }
inline number exponentials(const dense& x) {
  return over(x, [](number z) { return std::exp(z); });
}
inline auto zeros(const dense& x) { return std::count(x.values.begin(), x.values.end(), number{}); }

inline void rotate(problem& x) {
  const dense first = x[a];
  x[a] = cosine * first + sine * x[b];
  x[b] = cosine * x[b] - sine * first;
}

template <int Extra>
void scan(problem& x) {
  set(x[b], [&](int i, int) { return sum(i + Extra, [&](int k) { return x[a](k); }); });
}

// clang-format off
inline const answers table = {
    {"dot", [](problem& x) { x[c](0) = sum(x[a].rows, [&](int k) { return x[a](k) * x[b](k); }); }},
    {"dotc", [](problem& x) { x[c](0) = sum(x[a].rows, [&](int k) { return std::conj(x[a](k)) * x[b](k); }); }},
    {"nrm2", [](problem& x) { x[b](0) = std::sqrt(over(x[a], [](number z) { return z * std::conj(z); })); }},
    {"asum", [](problem& x) { x[b](0) = over(x[a], abs1); }},
    {"norm_inf", [](problem& x) { x[b](0) = std::abs(x[a](largest(x[a], [](number z) { return std::abs(z); }))); }},
    {"distance_l1", [](problem& x) { x[c](0) = over(x[a] - x[b], [](number z) { return std::abs(z); }); }},
    {"iamax", [](problem& x) { x[b](0) = 1 + largest(x[a], abs1); }},
    {"iamin", [](problem& x) { x[b](0) = 1 + largest(x[a], [](number z) { return -abs1(z); }); }},
    {"argmax", [](problem& x) { x[b](0) = largest(x[a], [](number z) { return z.real(); }); }},
    {"argmin", [](problem& x) { x[b](0) = largest(x[a], [](number z) { return -z.real(); }); }},
    {"reduce", [](problem& x) { x[b](0) = over(x[a], [](number z) { return z; }); }},
    {"any_of", [](problem& x) { x[b](0) = zeros(x[a]) < x[a].rows ? 1 : 0; }},
    {"all_of", [](problem& x) { x[b](0) = zeros(x[a]) == 0 ? 1 : 0; }},
    {"logsumexp", [](problem& x) { x[b](0) = std::log(exponentials(x[a])); }},
    {"copy", [](problem& x) { x[b] = x[a]; }},
    {"swap", [](problem& x) { std::swap(x[a], x[b]); }},
    {"fill", [](problem& x) { set(x[a], [](int, int) { return alpha; }); }},
    {"scal", [](problem& x) { x[a] = alpha * x[a]; }},
    {"axpy", [](problem& x) { x[b] = alpha * x[a] + x[b]; }},
    {"axpby", [](problem& x) { x[b] = alpha * x[a] + beta * x[b]; }},
    {"rot", rotate}, {"rotm", rotate},
    {"inclusive_scan", scan<1>}, {"exclusive_scan", scan<0>},
    {"softmax", [](problem& x) { set(x[b], [&](int i, int) { return std::exp(x[a](i)) / exponentials(x[a]); }); }},
    {"transform", [](problem& x) { set(x[a], [&](int i, int j) { return x[b](i, j) * x[c](i, j); }); }},
    {"clamp", [](problem& x) {
       for (number& z : x[a].values) z = std::abs(z) > alpha ? std::copysign(real{alpha}, z.real()) : z;
     }},
    {"set_identity", [](problem& x) { set(x[a], [](int i, int j) { return i == j ? 1 : 0; }); }},
    {"add_to_diagonal", [](problem& x) { for (int i = 0; i < x[a].rows; ++i) x[a](i, i) += alpha; }},
    {"scale_rows", [](problem& x) { set(x[b], [&](int i, int j) { return x[a](i) * x[b](i, j); }); }},
    {"scale_columns", [](problem& x) { set(x[b], [&](int i, int j) { return x[b](i, j) * x[a](j); }); }},
    {"transpose", [](problem& x) { set(x[b], [&](int i, int j) { return x[a](j, i); }); }},
    {"symmetrize", [](problem& x) { set(x[a], [&](int i, int j) { return (x[a](i, j) + x[a](j, i)) / real{2}; }); }},
    {"gemv", multiply<c>}, {"symv", multiply<c>}, {"gemm", multiply<c>}, {"symm", multiply<c>},
    {"trmv", multiply<b>}, {"trmm", multiply<b>},
    {"ger", [](problem& x) { set(x[c], [&](int i, int j) { return x[c](i, j) + x[a](i) * x[b](j); }); }},
    {"syr", add_outer<a, a, b>}, {"syrk", add_outer<a, a, b>},
    {"syr2", add_both_outers}, {"syr2k", add_both_outers},
};
// clang-format on

}  // namespace bench::textbook
