#include "base/finding.h"

namespace floorplan {
namespace {

std::string_view usualAdvice(Cause cause) {
  switch (cause) {
    case Cause::Empty: return "Check the job that wrote it: it stopped, or the upload did, before any data was stored.";
    case Cause::Wrapped: return "Unwrap it, or repair it here, before giving it to another reader.";
    case Cause::LeadingBytes:
    case Cause::TrailingBytes: return "Repair it, then check the upload or download step that added the bytes.";
    case Cause::Concatenated:
      return "Other readers fail or see only the last part. Repair it, and keep the parts as a folder next time.";
    case Cause::Overwritten: return "Repair it, and have the writer truncate the file or write to a new name.";
    case Cause::TextMode:
      return "Transfer it again as binary (FTP's binary mode, `*.parquet binary` in .gitattributes).";
    case Cause::Truncated:
      return "Copy it again, or rerun the writer and check that it closes the file. Otherwise repair it.";
    case Cause::FooterDamaged:
    case Cause::PageChecksum:
    case Cause::PageDamaged:
      return "Get another copy if there is one. Otherwise repair it, to keep every complete row.";
    case Cause::Zeroed:
      return "Zeros come from an unfinished download or a crash before a flush. Get another copy, or repair it.";
    case Cause::MetadataMismatch: return "Readers that trust the footer may fail or miss rows. Repairing rewrites it.";
    case Cause::WrongStatistics:
      return "Engines may skip matching rows. Repairing drops them, but without checksums it may be the values that "
             "changed.";
    case Cause::InvalidUtf8: return "Strict readers refuse it. Fix the encoding at the source, or store it as binary.";
    case Cause::Encrypted: return "Give the key.";
    case Cause::SchemaDrift: return "Engines that take the schema from one file may fail or drop columns.";
    case Cause::TableFormat: return "Open it with an engine that reads the table's log, or open its files one by one.";
    case Cause::MissingFile: return "Copy the whole folder again. Salvage gives the rows of the files that are there.";
    case Cause::LogDamaged: return "Copy the log again, or open the files one by one.";
    default: return {};
  }
}

}  // namespace

Names namesOf(Cause) {
  static constexpr std::string_view kNames[] = {
      "empty",        "not-parquet",       "wrapped",          "leading-bytes",  "trailing-bytes", "concatenated",
      "overwritten",  "text-mode",         "truncated",        "footer-damaged", "page-checksum",  "page-damaged",
      "zeroed",       "metadata-mismatch", "wrong-statistics", "invalid-utf8",   "encrypted",      "schema-drift",
      "table-format", "missing-file",      "log-damaged",      "too-large",      "unsupported",    "io",
      "bad-query"};
  return kNames;
}

Names namesOf(Severity) {
  static constexpr std::string_view kNames[] = {"error", "warning", "note"};
  return kNames;
}

Names namesOf(KeyRole) {
  static constexpr std::string_view kNames[] = {"footer", "column", "aadPrefix"};
  return kNames;
}

Finding::Finding(Cause cause, std::string message) : cause(cause), message(std::move(message)) {
  if (const std::string_view usual = usualAdvice(cause); !usual.empty()) advice = usual;
}

[[gnu::noinline]] Finding::Finding(const Finding&) = default;
[[gnu::noinline]] Finding::Finding(Finding&&) noexcept = default;
[[gnu::noinline]] Finding& Finding::operator=(const Finding&) = default;
[[gnu::noinline]] Finding& Finding::operator=(Finding&&) noexcept = default;
[[gnu::noinline]] Finding::~Finding() = default;

Finding& Finding::at(Range bytes) {
  start = bytes.start;
  end = bytes.end;
  return *this;
}

Finding& Finding::as(Severity level) {
  severity = level;
  return *this;
}

Finding& Finding::advising(std::string text) {
  advice = std::move(text);
  return *this;
}

bool Finding::isDamage() const {
  return cause != Cause::Encrypted && cause != Cause::TooLarge && cause != Cause::Unsupported;
}

void fail(const Finding& finding) { throw Failure(finding); }

}  // namespace floorplan
