#pragma once

#include <yyjson.h>

#include <algorithm>
#include <memory>

#include "base/finding.h"

namespace floorplan {

/// A call's arguments: a JSON object, read into plain values and records. What is absent or null keeps its default.
class Arguments {
 public:
  explicit Arguments(Bytes json);

  template <class T>
  T get(const char* name, T value = {}) const {
    readMember(yyjson_doc_get_root(document_.get()), name, value);
    return value;
  }
  /// The whole object as one record.
  template <Record T>
  T as() const {
    T record;
    read(yyjson_doc_get_root(document_.get()), "the arguments", record);
    return record;
  }

 private:
  [[noreturn]] static void reject(const char* name, const char* expected);
  static void read(yyjson_val* json, const char* name, bool& value);
  static void read(yyjson_val* json, const char* name, int64_t& value);
  static void read(yyjson_val* json, const char* name, int32_t& value);
  static void read(yyjson_val* json, const char* name, double& value);
  static void read(yyjson_val* json, const char* name, std::string& value);
  static void read(yyjson_val* json, const char* name, Range& value);
  static size_t readName(yyjson_val* json, const char* name, Names names);

  template <NamedEnum T>
  static void read(yyjson_val* json, const char* name, T& value) {
    value = static_cast<T>(readName(json, name, namesOf(value)));
  }
  template <class T>
  static void read(yyjson_val* json, const char* name, std::optional<T>& value) {
    read(json, name, value.emplace());
  }
  template <class T>
  static void read(yyjson_val* json, const char* name, std::vector<T>& items) {
    if (!yyjson_is_arr(json)) reject(name, "a list");
    yyjson_arr_iter next = yyjson_arr_iter_with(json);
    while (yyjson_val* item = yyjson_arr_iter_next(&next)) read(item, name, items.emplace_back());
  }
  template <Record T>
  static void read(yyjson_val* json, const char*, T& record) {
    record.fields([&](int, const char* name, auto& member) { readMember(json, name, member); });
  }
  template <class T>
  [[gnu::noinline]] static void readMember(yyjson_val* object, const char* name, T& member) {
    yyjson_val* json = yyjson_obj_get(object, name);
    if (json && !yyjson_is_null(json)) read(json, name, member);
  }

  std::shared_ptr<yyjson_doc> document_;
};

}  // namespace floorplan
