#include "salvage/column_guess.h"

#include <cmath>
#include <set>

#include "base/text.h"

namespace floorplan {
namespace {

using enum PhysicalType;
using Look = ValueSample::Look;

/// What all of a column's pages that were tried show of it.
struct Observations {
  std::map<Look, size_t> looks;
  LevelUse levels;
};

Task<Observations> observe(PageTrial& trial, const Reading& reading, size_t column) {
  constexpr size_t kMostPages = 64;
  const PageForm& form = reading.columns[column].candidates[0].form;
  const PageForm wanted{setOf(likeliestOf(form.levels)), form.width};
  Observations seen;
  size_t pages = 0;
  for (const PageGroup& group : reading.groups) {
    const PageRun run = column < group.chunks.size() ? group.chunks[column] : PageRun{};
    for (size_t page = run.first; page < run.last && pages < kMostPages; ++page) {
      for (const PageFit& fit : co_await trial.fitsOf(page, nullptr)) {
        if (!intersect(fit.form, wanted)) continue;
        seen.looks[fit.sample.look] += fit.sample.count;
        seen.levels.add(fit.levels);
      }
      if (!seen.looks.empty() && (seen.looks.size() > 1 || !seen.looks.contains(Look::Nothing))) ++pages;
    }
  }
  co_return seen;
}

/// The width of a column of nulls is anyone's guess, and a string can become anything later.
SchemaElement likeliestType(std::optional<int32_t> width, std::map<Look, size_t> looks, const ColumnHint* hint) {
  const bool areFloats = looks[Look::Floats] > looks[Look::Integers];
  const bool isHintedBytes = hint && (hint->type == ByteArray || hint->type == FixedLenByteArray);
  if (hint && !isHintedBytes && !nameOf(hint->type).empty()) return element::physical(hint->type);
  if (width.value_or(0) == PageForm::kByteArrays)
    return looks[Look::Binary] > 0 ? element::physical(ByteArray) : element::string();
  if (width == PageForm::kBooleans) return element::physical(Boolean);
  if (width == 4 && !hint) return element::physical(areFloats ? Float : Int32);
  if (width == 8 && !hint) return element::physical(areFloats ? Double : Int64);
  if (width == 12 && !hint && looks[Look::Int96] > 0) return element::physical(Int96);
  return element::physical(FixedLenByteArray, *width);
}

std::vector<SchemaElement> storedAlike(const ValueType& type) {
  using enum TimeUnit;
  if (type.physical == Int64 || type.physical == Double) {
    std::vector<SchemaElement> types{element::physical(Int64), element::physical(Double), element::integer(64, false)};
    for (const bool utc : {false, true}) {
      for (const TimeUnit unit : {Millis, Micros, Nanos}) types.push_back(element::timestamp(unit, utc));
    }
    for (const int scale : {2, 3, 4, 6}) types.push_back(element::decimal(Int64, 0, 18, scale));
    return types;
  }
  if (type.physical == Int32 || type.physical == Float) {
    return {element::physical(Int32), element::physical(Float),         element::integer(32, false),
            element::date(),          element::decimal(Int32, 0, 9, 2), element::decimal(Int32, 0, 9, 4)};
  }
  if (type.width == 0) return {element::string(), element::physical(ByteArray)};
  const auto length = static_cast<int32_t>(type.width);
  std::vector<SchemaElement> types{element::physical(type.physical, length)};
  if (type.physical != FixedLenByteArray) return types;
  if (length == 16) types.push_back(element::uuid());
  const auto precision = static_cast<int>(((length * 8) - 1) * std::log10(2.0));
  for (const int scale : {0, 2, 4, 6, 10, 18}) {
    if (scale <= precision) types.push_back(element::decimal(FixedLenByteArray, length, precision, scale));
  }
  return types;
}

/// The definition level from which each list has an entry. With no sign to the contrary, the lists are optional and any
/// struct is inside them. A level that is found in a list of several entries is certainly inside that list.
std::vector<int> levelsOfLists(MaxLevels levels, const LevelUse& use) {
  std::vector<int> lists;
  for (int list = 0; list < levels.repetition; ++list) {
    const int outer = lists.empty() ? 0 : lists.back();
    const int inner = levels.repetition - list - 1;
    const int most = std::min(std::countr_zero(use.inLongLists[list]), levels.definition - inner);
    int level = outer + 2;
    // A level that never has company in a list is more likely an empty list inside a struct.
    while (level < most && level < levels.definition - (2 * inner) - 1 && (use.anywhere >> level & 1) != 0) ++level;
    lists.push_back(std::max(std::min(level, most), outer + 1));
  }
  return lists;
}

SchemaElement group(Repetition repetition, std::string name) {
  return {.repetitionType = repetition, .name = std::move(name), .numChildren = 1};
}

/// Wraps a value in the lists and structs that give it these levels. Each struct has that one field.
std::vector<SchemaElement> nest(SchemaElement value, std::string name, MaxLevels levels, const LevelUse& use) {
  std::vector<SchemaElement> elements;
  int defined = 0;
  const auto add = [&](SchemaElement element, int level) {
    for (; defined + 1 < level; ++defined)
      elements.push_back(group(Repetition::Optional, std::exchange(name, "value")));
    element.repetitionType = defined < level ? Repetition::Optional : Repetition::Required;
    element.name = std::exchange(name, "element");
    elements.push_back(std::move(element));
  };
  for (const int level : levelsOfLists(levels, use)) {
    add(element::list(""), level - 1);
    elements.push_back(group(Repetition::Repeated, "list"));
    defined = level;
  }
  add(std::move(value), levels.definition);
  return elements;
}

/// The names of its top-level column and of the fields in it, without those that lists and maps add.
std::string hintedName(const ColumnHint& hint) {
  std::string name = hint.path[0];
  for (const std::string& step : std::span(hint.path).subspan(1)) {
    if (step != "list" && step != "element" && step != "item" && step != "key_value") name += "_" + step;
  }
  return name;
}

/// Other readers refuse a file in which a name repeats, or is not text.
std::vector<std::string> nameColumns(const Reading& reading, std::span<const ColumnGuess> corrections) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const ColumnState& column : reading.columns) {
    std::string name = column.hint ? hintedName(*column.hint) : "";
    if (name.empty() || !isUtf8(name) || taken.contains(name)) name = "column_" + std::to_string(names.size() + 1);
    while (!taken.insert(name).second) name += "_";
    names.push_back(std::move(name));
  }
  corrections = corrections.first(std::min(corrections.size(), names.size()));
  for (size_t c = 0; c < corrections.size(); ++c) names[c] = corrections[c].name.value_or(names[c]);
  for (const ColumnGuess& correction : corrections) {
    if (correction.name && std::ranges::count(names, *correction.name) > 1)
      fail(Cause::BadQuery, "Two columns cannot both be named ", *correction.name, ".");
  }
  return names;
}

