#include "salvage/look_alike.h"

#include <algorithm>

#include "base/text.h"

namespace floorplan {
namespace {

using namespace std::string_view_literals;

struct LookAlike {
  Bytes signature;
  const char* name;
  const char* what;
  const char* advice;
};

constexpr const char* kConvert = "Open it with a tool for that format, or convert it to Parquet.";
constexpr const char* kUnpack = "Unpack it, and open the Parquet file inside if there is one.";
constexpr const char* kSibling = "Open the file beside it that has the same name without the leading dot.";
constexpr const char* kLogin = "The download hit a login or an error page. Sign in, or use the link to the raw file.";
constexpr const char* kServer =
    "If this was a download, it is the server's answer instead of the file. Read it for the reason.";

constexpr LookAlike kBinary[] = {
    {"version https://git-lfs", "git-lfs", "a Git LFS pointer",
     "Run `git lfs pull` to fetch the file that it stands for."},
    {"ORC", "orc", "an ORC file", kConvert},
    {"Obj\x01", "avro", "an Avro file", kConvert},
    {"ARROW1", "arrow", "an Arrow IPC (Feather) file", kConvert},
    {"FEA1", "arrow", "a Feather file", kConvert},
    {"SQLite format 3", "sqlite", "a SQLite database", kConvert},
    {"\x89HDF", "hdf5", "an HDF5 file", kConvert},
    {"\x93NUMPY", "numpy", "a NumPy array", kConvert},
    {"%PDF-", "pdf", "a PDF document", kConvert},
    {"PK\x03\x04", "zip", "a ZIP archive (or an Excel workbook)", kUnpack},
    {"\x1f\x8b", "gzip", "gzip data that holds something else", kUnpack},
    {"\x28\xb5\x2f\xfd", "zstd", "zstd data that holds something else", kUnpack},
    {"BZh", "bzip2", "bzip2 data", kUnpack},
    {"\xfd\x37zXZ", "xz", "xz data", kUnpack},
    {"\x04\x22\x4d\x18", "lz4", "LZ4 data", kUnpack},
    {"\xff\x06\0\0sNaPpY"sv, "snappy", "a Snappy stream", kUnpack},
    {"crc\0"sv, "hadoop-crc", "Hadoop's checksum of another file", kSibling},
    {"\0\x05\x16\x07"sv, "apple-double", "macOS's notes on another file", kSibling},
};

/// Matched in lower case, after any byte order mark and white space.
constexpr LookAlike kText[] = {
    {"<!doctype html", "html", "an HTML page", kLogin},
    {"<html", "html", "an HTML page", kLogin},
    {"<head", "html", "an HTML page", kLogin},
    {"<", "xml", "an XML document", kServer},
    {"{", "json", "JSON", kServer},
    {"[", "json", "JSON", kServer},
};

std::optional<LookAlike> identifyText(Bytes head) {
  if (head.starts_with("\xef\xbb\xbf")) head.remove_prefix(3);
  const std::string text = folded(head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size())));
  if (text.starts_with('<') && text.contains("<html")) return kText[0];
  for (const LookAlike& kind : kText) {
    if (text.starts_with(kind.signature)) return kind;
  }
  const auto isControl = [](char c) { return c >= 0 && c < ' ' && c != '\t' && c != '\r' && c != '\n'; };
  if (std::ranges::any_of(text, isControl)) return std::nullopt;
  if (text.substr(0, text.find('\n')).find_first_of(",;\t|") != Bytes::npos)
    return LookAlike{"", "csv", "CSV or similar text", kConvert};
  return LookAlike{"", "text", "plain text", kServer};
}

std::optional<LookAlike> identify(Bytes head) {
  for (const LookAlike& kind : kBinary) {
    if (head.starts_with(kind.signature)) return kind;
  }
  if (head.size() > 262 && head.substr(257, 5) == "ustar") return LookAlike{"", "tar", "a tar archive", kUnpack};
  if (head.size() > 12 && head.substr(8, 4) == "DUCK") return LookAlike{"", "duckdb", "a DuckDB database", kConvert};
  if (head.starts_with("\xff\xff\xff\xff") && head.size() > 8 && head[7] == 0)
    return LookAlike{"", "arrow", "an Arrow IPC stream", kConvert};
  return identifyText(head);
}

}  // namespace

Finding identifyLookAlike(Bytes head) {
  const std::optional<LookAlike> kind = identify(head);
  Finding result = finding(Cause::NotParquet, "This is ", kind ? message(kind->what, ", ") : "",
                           "not Parquet: expected PAR1 at byte 0, found ", HexSample{head.substr(0, 4)}, ".");
  result.at({0, std::min<int64_t>(4, std::ssize(head))});
  if (!kind)
    return result.advising("Check that it is the right file, and that nothing encrypted or encoded it on the way.");
  result.looksLike = kind->name;
  return result.advising(kind->advice);
}

}  // namespace floorplan
