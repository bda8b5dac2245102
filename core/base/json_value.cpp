#include "base/json_value.h"

#include <charconv>

namespace floorplan {

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> items;
  yyjson_arr_iter next = yyjson_arr_iter_with(value_);
  while (yyjson_val* item = yyjson_arr_iter_next(&next)) items.emplace_back(item);
  return items;
}

std::vector<std::pair<Bytes, JsonValue>> JsonValue::members() const {
  std::vector<std::pair<Bytes, JsonValue>> members;
  yyjson_obj_iter next = yyjson_obj_iter_with(value_);
  while (yyjson_val* key = yyjson_obj_iter_next(&next))
    members.emplace_back(*JsonValue(key).string(), JsonValue(yyjson_obj_iter_get_val(key)));
  return members;
}

std::optional<Bytes> JsonValue::string() const {
  if (!yyjson_is_str(value_)) return std::nullopt;
  return Bytes(yyjson_get_str(value_), yyjson_get_len(value_));
}

std::optional<int64_t> JsonValue::integer() const {
  if (!yyjson_is_raw(value_)) return std::nullopt;
  const char* start = yyjson_get_raw(value_);
  const char* end = start + yyjson_get_len(value_);
  int64_t number = 0;
  const auto parsed = std::from_chars(start, end, number);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

std::string JsonValue::text() const {
  size_t size = 0;
  const std::unique_ptr<char, void (*)(void*)> written(yyjson_val_write(value_, 0, &size), std::free);
  return written ? std::string(written.get(), size) : "null";
}

JsonDocument::JsonDocument(Bytes text)
    : document_(yyjson_read(text.data(), text.size(), YYJSON_READ_NUMBER_AS_RAW | YYJSON_READ_ALLOW_INF_AND_NAN),
                yyjson_doc_free) {}

}  // namespace floorplan
