// The equations that define each operation, in plain loops.
#include "batched/calls.hpp"
#include "trial.hpp"

namespace batched {
namespace {

using o = operation;

/// The worst of several equations. NaN stays.
class errors {
 public:
  errors& equal(const dense& actual, const dense& expected, double scale = 0) {
    const double error = size_of(actual + -1.0 * expected) / std::max({size_of(expected), scale, 1e-30});
    worst_ = worst_ != worst_ || worst_ > error ? worst_ : error;
    return *this;
  }

  errors& solved(const dense& A, const dense& X, const dense& B) { return equal(A * X, B, size_of(A) * size_of(X)); }
  errors& orthonormal(const dense& Q) { return equal(adjoint(Q) * Q, identity(Q.cols)); }

  /// The residual of a least-squares solution is orthogonal to A.
  errors& fitted(const dense& A, const dense& X, const dense& B) {
    return equal(adjoint(A) * (A * corner(X, A.cols, X.cols)), adjoint(A) * B, size_of(A) * size_of(B));
  }

  operator double() const { return worst_; }

 private:
  double worst_ = 0;
};

/// The matrix of which T is one triangle.
dense completed(const dense& T, bool conjugates = true) {
  const dense mirror = conjugates ? adjoint(T) : transposed(T);
  return made(T.rows, T.cols, [&](int i, int j) { return i == j ? T(i, j) : T(i, j) + mirror(i, j); });
}

dense exchanged(dense A, const dense& pivots) {
  for (int k = 0; k < pivots.rows; ++k) {
    for (int j = 0; j < A.cols; ++j) std::swap(A(k, j), A(static_cast<int>(pivots(k).real()) - 1, j));
  }
  return A;
}

/// H(1) H(2) ..., or in reverse.
dense reflections(const dense& A, const dense& tau, bool is_reversed = false) {
  dense Q = identity(A.rows);
  const dense V = unit_lower(A);
  for (int step = 0; step < tau.rows; ++step) {
    const int k = is_reversed ? tau.rows - 1 - step : step;
    const dense v = made(A.rows, 1, [&](int i, int /*j*/) { return V(i, k); });
    Q = Q + -tau(k) * ((Q * v) * adjoint(v));
  }
  return Q;
}

number determinant(dense A) {
  number product = 1;
  for (int k = 0; k < A.rows; product *= A(k, k), ++k) {
    int best = k;
    for (int i = k; i < A.rows; ++i) best = abs(A(i, k)) > abs(A(best, k)) ? i : best;
    for (int j = 0; j < A.cols && best != k; ++j) A(k, j) = -std::exchange(A(best, j), A(k, j));
    A = made(A.rows, A.cols, [&](int i, int j) { return i > k ? A(i, j) - A(i, k) / A(k, k) * A(k, j) : A(i, j); });
  }
  return product;
}

dense single(number x) { return {1, 1, {x}}; }

}  // namespace

std::vector<std::pair<int, int>> extents_for(operation op, int n) {
  const int m = n + (n % 4 == 0 ? 0 : 2);  // Some multiples of 4 stay square, and are staged in whole pieces.
  const int k = n % 4 == 0 ? 1 : 3;
  const std::pair<int, int> square{n, n}, tall{m, n}, sides{n, k}, steps{n, 1};
  // clang-format off
  if (op == rt::extra::qr)         return {tall, steps, square};
  if (op == rt::extra::slogdet)    return {square, steps, {1, 1}, {1, 1}};
  if (op == rt::extra::renumber || op == rt::extra::first_zero) return {steps};
  if (op == rt::extra::truncate)   return {sides, steps};
  switch (op) {
    case o::copy:                                            return {tall, tall};
    case o::gemm:                                            return {tall, {n, m}, {m, m}};
    case o::gemv:                                            return {tall, steps, {m, 1}};
    case o::syrk: case o::herk:                              return {tall, {m, m}};
    case o::trsv:                                            return {square, steps};
    case o::trmm:                                            return {square, n > 48 ? std::pair{n, m} : sides};
    case o::trsm: case o::potrs: case o::posv:               return {square, sides};
    case o::getrs: case o::gesv:                             return {square, steps, sides};
    case o::inverse:                                         return {square, square};
    case o::ldlt_solve:                                      return {square, sides, steps};
    case o::getrf: case o::geqrf: case o::orgqr:             return {tall, steps};
    case o::ormqr: case o::gels:                             return {tall, steps, {m, k}};
    case o::geqp3:                                           return {tall, steps, steps};
    case o::gelsy:                                           return {tall, steps, steps, {m, k}, {1, 1}};
    case o::syev: case o::project_psd:                       return {square, steps, square};
    case o::gesvd:                                           return {tall, tall, steps, square};
    case o::polar:                                           return {tall, square, tall, steps, square};
    default:                                                 return {square, steps};
  }
  // clang-format on
}

bool is_dispensable(operation op, int position) {
  // clang-format off
  if (op == rt::extra::qr || op == rt::extra::slogdet)  return position == 1;
  switch (op) {
    case o::posv:                                         return position == 0;
    case o::gesv: case o::det: case o::logdet: case o::gels: return position < 2;
    case o::gelsy:                                        return position < 3;
    case o::project_psd:                                  return position > 0;
    case o::polar:                                        return position > 1;
    default:                                              return false;
  }
  // clang-format on
}

dense input_for(const rt::call& work, int position, std::mt19937& random) {
  const rt::operand& X = work.operands[position];
  const rt::content holds = rt::signature_of(work.op).each[position].holds;
  const auto part = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  const bool is_factored =
      position == 0 && ((work.op >= o::trsv && work.op < o::syev) || work.op == rt::extra::slogdet);
  const bool needs_exchanges =
      work.op == o::gesv || work.op == o::getrf || work.op == o::inverse || work.op == o::det || work.op == o::logdet;
  return made(X.rows, X.cols, [&](int i, int j) -> number {
    if (holds == rt::content::integer) return work.op == o::getrs ? i + 1.0 + random() % (X.rows - i) : i + 1.0;
    if (holds == rt::content::real || work.op == rt::extra::first_zero) return 1 / (1.0 + i);
    const double re = part();
    const bool is_real = !rt::is_complex_type(work.type) || (holds == rt::content::hermitian && i == j);
    const number x(re, is_real ? 0 : part());
    if (!is_factored && holds != rt::content::vector) return x;
    const bool is_large = is_factored && (needs_exchanges ? (i + 1) % X.cols == j && i < X.cols : i == j);
    return is_large ? 1.5 + x / 4.0 : x / (X.rows + 1.0);
  });
}

double error_of(const item_values& item) {
  const rt::call& work = item.work;
  const std::vector<dense>& in = item.before;
  const std::vector<dense>& out = item.after;
  const number alpha(work.alpha.re, work.alpha.im);
  const number beta(work.beta.re, work.beta.im);
  const dense& A = in[0];
  const auto as_lower = [&](const dense& T) { return (work.operands[0].form & form::upper) != 0 ? adjoint(T) : T; };
  const auto square_of = [&](const dense& T) { return as_lower(T) * adjoint(as_lower(T)); };
  const auto shifted = [&] { return completed(A) + work.shift * identity(A.rows); };
  const auto plus_old = [&](const dense& product, const dense& old) {
    return beta == 0.0 ? alpha * product : alpha * product + beta * old;
  };
  const auto lu = [](const dense& F) { return unit_lower(F) * corner(upper(F), F.cols, F.cols); };
  const auto ldl = [&](const dense& T) {
    const dense D = made(T.rows, T.cols, [&](int i, int j) { return i == j ? T(i, j) : 0.0; });
    return unit_lower(as_lower(T)) * D * adjoint(unit_lower(as_lower(T)));
  };
  const bool is_reversed = work.operands[1].is_reversed;
  errors e;
  // clang-format off
  if (work.op == rt::extra::qr)
    return e.equal(out[0] * upper(out[2]), A).equal(out[2], upper(out[2])).orthonormal(out[0]);
  if (work.op == rt::extra::slogdet)    return e.equal(exp(out[3](0)) * out[2], single(determinant(A)));
  if (work.op == rt::extra::renumber)
    return e.equal(out[0], made(A.rows, 1, [&](int i, int /*j*/) { return A(i) + 1.0; }));
  if (work.op == rt::extra::first_zero) return e.equal(single(item.result), single(0));
  if (work.op == rt::extra::truncate)   return e.equal(diagonal(in[1]) * out[0], A);
  switch (work.op) {
    case o::copy:               return e.equal(out[1], A);
    case o::gemm: case o::gemv: return e.equal(out[2], plus_old(A * in[1], in[2]), size_of(A) * size_of(in[1]));
    case o::syrk:
      return e.equal(completed(out[1], false), plus_old(A * transposed(A), completed(in[1], false)));
    case o::herk:               return e.equal(completed(out[1]), plus_old(A * adjoint(A), completed(in[1])));
    case o::trsv: case o::trsm: return e.solved(A, out[1], alpha * in[1]);
    case o::trmm:               return e.equal(out[1], alpha * (A * in[1]));
    case o::potrf:              return e.equal(square_of(out[0]), shifted());
    case o::potrs:              return e.solved(square_of(A), out[1], in[1]);
    case o::posv:               return e.solved(shifted(), out[1], in[1]);
    case o::potri:              return e.solved(square_of(A), completed(out[0]), identity(A.rows));
    case o::getrf:              return e.equal(lu(out[0]), exchanged(A, out[1]));
    case o::getrs:
      return is_reversed ? e.solved(transposed(lu(transposed(A))), exchanged(out[2], in[1]), in[2])
                                                   : e.solved(lu(A), out[2], exchanged(in[2], in[1]));
    case o::gesv:               return e.solved(A, out[2], in[2]);
    case o::inverse:            return e.solved(out[1], A, identity(A.rows));
    case o::det:                return e.equal(single(item.result), single(determinant(A)));
    case o::logdet:             return e.equal(single(item.result), single(std::log(abs(determinant(A)))), 1)
                                        .equal(single(item.sign), single(determinant(A) / abs(determinant(A))));
    case o::ldlt:               return e.equal(ldl(out[0]), completed(A)).equal(exchanged(A, out[1]), A);
    case o::ldlt_solve:         return e.solved(ldl(A), out[1], in[1]);
    case o::geqrf:
      return e.equal(reflections(out[0], out[1]) * upper(out[0]), A).orthonormal(reflections(out[0], out[1]));
    case o::orgqr:              return e.equal(out[0], corner(reflections(A, in[1]), A.rows, A.cols));
    case o::ormqr:              return e.equal(out[2], reflections(A, in[1], is_reversed) * in[2]);
    case o::gels:               return e.fitted(A, out[2], in[2]);
    case o::geqp3:              return e.equal(reflections(out[0], out[2]) * upper(out[0]),
                                               made(A.rows, A.cols,
                                                    [&](int i, int j) { return A(i, int(out[1](j).real()) - 1); }));
    case o::gelsy:              return e.fitted(A, out[3], in[3]).equal(out[4], single(A.cols));
    case o::syev:
      return e.equal(out[2] * diagonal(out[1]) * adjoint(out[2]), completed(A)).orthonormal(out[2]);
    case o::project_psd: {  // What it adds is orthogonal to the result.
      const bool is_whole = (item.work.operands[0].form & form::triangle) == 0;
      const dense S = completed(is_whole ? transposed(upper(transposed(A))) : A);
      const dense P = is_whole ? out[0] : completed(out[0]);
      return e.equal(P * P, P * S, size_of(S) * size_of(S)).equal(P, transposed(P));
    }
    case o::gesvd:
      return e.equal(out[1] * diagonal(out[2]) * adjoint(out[3]), A).orthonormal(out[1]).orthonormal(out[3]);
    default:                    return e.equal(out[0] * out[1], A).orthonormal(out[0]).equal(out[1], adjoint(out[1]));
  }
  // clang-format on
}

}  // namespace batched
