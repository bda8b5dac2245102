#include "api/arguments.h"

namespace floorplan {

Arguments::Arguments(Bytes json) : document_(yyjson_read(json.data(), json.size(), 0), yyjson_doc_free) {
  if (!document_) fail(Cause::BadQuery, "The request holds text that is not valid Unicode.");
}

void Arguments::reject(const char* name, const char* expected) {
  fail(Cause::BadQuery, "Expected ", expected, " for ", name, ".");
}

void Arguments::read(yyjson_val* json, const char* name, bool& value) {
  if (!yyjson_is_bool(json)) reject(name, "true or false");
  value = yyjson_get_bool(json);
}

void Arguments::read(yyjson_val* json, const char* name, int64_t& value) {
  if (!yyjson_is_uint(json) || yyjson_get_uint(json) >> 53 != 0) reject(name, "a whole number, zero or more");
  value = yyjson_get_sint(json);
}

void Arguments::read(yyjson_val* json, const char* name, int32_t& value) {
  int64_t wide = 0;
  read(json, name, wide);
  value = static_cast<int32_t>(std::min<int64_t>(wide, INT32_MAX));
}

void Arguments::read(yyjson_val* json, const char* name, double& value) {
  if (!yyjson_is_num(json)) reject(name, "a number");
  value = yyjson_get_num(json);
}

void Arguments::read(yyjson_val* json, const char* name, std::string& value) {
  if (!yyjson_is_str(json)) reject(name, "text");
  value.assign(yyjson_get_str(json), yyjson_get_len(json));
}

void Arguments::read(yyjson_val* json, const char* name, Range& value) {
  if (yyjson_arr_size(json) != 2) reject(name, "a start and an end");
  read(yyjson_arr_get(json, 0), name, value.start);
  read(yyjson_arr_get(json, 1), name, value.end);
}

size_t Arguments::readName(yyjson_val* json, const char* name, Names names) {
  std::string given;
  read(json, name, given);
  const auto found = std::ranges::find(names, given);
  if (found != names.end()) return found - names.begin();
  std::string choices;
  for (const std::string_view choice : names) choices += message(choices.empty() ? "" : ", ", choice);
  fail(Cause::BadQuery, "Expected one of ", choices, " for ", name, ", found ", given, ".");
}

}  // namespace floorplan
