#include "sql/regex.h"

#include <pcre2.h>

#include <utility>

#include "base/finding.h"

namespace floorplan::sql {
namespace {

/// A sound pattern takes a few steps for each byte. One that backtracks without end is stopped at this many.
constexpr uint64_t kStepsPerByte = 1'000;
constexpr uint64_t kFewestSteps = 100'000;
constexpr uint32_t kHeapKiB = 64 * 1024;

std::string describe(int error) {
  char text[120] = {};
  pcre2_get_error_message(error, unsignedData(text), sizeof text);
  return text;
}

uint32_t flagsOf(Bytes options) {
  uint32_t flags = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
  for (const char option : options) {
    if (!Bytes("cisl").contains(option))
      fail(Cause::BadQuery, "The options of a regular expression are c, i, s and l.");
  }
  if (options.contains('i')) flags |= PCRE2_CASELESS;
  if (options.contains('l')) return flags | PCRE2_LITERAL;
  return flags | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C | (options.contains('s') ? PCRE2_DOTALL : 0);
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

}  // namespace

struct Regex::Compiled {
  Owned<pcre2_code> code;
  Owned<pcre2_match_data> match{pcre2_match_data_create_from_pattern(code.get(), nullptr), pcre2_match_data_free};
  Owned<pcre2_match_context> limits{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

Regex::Regex(Bytes pattern, Bytes options) {
  int error = 0;
  PCRE2_SIZE position = 0;
  pcre2_code* code = pcre2_compile(unsignedData(pattern), pattern.size(), flagsOf(options), &error, &position, nullptr);
  if (!code)
    fail(Cause::BadQuery, "This is not a regular expression: ", describe(error), " at character ", position, ".");
  compiled_ = std::make_shared<Compiled>(Owned<pcre2_code>(code, pcre2_code_free));
  pcre2_set_heap_limit(compiled_->limits.get(), kHeapKiB);
}

std::optional<Bytes> Regex::find(Bytes text, size_t group) const {
  const auto& [code, match, limits] = *compiled_;
  pcre2_set_match_limit(limits.get(), static_cast<uint32_t>(std::min<uint64_t>(
                                          kFewestSteps + (kStepsPerByte * text.size()), UINT32_MAX)));
  const int groups = pcre2_match(code.get(), unsignedData(text), text.size(), 0, 0, match.get(), limits.get());
  if (groups == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (groups < 0)
    fail(Cause::BadQuery, "The regular expression is too costly for one of the values (", describe(groups),
         "). Avoid a repeat inside a repeat.");
  const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match.get());
  if (std::cmp_greater_equal(group, groups) || ends[2 * group] >= ends[(2 * group) + 1]) return Bytes();
  return text.substr(ends[2 * group], ends[(2 * group) + 1] - ends[2 * group]);
}

}  // namespace floorplan::sql
