#include "trial.hpp"

#include <cstring>

#include <smalti/host/names.hpp>

#include "batched/calls.hpp"

namespace batched {
namespace {

constexpr int unwritten = 0xFF;  // NaN, or -1

number load(const void* from, rt::scalar_type type, rt::content holds) {
  if (holds == rt::content::integer) return *static_cast<const int*>(from);
  return rt::with_type(type, [&](auto x) {
    const auto* const parts = static_cast<const smalti::detail::real_of<decltype(x)>*>(from);
    return number(parts[0], rt::is_complex_type(type) && holds != rt::content::real ? parts[1] : 0);
  });
}

void store(void* to, rt::scalar_type type, rt::content holds, number value) {
  if (holds == rt::content::integer) return void(*static_cast<int*>(to) = static_cast<int>(value.real()));
  if (holds == rt::content::real) type = static_cast<rt::scalar_type>(static_cast<int>(type) % 2);
  rt::with_type(type, [&](auto x) {
    *static_cast<decltype(x)*>(to) = rt::value_of<decltype(x)>({value.real(), value.imag()});
  });
}

}  // namespace

std::string name_for(operation op) {
  return op > operation::polar ? "extra_" + std::to_string(static_cast<int>(op)) : std::string(name_of(op));
}

std::string setting::name() const {
  return name_for(op) + ", type " + std::to_string(static_cast<int>(type)) + ", n " + std::to_string(n) + ", style " +
         std::to_string(static_cast<int>(layout)) + ", seed " + std::to_string(seed);
}

std::vector<operation> operations_in(rt::scalar_type type) {
  constexpr int extras = 5;
  std::vector<operation> all;
  for (int code = 0; code <= static_cast<int>(operation::polar) + extras; ++code) {
    const auto op = static_cast<operation>(code);
    if (rt::signature_of(op).count() != 0 && (!rt::is_complex_type(type) || rt::has_complex_form(op)))
      all.push_back(op);
  }
  return all;
}

memory host_memory(std::size_t bytes) { return {static_cast<unsigned char*>(std::malloc(bytes)), std::free}; }

trial::trial(const setting& chosen, std::function<memory(std::size_t)> allocate)
    : chosen_(chosen),
      allocate_(std::move(allocate)),
      random_(chosen.seed * 1000 + static_cast<unsigned>(chosen.op)),
      work_{chosen.op, chosen.type, chosen.regime},
      roles_(rt::signature_of(chosen.op)) {
  work_.axes = 2;
  work_.extents[0] = chosen.outer;
  work_.extents[1] = chosen.inner;
  const index_t count = rt::count_of(work_);
  const bool is_complex = rt::is_complex_type(chosen.type) && chosen.op != operation::herk;
  work_.alpha = {1.5, is_complex ? -0.5 : 0};
  work_.beta = draws() ? rt::scalar{} : rt::scalar{-0.75, is_complex ? 0.25 : 0};
  work_.threshold = chosen.op == operation::gelsy ? -1 : 0;
  if (chosen.op == operation::potrf || chosen.op == operation::posv) {
    work_.shift = (work_.has_shift = draws()) ? 0.5 : 0;
    work_.has_floor = draws();
  }
  work_.results = take(count * sizeof(number) * 2);

  inputs_.resize(count);
  const auto extents = extents_for(chosen.op, chosen.n);
  for (int position = 0; position < roles_.count(); ++position) {
    rt::operand& X = work_.operands[position];
    const rt::parameter role = roles_.each[position];
    std::tie(X.rows, X.cols) = extents.at(position);
    draw_form(position);
    const auto takes_extra = [&] {
      return role.is_written() && role.use != rt::usage::summed && (chosen.layout == style::numpy || draws());
    };
    X.is_workspace = is_dispensable(chosen.op, position) && takes_extra();
    X.clears_rest = (X.form & form::triangle) != 0 && takes_extra();
    if (role.use != rt::usage::written && (X.is_workspace || takes_extra())) X.source = make_array(position, true);
    if (!X.is_workspace) X.place = make_array(position, !role.is_written());
    const rt::array& from = rt::has_source(X) ? X.source : X.place;
    for (index_t item = 0; item < count && role.is_read(work_); ++item)
      write(position, from, item, input_for(work_, position, random_));
    for (index_t item = 0; item < count; ++item)
      inputs_[item].push_back(role.is_read(work_) ? read(position, from, item) : dense{});
  }
  for (region& each : regions_) std::memcpy(each.before.data(), each.now.get(), each.before.size());
}

unsigned char* trial::take(std::size_t bytes) {
  regions_.push_back({allocate_(bytes), std::vector<unsigned char>(bytes)});
  return static_cast<unsigned char*>(std::memset(regions_.back().now.get(), unwritten, bytes));
}

void trial::draw_form(int position) {
  rt::operand& X = work_.operands[position];
  const rt::parameter role = roles_.each[position];
  if (role.is_triangle()) X.form = draws() ? form::upper : form::lower;
  const bool takes_either = position == 0 && (chosen_.op == operation::gemv || chosen_.op == operation::project_psd);
  if (takes_either && draws()) X.form = draws() ? form::upper : form::lower;
  const bool is_triangular = role.holds == rt::content::triangular || (chosen_.op == operation::gemv && X.form != 0);
  if (is_triangular && draws()) X.form |= form::unit_diagonal;
  if (chosen_.op == operation::copy && chosen_.layout != style::packed)
    X.form = position == 1 ? work_.operands[0].form & form::triangle : draws() ? form::general : form::upper;
  if (role.holds != rt::content::integer && role.holds != rt::content::real && draws(3)) X.form |= form::conjugated;
  X.is_reversed = position == 1 && (chosen_.op == operation::getrs || chosen_.op == operation::ormqr) && draws();
}

rt::array trial::make_array(int position, bool may_share) {
  const rt::operand& X = work_.operands[position];
  const int bytes = rt::bytes_of(work_.type, roles_.each[position].holds);
  const index_t count = rt::count_of(work_);
  const bool is_row_major = chosen_.layout == style::numpy || draws();
  const index_t leading = (is_row_major ? X.cols : X.rows) + (draws(3) ? 1 : 0);
  const index_t size = leading * (is_row_major ? X.rows : X.cols);
  rt::array at{take((count * size + 1) * bytes),
               is_row_major ? leading : 1,
               is_row_major ? 1 : leading,
               {size * work_.extents[1], size}};
  if (draws(4)) at.data = static_cast<unsigned char*>(at.data) + bytes;
  if (draws(6)) {  // Interleaved
    at = {at.data, at.row_stride * count, at.col_stride * count, {work_.extents[1], 1}};
  } else if (draws(5)) {  // By pointers, in reverse
    auto* const pointers = reinterpret_cast<unsigned char**>(take(count * sizeof(void*)));
    for (index_t item = 0; item < count; ++item)
      pointers[item] = static_cast<unsigned char*>(at.data) + (count - 1 - item) * size * bytes;
    at = {pointers, at.row_stride, at.col_stride, {}, true};
  } else if (may_share && draws(3)) {
    at.item_strides[random_() % 2] = 0;
  } else if (draws(6)) {  // From the last row up
    at.data = static_cast<unsigned char*>(at.data) + std::max(X.rows - 1, 0) * at.row_stride * bytes;
    at.row_stride = -at.row_stride;
  }
  return at;
}

unsigned char* trial::address(int position, const rt::array& at, index_t item, int i, int j) const {
  const int bytes = rt::bytes_of(work_.type, roles_.each[position].holds);
  const index_t offset = item / work_.extents[1] * at.item_strides[0] + item % work_.extents[1] * at.item_strides[1];
  auto* const first = at.is_pointers ? static_cast<unsigned char**>(at.data)[item]
                                     : static_cast<unsigned char*>(at.data) + offset * bytes;
  return first + (i * at.row_stride + j * at.col_stride) * bytes;
}

dense trial::read(int position, const rt::array& at, index_t item) const {
  const rt::operand& X = work_.operands[position];
  return made(X.rows, X.cols, [&](int i, int j) {
    if (!form::stores(X.form, i, j)) return number(i == j ? 1 : 0);
    const number x = load(address(position, at, item, i, j), work_.type, roles_.each[position].holds);
    return (X.form & form::conjugated) != 0 ? conj(x) : x;
  });
}

void trial::write(int position, const rt::array& at, index_t item, const dense& A) {
  const rt::operand& X = work_.operands[position];
  for (int j = 0; j < X.cols; ++j) {
    for (int i = 0; i < X.rows; ++i) {
      const number x = (X.form & form::conjugated) != 0 ? conj(A(i, j)) : A(i, j);
      if (form::stores(X.form, i, j))
        store(address(position, at, item, i, j), work_.type, roles_.each[position].holds, x);
    }
  }
}

/// It also sees that a cleared triangle is zero.
std::string trial::stray_writes() const {
  std::vector<region> expected = regions_;
  for (int position = 0; position < roles_.count(); ++position) {
    const rt::operand& X = work_.operands[position];
    if (!roles_.each[position].is_written() || X.is_workspace) continue;
    const int bytes = rt::bytes_of(work_.type, roles_.each[position].holds);
    const index_t size = index_t{X.rows} * X.cols;
    for (index_t cell = 0; cell < rt::count_of(work_) * size; ++cell) {
      const int i = static_cast<int>(cell % X.rows);
      const int j = static_cast<int>(cell % size / X.rows);
      const unsigned char* const from = address(position, X.place, cell / size, i, j);
      for (region& each : expected) {
        if (std::less{}(from, static_cast<const unsigned char*>(each.now.get())) ||
            from >= each.now.get() + each.before.size())
          continue;
        unsigned char* const to = &each.before[from - each.now.get()];
        if (X.clears_rest) std::memset(to, 0, bytes);
        if (form::stores(X.form, i, j)) std::memcpy(to, from, bytes);
      }
    }
  }
  for (std::size_t number = 1; number < expected.size(); ++number) {  // The first holds the results.
    const region& each = expected[number];
    if (std::memcmp(each.before.data(), each.now.get(), each.before.size()) != 0)
      return "a stray write, or a missing zero";
  }
  return "";
}

std::string trial::faults() const {
  const int real_bytes = rt::bytes_of(work_.type, rt::content::real);
  const int scalar_bytes = rt::bytes_of(work_.type);
  const double tolerance = 10 * (chosen_.n + 2) * (real_bytes == 4 ? 0x1p-23 : 0x1p-52);
  const auto* const results = static_cast<const unsigned char*>(work_.results);
  for (index_t item = 0; item < rt::count_of(work_); ++item) {
    item_values values{work_, inputs_[item], {}, 0, 0};
    for (int position = 0; position < roles_.count(); ++position) {
      const rt::operand& X = work_.operands[position];
      values.after.push_back(roles_.each[position].is_written() && !X.is_workspace ? read(position, X.place, item)
                                                                                   : dense{});
    }
    if (work_.op == operation::det) {
      values.result = load(results + item * scalar_bytes, work_.type, rt::content::matrix);
    } else if (work_.op == operation::logdet) {
      values.result = load(results + item * 2 * scalar_bytes, work_.type, rt::content::real);
      values.sign = load(results + (item * 2 + 1) * scalar_bytes, work_.type, rt::content::matrix);
    } else if (work_.op >= operation::potrf && work_.op != rt::extra::truncate &&
               load(results + item * sizeof(int), work_.type, rt::content::integer) != 0.0) {
      return "item " + std::to_string(item) + " has an info that is not 0";
    }
    const double error = error_of(values);
    if (!(error <= tolerance))
      return "item " + std::to_string(item) + " has an error of " + std::to_string(error / tolerance) + " tolerances";
  }
  return stray_writes();
}

}  // namespace batched
