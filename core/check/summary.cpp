#include "check/summary.h"

namespace floorplan {
namespace {

std::string headline(const Finding& worst) {
  switch (worst.cause) {
    case Cause::Empty: return "Empty";
    case Cause::NotParquet: return "Not Parquet";
    case Cause::Wrapped: return "Wrapped in another format";
    case Cause::LeadingBytes: return "Other bytes come before it";
    case Cause::TrailingBytes: return "Other bytes follow it";
    case Cause::Concatenated: return "Several files joined";
    case Cause::Overwritten: return "Written over a longer file";
    case Cause::TextMode: return "Converted as text";
    // How long the file should have been is written only in the footer that it has lost.
    case Cause::Truncated: return worst.end ? message("Cut off after ", ByteSize{*worst.end}) : "Cut off";
    case Cause::FooterDamaged: return "Damaged footer";
    case Cause::PageChecksum: return "Fails a checksum";
    case Cause::Zeroed: return "Partly overwritten by zeros";
    case Cause::MetadataMismatch: return "The footer does not fit the pages";
    case Cause::Encrypted: return "Encrypted";
    case Cause::TableFormat: return "A table whose log decides which files count";
    case Cause::MissingFile: return "A file is missing";
    case Cause::LogDamaged: return "Damaged log";
    case Cause::TooLarge: return "Beyond a limit";
    case Cause::Unsupported: return "Uses a feature that Floorplan lacks";
    case Cause::Io: return "Cannot be read";
    default: return "Damaged pages";
  }
}

std::string whatSurvives(const Report::Rows& rows) {
  const auto are = [](int64_t count) { return count == 1 ? " is" : " are"; };
  if (rows.whole + rows.partial == 0) return "no row can be read";
  std::string text =
      rows.whole > 0 ? message(Counted{rows.whole, "row"}, are(rows.whole), " whole") : "no row is whole";
  if (rows.partial > 0) text += message(", and ", rows.partial, rows.whole > 0 ? " more" : " can be read", " in part");
  return rows.lost > 0 ? message(text, "; ", rows.lost, are(rows.lost), " lost") : text;
}

std::string healthy(const Report& report) {
  if (!report.losses.empty())
    return "Encrypted: the columns that need no other key decode, and the rest were not checked.";
  const int64_t count = std::ranges::count(report.findings, Severity::Warning, &Finding::severity);
  const std::string warnings = count == 0 ? "" : message(Counted{count, "warning"}, ". ");
  if (report.pagesChecked == 0) return warnings + "The footer is sound, and there are no rows.";
  if (report.checksums == "all") return warnings + "Every page decodes and matches its checksum.";
  const char* which = report.checksums == "some" ? "those without checksums" : "without checksums they";
  return message(warnings, "Every page decodes; ", which, " cannot be verified.");
}

}  // namespace

std::string summarize(const Report& report) {
  if (report.verdict == "ok" || report.findings.empty()) return healthy(report);
  const Finding& worst = report.findings[0];
  const std::string where = worst.file ? message(" (", *worst.file, ")") : "";
  if (worst.readings && report.verdict == "unreadable")
    return message(headline(worst), where, ": its rows can be read in ", worst.readings->size(), " ways.");
  return message(headline(worst), where, ": ",
                 worst.cause == Cause::Encrypted ? "it needs a key" : whatSurvives(report.rows), ".");
}

}  // namespace floorplan
