#pragma once

#include "api/call.h"
#include "salvage/open_table.h"
#include "support/json.h"

namespace floorplan::test {

struct NamedFile {
  std::string path;
  std::string bytes;
};

struct OpenOptions {
  bool salvage = false;
  std::optional<std::string> donor;
  Keys keys;
};

/// A call's arguments: `Request().with("rows", Range{0, 9})`.
class Request {
 public:
  template <class T>
  Request& with(const char* name, const T& value) {
    members_ += message(members_.empty() ? "\"" : ",\"", name, "\":", toJson(value).view());
    return *this;
  }
  std::string json() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

inline std::vector<FieldName> fieldNames(const std::vector<int>& columns) {
  std::vector<FieldName> names;
  for (const int column : columns) names.push_back({column});
  return names;
}

struct Reply {
  std::string json;
  std::vector<std::string> blobs;

  template <class T>
  T as() const {
    return Arguments("{\"value\":" + json + "}").get<T>("value");
  }
};

struct Diagnosis {
  std::string verdict;
  Findings findings;

  void fields(this auto& self, auto&& f) {
    f(1, "verdict", self.verdict);
    f(2, "findings", self.findings);
  }
};

/// A table over files in memory, driven through `Call` as the library drives it. A call that fails throws its Failure.
class Session {
 public:
  explicit Session(Bytes file, const OpenOptions& options = {});
  /// A folder.
  explicit Session(std::vector<NamedFile> files, const OpenOptions& options = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { close(handle_); }

  const Table& table() const { return *findTable(handle_); }
  const Findings& findings() const { return findings_; }
  std::vector<int> allColumns() const;
  Range allRows() const { return {0, table().rowCount()}; }

  Reply call(const std::string& operation, const Request& request = {}, std::span<const std::string> blobs = {}) const {
    return send(handle_, operation, request.json(), blobs);
  }
  Rows rows(Range range, const std::vector<int>& columns, bool isWindow = false) const;
  Rows rows() const { return rows(allRows(), allColumns()); }
  Cells column(int index) const;
  /// The numbers of the rows that match.
  std::vector<int64_t> filter(Bytes text, bool prune = true) const;
  Diagnosis check() const;
  std::string repair() const;
  /// Part of the table as a file of the core's own writing.
  std::string exportParquet(Range range, const std::vector<int>& columns) const;

 private:
  void open(std::vector<NamedFile> files, bool isFolder, const OpenOptions& options);
  void unwrap(InputFile& input, UnwrapOrder order);
  Reply send(int handle, const std::string& operation, Bytes arguments, std::span<const std::string> blobs = {}) const;
  void writeRows(Range range, const std::vector<int>& columns, std::string& file,
                 std::vector<std::string>& groups) const;
  static int newHandle();
  static void close(int handle);

  int handle_ = newHandle();
  std::vector<std::string> sources_;
  Findings findings_;
};

}  // namespace floorplan::test
