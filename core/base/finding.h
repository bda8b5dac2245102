#pragma once

#include <exception>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "base/message.h"

namespace floorplan {

enum class Cause : uint8_t {
  Empty,
  NotParquet,
  Wrapped,
  LeadingBytes,
  TrailingBytes,
  Concatenated,
  Overwritten,
  TextMode,
  Truncated,
  FooterDamaged,
  PageChecksum,
  PageDamaged,
  Zeroed,
  MetadataMismatch,
  WrongStatistics,
  InvalidUtf8,
  Encrypted,
  SchemaDrift,
  TableFormat,
  MissingFile,
  LogDamaged,
  TooLarge,
  Unsupported,
  Io,
  BadQuery,
};
Names namesOf(Cause);

enum class Severity : uint8_t { Error, Warning, Note };
Names namesOf(Severity);

enum class KeyRole : uint8_t { Footer, Column, AadPrefix };
Names namesOf(KeyRole);

struct NeededKey {
  KeyRole role = KeyRole::Footer;
  std::optional<std::string> column;
  std::optional<std::string> keyMetadata;
  bool wrong = false;

  void fields(this auto& self, auto&& f) {
    f(1, "role", self.role);
    f(2, "column", self.column);
    f(3, "keyMetadata", self.keyMetadata);
    f(4, "wrong", self.wrong);
  }
};

/// One of the ways in which the pages of a file without a footer can be read.
struct ReadingSummary {
  /// Each column's type.
  std::vector<std::string> types;
  int64_t rowGroups = 0;
  int64_t rows = 0;
  /// The same in words: "3 columns (int64, string, double) and 4,096 rows in 2 row groups".
  std::string description;

  void fields(this auto& self, auto&& f) {
    f(1, "types", self.types);
    f(2, "rowGroups", self.rowGroups);
    f(3, "rows", self.rows);
    f(4, "description", self.description);
  }
};

/// Something wrong, and where. The code that notices it says what; each caller above adds what it knows of the place.
struct Finding {
  Cause cause = Cause::PageDamaged;
  Severity severity = Severity::Error;
  std::string message;
  std::optional<std::string> advice;
  std::optional<std::string> file;
  std::optional<int64_t> start;
  std::optional<int64_t> end;
  std::optional<int32_t> rowGroup;
  std::optional<std::string> column;
  std::optional<int32_t> leaf;
  std::optional<int32_t> page;
  std::optional<Range> rows;
  std::optional<std::string> looksLike;
  std::optional<int64_t> count;
  std::optional<std::vector<NeededKey>> neededKeys;
  /// Likeliest first, where several fit.
  std::optional<std::vector<ReadingSummary>> readings;

  Finding() = default;
  /// Comes with the usual advice for its cause.
  Finding(Cause cause, std::string message);
  // Out of line: findings are copied in many cold places, and each inline copy would cost half a kilobyte.
  Finding(const Finding&);
  Finding(Finding&&) noexcept;
  Finding& operator=(const Finding&);
  Finding& operator=(Finding&&) noexcept;
  ~Finding();

  Finding& at(Range bytes);
  Finding& as(Severity level);
  Finding& advising(std::string text);
  /// Whether the file is at fault, rather than a missing key or a limit of ours.
  bool isDamage() const;

  void fields(this auto& self, auto&& f) {
    f(1, "cause", self.cause);
    f(2, "severity", self.severity);
    f(3, "message", self.message);
    f(4, "advice", self.advice);
    f(5, "file", self.file);
    f(6, "start", self.start);
    f(7, "end", self.end);
    f(8, "rowGroup", self.rowGroup);
    f(9, "column", self.column);
    f(10, "leaf", self.leaf);
    f(11, "page", self.page);
    f(12, "rows", self.rows);
    f(13, "looksLike", self.looksLike);
    f(14, "count", self.count);
    f(15, "neededKeys", self.neededKeys);
    f(16, "readings", self.readings);
  }
};

using Findings = std::vector<Finding>;
/// Why some cells cannot be had. They all share one.
using Loss = std::shared_ptr<const Finding>;

template <class... Parts>
Finding finding(Cause cause, const Parts&... parts) {
  return {cause, message(parts...)};
}

/// The one exception that the core throws.
struct Failure : std::exception {
  Finding finding;

  explicit Failure(Finding what) : finding(std::move(what)) {}
  const char* what() const noexcept override { return finding.message.c_str(); }
};

[[noreturn]] void fail(const Finding& finding);

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void failWith(Cause cause, Parts... parts) {
  fail(Finding(cause, joinParts<Parts...>(parts...)));
}

template <class... Parts>
[[noreturn]] void fail(Cause cause, const Parts&... parts) {
  failWith<MessagePart<Parts>...>(cause, parts...);
}

template <class T>
using Result = std::expected<T, Finding>;

/// Runs `work`, and returns its failure instead of throwing it.
template <std::invocable Work>
auto attempt(Work&& work) -> Result<std::invoke_result_t<Work>> {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (Failure& failure) {
    return std::unexpected(std::move(failure.finding));
  }
}

}  // namespace floorplan
