#pragma once

#include <yyjson.h>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace floorplan {

/// A value in a JsonDocument. Asking for what is not there gives a value that is absent, so lookups can be chained.
class JsonValue {
 public:
  explicit JsonValue(yyjson_val* value = nullptr) : value_(value) {}

  explicit operator bool() const { return value_ != nullptr; }
  bool isObject() const { return yyjson_is_obj(value_); }
  bool isArray() const { return yyjson_is_arr(value_); }
  bool isNull() const { return yyjson_is_null(value_); }

  JsonValue operator[](Bytes key) const { return JsonValue(yyjson_obj_getn(value_, key.data(), key.size())); }
  std::vector<JsonValue> items() const;
  std::vector<std::pair<Bytes, JsonValue>> members() const;
  std::optional<Bytes> string() const;
  std::optional<int64_t> integer() const;
  /// The value as JSON, without spaces, and with its numbers as they were written.
  std::string text() const;

 private:
  yyjson_val* value_;
};

/// Parsed JSON. Its root is absent if the text is not JSON. NaN and Infinity are accepted, since Python writes them.
class JsonDocument {
 public:
  explicit JsonDocument(Bytes text);
  JsonValue root() const { return JsonValue(yyjson_doc_get_root(document_.get())); }

 private:
  std::shared_ptr<yyjson_doc> document_;
};

}  // namespace floorplan
