#include "table/partitions.h"

#include <cmath>
#include <map>

#include "base/text.h"
#include "column/key.h"
#include "column/time_parse.h"
#include "column/value_text.h"
#include "table/folder.h"

namespace floorplan {
namespace {

/// A key's value in each part, or nothing for null.
using PartitionValues = std::vector<std::optional<std::string>>;

/// As a column of integers stores it, if it fits and is spelled as a cell would be.
std::optional<std::string> storedInteger(const ValueType& type, const std::string& text) {
  const auto number = text.starts_with('-') ? static_cast<uint64_t>(std::strtoll(text.c_str(), nullptr, 10))
                                            : std::strtoull(text.c_str(), nullptr, 10);
  const std::string stored(bytesOf(number).substr(0, type.width));
  const int64_t highBits = static_cast<int64_t>(number) >> (type.bits - 1);
  const bool fits = highBits == 0 || highBits == -1 || (highBits == 1 && type.kind == Kind::Unsigned);
  return fits && valueText(type, stored) == text ? std::optional(stored) : std::nullopt;
}

bool isNumber(const std::string& text) {
  char* end = nullptr;
  const bool isFinite = std::isfinite(std::strtod(text.c_str(), &end));
  // Long integers would not all be told apart as doubles, and an exponent without a sign is more likely a hash.
  const bool isShort = std::ranges::count_if(text, isDigit) <= (text.contains('.') ? 24 : 15);
  const size_t exponent = text.find_first_of("eE");
  const bool isSpelledSo = exponent == Bytes::npos || text.contains('.') || !isDigit(text[exponent + 1]);
  return !text.empty() && !*end && isFinite && isShort && isSpelledSo &&
         text.find_first_not_of("0123456789.eE+-") == Bytes::npos && text[0] != '+';
}

/// The same for a date or a timestamp.
std::optional<std::string> storedMoment(const ValueType& type, const std::string& text) {
  const std::optional<Moment> moment = parseMoment(text);
  if (!moment) return std::nullopt;
  const __int128 ticks = type.kind == Kind::Date
                             ? moment->days
                             : static_cast<__int128>(moment->micros()) * ticksPerSecond(type.unit) / 1'000'000;
  const std::string stored(bytesOf(ticks).substr(0, type.width));
  return valueText(type, stored) == text ? std::optional(stored) : std::nullopt;
}

/// Turns the values into what the column stores, if each would then be shown as it is spelled.
bool storeAs(const Column& column, PartitionValues& values) {
  if (!column.isFlat()) return false;
  const ValueType& type = column.leaves[0].type;
  if (type.isText()) return true;
  if (!type.isInteger() && type.kind != Kind::Date && type.kind != Kind::Timestamp) return false;
  PartitionValues stored = values;
  for (std::optional<std::string>& value : stored) {
    if (value == "NULL") value.reset();
    if (!value) continue;
    value = type.isInteger() ? storedInteger(type, *value) : storedMoment(type, *value);
    if (!value) return false;
  }
  values = std::move(stored);
  return true;
}

/// Gives a column of text the order of `kind`, if all its values are such and no two spellings mean the same.
bool compareAs(Column& column, Kind kind, PartitionValues& values) {
  ValueType type = column.leaves[0].type;
  type.kind = kind;
  std::map<uint64_t, Bytes> spellings;
  for (const std::optional<std::string>& value : values) {
    if (!value || value == "NULL") continue;
    if (kind == Kind::NumberText ? !isNumber(*value) : !parseMoment(*value)) return false;
    if (spellings.try_emplace(numericKey(type, *value), *value).first->second != *value) return false;
  }
  std::ranges::replace(values, std::optional<std::string>("NULL"), std::optional<std::string>());
  column.leaves[0].type = type;
  return true;
}

/// Chooses a partition column's type, and turns its values into what that type stores.
Column typePartition(const std::string& name, PartitionValues& values) {
  for (const SchemaElement& element : {element::physical(PhysicalType::Int64), element::integer(64, false),
                                       element::date(), element::timestamp(TimeUnit::Micros, false)}) {
    if (Column column = makeColumn(element, name); storeAs(column, values)) return column;
  }
  Column column = makeColumn(element::string(), name);
  if (!compareAs(column, Kind::NumberText, values)) compareAs(column, Kind::TimeText, values);
  return column;
}

struct PartitionKey {
  std::string name;
  PartitionValues values;
};

std::vector<PartitionKey> keysIn(std::span<const Part> parts) {
  std::vector<PartitionKey> keys;
  for (size_t p = 0; p < parts.size(); ++p) {
    const std::vector<Bytes> names = namesIn(parts[p].path);
    for (const Bytes folder : std::span(names).first(names.empty() ? 0 : names.size() - 1)) {
      const size_t equals = folder.find('=');
      if (equals == 0 || equals == Bytes::npos) continue;
      const std::string name = percentDecoded(folder.substr(0, equals));
      auto key = std::ranges::find_if(
          keys, [&](const PartitionKey& known) { return known.name == name || folded(known.name) == folded(name); });
      if (key == keys.end()) key = keys.emplace(key, name, PartitionValues(parts.size()));
      const Bytes value = folder.substr(equals + 1);
      if (value != "__HIVE_DEFAULT_PARTITION__") key->values[p] = percentDecoded(value);
    }
  }
  return keys;
}

}  // namespace

void addPartitionColumns(std::span<Part> parts, std::vector<TableColumn>& columns) {
  for (int partition = 0; auto& [name, values] : keysIn(parts)) {
    const auto stored =
        std::ranges::find(columns, folded(name), [](const TableColumn& known) { return folded(known.column->name()); });
    if (stored == columns.end()) {
      columns.push_back({std::make_shared<const Column>(typePartition(name, values)), partition++});
      for (Part& part : parts) part.columnOf.push_back(-1);
    } else {
      // Some writers keep the key in the file too, and then the file's own values count.
      const auto lacks = [&](const Part& part) { return part.schema && part.columnOf[stored - columns.begin()] < 0; };
      if (std::ranges::none_of(parts, lacks)) continue;
      if (!storeAs(*stored->column, values))
        stored->column = std::make_shared<const Column>(makeColumn(element::string(), name));
      stored->partition = partition++;
    }
    for (size_t p = 0; p < parts.size(); ++p) parts[p].partitionValues.push_back(std::move(values[p]));
  }
}

}  // namespace floorplan
