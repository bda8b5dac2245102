#include "base/json_writer.h"

#include <cmath>

#include "base/text.h"

namespace floorplan {

void JsonWriter::separate() {
  if (std::exchange(needsComma_, true)) out_.push(',');
}

void JsonWriter::begin(char bracket) {
  separate();
  out_.push(bracket);
  needsComma_ = false;
}

void JsonWriter::end(char bracket) {
  out_.push(bracket);
  needsComma_ = true;
}

void JsonWriter::key(std::string_view name) {
  value(name);
  out_.push(':');
  needsComma_ = false;
}

void JsonWriter::raw(std::string_view json) {
  separate();
  out_ += json;
}

void JsonWriter::value(std::string_view text) {
  separate();
  appendJsonString(out_, text);
}

void JsonWriter::value(int64_t number) {
  separate();
  appendInteger(out_, number);
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) return raw("null");
  separate();
  constexpr size_t kLongest = 32;
  char* at = out_.extend(kLongest);
  out_.endAt(std::to_chars(at, at + kLongest, number, std::chars_format::scientific).ptr);
}

void JsonWriter::value(Range range) {
  beginArray();
  value(range.start);
  value(range.end);
  endArray();
}

}  // namespace floorplan