std::string typeNameOf(std::vector<SchemaElement> elements) {
  elements.insert(elements.begin(), group(Repetition::Required, "schema"));
  return Schema(std::move(elements)).columns[0].typeName();
}

}  // namespace

Task<GuessedSchema> guessColumns(PageTrial& trial, const Reading& reading, std::span<const ColumnGuess> corrections) {
  const std::vector<std::string> names = nameColumns(reading, corrections);
  std::vector<SchemaElement> elements{{.name = "schema", .numChildren = static_cast<int32_t>(names.size())}};
  GuessedSchema guessed;
  for (size_t c = 0; c < names.size(); ++c) {
    const PageForm& form = reading.columns[c].candidates[0].form;
    const Observations seen = co_await observe(trial, reading, c);
    const auto columnOf = [&](const SchemaElement& value) {
      return nest(value, names[c], likeliestOf(form.levels), seen.levels);
    };
    const std::optional<std::string> wanted = c < corrections.size() ? corrections[c].type : std::nullopt;
    SchemaElement value = likeliestType(form.width, seen.looks, reading.columns[c].hint);
    std::vector<std::string>& alternatives = guessed.alternatives.emplace_back();
    for (const SchemaElement& alike : storedAlike(resolveType(value))) {
      if (alternatives.emplace_back(typeNameOf(columnOf(alike))) == wanted) value = alike;
    }
    if (wanted && !std::ranges::contains(alternatives, *wanted))
      fail(Cause::BadQuery, "Column ", c + 1, " cannot be ", *wanted, ". It can be ", listed(alternatives), ".");
    std::ranges::move(columnOf(value), std::back_inserter(elements));
  }
  guessed.schema = std::make_shared<const Schema>(std::move(elements));
  co_return guessed;
}

}  // namespace floorplan
