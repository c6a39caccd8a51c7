// The little of C++ that a table is written in: calls of macros, on words, numbers, strings and lists in braces.
#pragma once

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tune::syntax {

/// A string literal of ASCII letters that holds any text.
inline std::string literal(std::string_view text) {
  std::string result = "\"";
  for (const unsigned char letter : text) {
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
    result += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03o}", letter);
  }
  return result + '"';
}

struct node {
  enum kinds { absent, word, string, list } kind = absent;
  std::string text;  // Of a word or string, or the name of a macro
  std::vector<node> items;

  /// As in C++, the members that a list leaves out are zero.
  const node& operator[](std::size_t i) const {
    static const node none;
    return i < items.size() ? items[i] : none;
  }
};

class reader {
 public:
  explicit reader(std::string_view text) : rest_(text) { take("\xEF\xBB\xBF"); }

  bool at_end() {
    skip_blanks();
    return rest_.empty();
  }

  /// A macro's name and arguments.
  node call() {
    node result{node::list, word(), {}};
    if (!take_token("(")) throw std::runtime_error("this is not a line of a tuning table");
    result.items = items(")", 0);
    return result;
  }

  int line() const { return line_; }
  const std::vector<std::string>& comments() const { return comments_; }

 private:
  bool take(std::string_view start) {
    const bool is_there = rest_.substr(0, start.size()) == start;
    if (is_there) rest_.remove_prefix(start.size());
    return is_there;
  }

  std::string take_until(std::size_t end) {
    std::string start(rest_.substr(0, end));
    rest_.remove_prefix(start.size());
    return start;
  }

  bool take_token(std::string_view token) { return !at_end() && take(token); }

  void skip_blanks() {
    while (true) {
      if (take("//")) {
        comments_.push_back(take_until(rest_.find_first_of("\r\n")));
      } else if (take("\r\n") || take("\n") || take("\r")) {
        ++line_;
      } else if (!take(" ") && !take("\t")) {
        return;
      }
    }
  }

  std::string word() {
    skip_blanks();
    return take_until(rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-"));
  }

  std::string string() {
    std::string text;
    while (true) {
      text += take_until(rest_.find_first_of("\"\\\r\n"));
      if (take("\"")) return text;
      if (!take("\\") || rest_.empty()) throw std::runtime_error("a string does not end");
      unsigned char code = rest_[0];
      const char* const end = std::from_chars(rest_.data(), rest_.data() + rest_.substr(0, 3).size(), code, 8).ptr;
      if (end == rest_.data() && std::ispunct(code) == 0) throw std::runtime_error("a string has an unknown escape");
      rest_.remove_prefix(std::max<std::size_t>(end - rest_.data(), 1));
      text += static_cast<char>(code);
    }
  }

  std::vector<node> items(std::string_view close, int depth) {
    std::vector<node> all;
    while (!take_token(close)) {
      if (!all.empty() && !take_token(",")) throw std::runtime_error(fmt::format("expected ',' or '{}'", close));
      if (take_token("\"")) {
        all.push_back({node::string, string(), {}});
      } else if (depth < 2 && take("{")) {
        all.push_back({node::list, "", items("}", depth + 1)});
      } else {
        all.push_back({node::word, word(), {}});
        if (all.back().text.empty()) throw std::runtime_error("expected a value");
      }
    }
    return all;
  }

  std::string_view rest_;
  int line_ = 1;
  std::vector<std::string> comments_;
};

}  // namespace tune::syntax
