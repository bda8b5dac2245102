#include "support/json.h"

#include <stdexcept>

namespace floorplan::test {

Json::Json(Bytes text)
    : document_(yyjson_read(text.data(), text.size(), YYJSON_READ_BIGNUM_AS_RAW), yyjson_doc_free),
      value_(yyjson_doc_get_root(document_.get())) {
  if (!value_) throw std::logic_error("Not JSON: " + std::string(text));
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  yyjson_arr_iter next = yyjson_arr_iter_with(value_);
  while (yyjson_val* item = yyjson_arr_iter_next(&next)) items.push_back({document_, item});
  return items;
}

std::string Json::text() const {
  if (!yyjson_is_str(value_)) throw std::logic_error("Not a JSON string");
  return {yyjson_get_str(value_), yyjson_get_len(value_)};
}

std::string Json::cell() const {
  if (yyjson_is_null(value_)) return kNull;
  return yyjson_is_obj(value_) ? lost((*this)["lost"].text()) : text();
}

Rows Json::cells() const {
  Rows rows;
  for (const Json& row : items()) {
    rows.emplace_back();
    for (const Json& item : row.items()) rows.back().push_back(item.cell());
  }
  return rows;
}

}  // namespace floorplan::test
