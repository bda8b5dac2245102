#pragma once

#include <yyjson.h>

#include <vector>

#include "base/bytes.h"

namespace floorplan::test {

/// Cell text, `kNull`, or `lost(cause)`.
using Cells = std::vector<std::string>;
using Rows = std::vector<Cells>;

inline const std::string kNull = "<null>";
inline std::string lost(const std::string& cause) { return "<lost: " + cause + ">"; }
inline bool isLost(const std::string& cell) { return cell.starts_with("<lost: "); }

/// A value within a reply. Text that is not JSON throws `std::logic_error`, which the core never catches.
class Json {
 public:
  explicit Json(Bytes text);

  Json operator[](const char* key) const { return {document_, yyjson_obj_get(value_, key)}; }
  bool isList() const { return yyjson_is_arr(value_); }
  std::vector<Json> items() const;
  std::string text() const;
  int64_t integer() const { return yyjson_get_sint(value_); }
  Rows cells() const;

 private:
  Json(std::shared_ptr<yyjson_doc> document, yyjson_val* value) : document_(std::move(document)), value_(value) {}
  std::string cell() const;

  std::shared_ptr<yyjson_doc> document_;
  yyjson_val* value_;
};

}  // namespace floorplan::test
