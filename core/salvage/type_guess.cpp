#include "salvage/type_guess.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "column/key.h"

namespace floorplan {
namespace {

using enum PhysicalType;

constexpr size_t kSampled = 512;

/// Likeliest first. Each type comes as optional, then as required.
const std::vector<Column>& candidates() {
  static const std::vector<Column> kColumns = [] {
    std::vector<SchemaElement> types{
        element::physical(Int64), element::physical(Double),    element::physical(Int32),   element::physical(Float),
        element::string(),        element::physical(ByteArray), element::physical(Boolean), element::physical(Int96)};
    for (const int length : {16, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15, 20, 32})
      types.push_back(element::physical(FixedLenByteArray, length));
    std::vector<Column> columns;
    for (SchemaElement type : types) {
      columns.push_back(makeColumn(type, ""));
      type.repetitionType = Repetition::Required;
      columns.push_back(makeColumn(type, ""));
    }
    return columns;
  }();
  return kColumns;
}

constexpr TypeSet kOptional = 0x5555'5555'5555'5555;
constexpr TypeSet kStrings = TypeSet{3} << 8;
constexpr TypeSet kByteArrays = TypeSet{15} << 8;

/// Integers of the sizes that data has are, as floats, absurdly small or large; real floats are neither.
bool looksLikeFloats(const Values& values) {
  const ValueType type{.kind = values.width == 8 ? Kind::Double : Kind::Float};
  size_t likely = 0;
  size_t unlikely = 0;
  for (size_t i = 0; i < values.count; i += (values.count / kSampled) + 1) {
    const double size = std::abs(asDouble(type, values[i]));
    const bool isNanOrZero = allZero(values[i]) || (!std::isfinite(size) && allZero(values[i].substr(0, 2)));
    if (!isNanOrZero) ++(size > 1e-12 && size < 1e15 ? likely : unlikely);
  }
  return likely > unlikely * 4;
}

bool isLikely(const ValueType& type, const Page& page, Encoding encoding) {
  if (page.isIndexed || page.valueCount == 0) return true;
  const Values& values = *page.values;
  const size_t sampled = std::min(values.count, kSampled);
  bool allAreZero = true;
  bool allAreText = true;
  for (size_t i = 0; i < sampled; ++i) {
    allAreZero &= allZero(values[i]);
    allAreText &= type.kind == Kind::String && isUtf8(values[i]) && !values[i].contains('\0');
  }
  if (type.kind == Kind::String) return allAreText;
  if (type.kind != Kind::Signed && !type.isFloat()) return true;
  return allAreZero || encoding == Encoding::DeltaBinaryPacked || looksLikeFloats(values) == type.isFloat();
}

std::vector<SchemaElement> storedAlike(const ValueType& type) {
  using enum TimeUnit;
  if (type.width == 8) {
    std::vector<SchemaElement> types{element::physical(Int64), element::physical(Double), element::integer(64, false)};
    for (const bool utc : {false, true}) {
      for (const TimeUnit unit : {Millis, Micros, Nanos}) types.push_back(element::timestamp(unit, utc));
    }
    for (const int scale : {2, 3, 4, 6}) types.push_back(element::decimal(Int64, 0, 18, scale));
    return types;
  }
  if (type.width == 4) {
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

}  // namespace

Task<TypeSet> typesOfPage(PageTrial& trial, size_t page, std::optional<size_t> dictionary, TypeSet among) {
  const StrayPage& stray = trial.pages()[page];
  TypeSet fitting = 0;
  TypeSet exact = 0;
  for (size_t i = 0; i < candidates().size(); ++i) {
    const Leaf& leaf = candidates()[i].leaves[0];
    const std::optional<Page> decoded = (among >> i & 1) != 0 ? co_await trial.decodeAs(page, leaf) : std::nullopt;
    if (!decoded || !isLikely(leaf.type, *decoded, stray.encoding)) continue;
    if (std::cmp_greater(decoded->indicesReach, dictionary ? trial.pages()[*dictionary].values : 0)) continue;
    fitting |= TypeSet{1} << i;
    if (decoded->isExact) exact |= TypeSet{1} << i;
  }
  // Sound levels do not come about by chance, and nor do lengths that lead from one word to the next.
  if (!stray.isDictionary && (fitting & kOptional) != 0) fitting &= kOptional;
  if ((fitting & exact) != 0) fitting &= exact;
  const bool hasWords =
      (fitting & kStrings) != 0 && !stray.isIndexed() && stray.unpackedSize > int64_t{stray.values} * 5;
  co_return hasWords&& stray.values > 0 ? fitting& kByteArrays : fitting;
}

Task<bool> looksLikeNumbersOf(PageTrial& trial, size_t page, const Leaf& leaf) {
  if (leaf.type.width != 4 && leaf.type.width != 8) co_return true;
  const std::optional<Page> decoded = co_await trial.decodeAs(page, leaf);
  co_return !decoded || isLikely(leaf.type, *decoded, trial.pages()[page].encoding);
}

GuessedColumn guessColumn(TypeSet types, int position, const ColumnHint* hint, const ColumnGuess& correction) {
  const Column* best = &candidates()[std::countr_zero(types)];
  for (size_t i = candidates().size(); hint && i-- > 0;) {
    if ((types >> i & 1) != 0 && candidates()[i].leaves[0].type.physical == hint->type) best = &candidates()[i];
  }
  GuessedColumn guess{best->elements[0]};
  const bool hintDiffers = hint && hint->type != best->leaves[0].type.physical;
  for (const SchemaElement& alike : storedAlike(best->leaves[0].type)) {
    guess.alternatives.push_back(resolveType(alike).name);
    const bool isHinted = hintDiffers && !correction.type && alike.type == hint->type && !alike.logicalType;
    if (isHinted || correction.type == guess.alternatives.back()) guess.element = alike;
  }
  if (correction.type && !std::ranges::contains(guess.alternatives, *correction.type)) {
    fail(Cause::BadQuery, "Column ", position + 1, " cannot be ", *correction.type, ". It can be ",
         listed(guess.alternatives), ".");
  }
  guess.element.repetitionType = best->elements[0].repetitionType;
  guess.element.name = correction.name.value_or(hint ? hint->name : "column_" + std::to_string(position + 1));
  return guess;
}

}  // namespace floorplan
