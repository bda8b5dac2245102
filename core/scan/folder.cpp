#include "scan/folder.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "base/text.h"
#include "column/value_text.h"

namespace floorplan {
namespace {

std::vector<Bytes> namesIn(Bytes path) {
  std::vector<Bytes> names;
  for (const auto name : std::views::split(path, '/')) names.emplace_back(name);
  return names;
}

bool isHidden(Bytes name) { return name.starts_with('_') || name.starts_with('.'); }

const char* tableFormatOf(std::span<const Bytes> names) {
  for (size_t i = 0; i + 1 < names.size(); ++i) {
    if (names[i] == "_delta_log") return "a Delta";
    if (names[i] == ".hoodie") return "a Hudi";
    if (names[i] == "metadata" && names.back().contains(".metadata.json")) return "an Iceberg";
    if (isHidden(names[i])) break;
  }
  return nullptr;
}

/// Compares as the path does naturally: each run of digits becomes its length, then itself.
std::string naturalKey(Bytes path) {
  std::string key;
  while (!path.empty()) {
    const size_t digits = std::ranges::find_if_not(path, isDigit) - path.begin();
    if (digits == 0) {
      key += path[0] == '/' ? '\0' : path[0];
    } else {
      const Bytes number = path.substr(0, digits).substr(std::min(path.find_first_not_of('0'), digits));
      (key += {'0', static_cast<char>(std::min<size_t>(number.size(), 255))}) += number;
    }
    path.remove_prefix(std::max<size_t>(digits, 1));
  }
  return key;
}

std::string percentDecoded(Bytes text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto escaped = text[at] == '%' && at + 2 < text.size() ? fromHex(text.substr(at + 1, 2)) : std::nullopt;
    decoded += escaped ? escaped->front() : text[at];
    at += escaped ? 2 : 0;
  }
  return decoded;
}

using PartitionValue = std::optional<std::string>;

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

bool allAre(std::span<const PartitionValue> values, auto test) {
  return std::ranges::all_of(values, [&](const PartitionValue& value) { return !value || test(*value); });
}

/// Turns the values into what a column stores, if it is one of text or of integers that they all fit.
bool storeAs(const Column& column, std::span<PartitionValue> values) {
  if (!column.isFlat()) return false;
  const ValueType& type = column.leaves[0].type;
  const auto fits = [&](const std::string& text) { return storedInteger(type, text).has_value(); };
  if (!type.isInteger() || !allAre(values, fits)) return type.isText();
  for (PartitionValue& value : values) {
    if (value) value = storedInteger(type, *value);
  }
  return true;
}

/// Chooses a partition column's type, and turns its values into what that type stores.
Column typePartition(const std::string& name, std::span<PartitionValue> values) {
  Column column = makeColumn(element::physical(PhysicalType::Int64), name);
  if (storeAs(column, values)) return column;
  column = makeColumn(element::integer(64, false), name);
  if (storeAs(column, values)) return column;
  column = makeColumn(element::string(), name);
  if (allAre(values, isNumber)) column.leaves[0].type.kind = Kind::NumberText;
  return column;
}

}  // namespace

std::vector<int> chooseDataFiles(std::span<const std::string> paths) {
  std::multimap<std::pair<std::string, Bytes>, int> ordered;
  for (int i = 0; std::cmp_less(i, paths.size()); ++i) {
    const std::vector<Bytes> names = namesIn(paths[i]);
    if (const char* format = tableFormatOf(names)) {
      fail(Cause::TableFormat, "This folder is ", format, " table (it has ", paths[i],
           "). Its log decides which files and rows count, so its files together are not the table.");
    }
    if (std::ranges::none_of(names, isHidden)) ordered.emplace(std::pair(naturalKey(paths[i]), Bytes(paths[i])), i);
  }
  std::vector<int> chosen;
  for (const auto& [key, index] : ordered) chosen.push_back(index);
  return chosen;
}

void addPartitionColumns(std::span<Part> parts, std::vector<TableColumn>& columns) {
  std::vector<std::pair<std::string, std::vector<PartitionValue>>> keys;
  for (size_t p = 0; p < parts.size(); ++p) {
    const std::vector<Bytes> names = namesIn(parts[p].path);
    for (size_t i = 0; i + 1 < names.size(); ++i) {
      const size_t equals = names[i].find('=');
      if (equals == 0 || equals == Bytes::npos) continue;
      const std::string name = percentDecoded(names[i].substr(0, equals));
      auto key = std::ranges::find(keys, name, [](const auto& known) { return known.first; });
      if (key == keys.end()) key = keys.emplace(key, name, std::vector<PartitionValue>(parts.size()));
      const Bytes value = names[i].substr(equals + 1);
      if (value != "__HIVE_DEFAULT_PARTITION__") key->second[p] = percentDecoded(value);
    }
  }
  for (int partition = 0; auto& [name, values] : keys) {
    const auto stored = std::ranges::find(columns, name, [](const TableColumn& known) { return known.column->name(); });
    if (stored == columns.end()) {
      columns.push_back({std::make_shared<const Column>(typePartition(name, values)), partition++});
      for (Part& part : parts) part.columnOf.push_back(-1);
    } else {
      // Some writers keep the key in the file too, and then the file's own values count.
      const auto lacks = [&](const Part& part) { return part.file && part.columnOf[stored - columns.begin()] < 0; };
      if (std::ranges::none_of(parts, lacks)) continue;
      if (!storeAs(*stored->column, values))
        stored->column = std::make_shared<const Column>(makeColumn(element::string(), name));
      stored->partition = partition++;
    }
    for (size_t p = 0; p < parts.size(); ++p) parts[p].partitionValues.push_back(std::move(values[p]));
  }
}

}  // namespace floorplan
