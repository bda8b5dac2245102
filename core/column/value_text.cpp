#include "column/value_text.h"

#include "base/limits.h"
#include "base/text.h"
#include "column/number_text.h"
#include "column/time_text.h"
#include "column/wkt.h"

namespace floorplan {
namespace {

void appendUuid(Output& out, Bytes value) {
  for (const size_t size : {4, 2, 2, 2, 6}) {
    appendHex(out, value.substr(0, size));
    value.remove_prefix(size);
    if (!value.empty()) out.push('-');
  }
}

void appendStoredDecimal(Output& out, const ValueType& type, Bytes value) {
  if (type.bits > 0) return appendDecimal(out, loadInteger(value), type.scale);
  // Converting takes quadratic time, and no precision within the limit needs this many bytes.
  if (value.size() > limits::kDecimalDigits / 2) return appendHex(out += "\\x", value);
  appendDecimal(out, value, type.scale);
}

}  // namespace

void appendValue(Output& out, const ValueType& type, Bytes value) {
  switch (type.kind) {
    case Kind::Boolean: out += value[0] != 0 ? "true" : "false"; return;
    case Kind::Signed: return appendInteger(out, loadInteger(value));
    case Kind::Unsigned: return appendInteger(out, type.width == 4 ? load<uint32_t>(value) : load<uint64_t>(value));
    case Kind::Float16: return appendFloat(out, widenFloat16(load<uint16_t>(value)));
    case Kind::Float: return appendFloat(out, load<float>(value));
    case Kind::Double: return appendFloat(out, load<double>(value));
    case Kind::Decimal: return appendStoredDecimal(out, type, value);
    case Kind::Date: return appendDate(out, loadTicks(type, value));
    case Kind::Time:
    case Kind::Duration: return appendTime(out, loadInteger(value), type.unit);
    case Kind::Timestamp: return appendTimestamp(out, loadTicks(type, value), type.unit, type.utc);
    case Kind::Int96: return appendTimestamp(out, Int96Time(type, value));
    case Kind::Period: return appendPeriod(out, loadInteger(value), type.frequency);
    case Kind::Interval: return appendInterval(out, value);
    case Kind::Uuid: return appendUuid(out, value);
    case Kind::NumberText:
    case Kind::TimeText:
    case Kind::String:
    case Kind::Json: return appendUtf8(out, value);
    case Kind::Geometry:
      if (appendWkt(out, value)) return;
      [[fallthrough]];
    case Kind::Binary: return appendBinary(out, value);
  }
}

std::string valueText(const ValueType& type, Bytes value) {
  Output out;
  appendValue(out, type, value);
  return std::string(out.view());
}

std::string shortValueText(const ValueType& type, Bytes value, size_t size) {
  const std::string text = valueText(type, type.isText() ? cutAtCharacter(value, size + 4) : value);
  return text.size() <= size ? text : std::string(cutAtCharacter(text, size)) + "…";
}

bool isBare(const ValueType& type, Bytes text) {
  if (type.kind == Kind::Boolean) return true;
  // NaN and the infinities end in letters, and a decimal too wide to convert is shown as binary.
  return traitsOf(type.kind).isBare && text[0] != '\\' && isDigit(text.back());
}

void appendJsonValue(Output& out, const ValueType& type, Bytes value) {
  if (type.isText()) return appendJsonString(out, value);
  const size_t start = out.size();
  appendValue(out, type, value);
  if (isBare(type, out.view().substr(start))) return;
  static thread_local Output text;
  text.clear();
  text += out.view().substr(start);
  out.resize(start);
  appendJsonString(out, text.view());
  if (text.size() > kMiB) text = {};
}

}  // namespace floorplan
