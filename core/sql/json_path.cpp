#include "sql/json_path.h"

#include <charconv>

#include "base/json_value.h"
#include "base/text.h"
#include "column/number_text.h"
#include "sql/cast.h"
#include "sql/number_parse.h"
#include "sql/storage.h"

namespace floorplan::sql {
namespace {

/// An object's key, or an array's position, which counts from the end if it is negative. A pointer's step is both.
struct PathStep {
  std::optional<std::string> key;
  std::optional<int64_t> position;
};
using Path = std::vector<PathStep>;

std::optional<int64_t> parseInteger(Bytes text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Bytes takeUntil(Bytes& text, Bytes anyOf) {
  const Bytes taken = text.substr(0, text.find_first_of(anyOf));
  text.remove_prefix(taken.size());
  return taken;
}

bool takeCharacter(Bytes& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

Path parsePointer(Bytes text) {
  Path path;
  while (takeCharacter(text, '/')) {
    std::string key(takeUntil(text, "/"));
    for (size_t at = 0; (at = key.find('~', at)) < key.size() - 1 && !key.empty(); ++at)
      key.replace(at, 2, key[at + 1] == '1' ? "/" : "~");
    path.push_back({key, key.starts_with('-') ? std::nullopt : parseInteger(key)});
  }
  return path;
}

std::optional<PathStep> takeStep(Bytes& text) {
  if (takeCharacter(text, '[')) {
    takeCharacter(text, '#');
    const std::optional<int64_t> position = parseInteger(takeUntil(text, "]"));
    return position && takeCharacter(text, ']') ? std::optional(PathStep{.position = position}) : std::nullopt;
  }
  if (!takeCharacter(text, '.')) return std::nullopt;
  const bool isQuoted = takeCharacter(text, '"');
  const Bytes key = takeUntil(text, isQuoted ? "\"" : ".[*");
  const bool isWhole = isQuoted ? takeCharacter(text, '"') : !key.empty();
  return isWhole ? std::optional(PathStep{std::string(key)}) : std::nullopt;
}

Path parsePath(Bytes text) {
  if (text.starts_with('/')) return parsePointer(text);
  if (!text.starts_with('$')) return {{std::string(text)}};
  Path path;
  for (Bytes rest = text.substr(1); !rest.empty();) {
    std::optional<PathStep> step = takeStep(rest);
    if (!step)
      fail(Cause::BadQuery, "Expected a path such as '$.user.tags[0]', without wildcards, found ",
           quoted(cutAtCharacter(text, 60), '\''), ".");
    path.push_back(std::move(*step));
  }
  return path;
}

JsonValue follow(JsonValue value, const PathStep& step) {
  if (value.isObject()) return step.key ? value[*step.key] : JsonValue();
  if (!step.position) return JsonValue();
  const std::vector<JsonValue> items = value.items();
  const int64_t at = *step.position + (*step.position < 0 ? std::ssize(items) : 0);
  return at >= 0 && at < std::ssize(items) ? items[at] : JsonValue();
}

/// What to give of the value that a path finds.
enum class Spelling : uint8_t { Json, Unquoted, AsDuckDb };

void appendFound(Output& out, JsonValue value, Spelling spelling) {
  if (const std::optional<Bytes> string = value.string(); string && spelling != Spelling::Json)
    return out.append(*string);
  const std::string text = value.text();
  const bool isReal = spelling == Spelling::AsDuckDb && text.find_first_of(".eE") != Bytes::npos;
  const std::optional<double> real = isReal ? parseReal(text, false) : std::nullopt;
  real ? appendFloat(out, *real) : out.append(text);
}

/// `pathOf` is given the operands and a row.
Kernel extracting(Spelling spelling, const std::function<Path(const Batch&, size_t)>& pathOf) {
  return [=](const Batch& operands) {
    const NewVector shape = newResult(1, operands);
    VectorBuilder texts(0);
    for (size_t row = 0; row < operands.size; ++row) {
      if (shape->isNull(row)) {
        texts.addNull();
        continue;
      }
      const Bytes json = operands.vectors[0]->value(row);
      const JsonDocument document(json);
      JsonValue value = document.root();
      if (!value) fail(Cause::BadQuery, "The value ", quoted(cutAtCharacter(json, 60), '\''), " is not JSON.");
      for (const PathStep& step : pathOf(operands, row)) value = follow(value, step);
      const bool isFound = value && !value.isNull();
      if (isFound) appendFound(texts.bytes(), value, spelling);
      isFound ? texts.endValue() : texts.addNull();
    }
    return texts.finish();
  };
}

}  // namespace

ExpressionPtr bindJsonText(const ExpressionPtr& json, const ExpressionPtr& path, Place place) {
  const bool isPosition = path->type.id == Type::Id::Integer;
  const auto pathOf = [=](const Batch& operands, size_t row) {
    const Bytes value = operands.vectors[1]->value(row);
    return isPosition ? Path{{.position = load<int64_t>(value)}} : parsePath(value);
  };
  const ExpressionPtr text = json->type.id == Type::Id::Variant ? loaded(json) : cast(json, kText);
  return makeCall("->>", kText, place, {text, cast(path, isPosition ? kBigint : kText)},
                  extracting(Spelling::AsDuckDb, pathOf));
}

ExpressionPtr bindVariantPart(const ExpressionPtr& variant, const ExpressionPtr& key, Place place) {
  const bool isPosition = key->type.id == Type::Id::Integer;
  const auto pathOf = [=](const Batch& operands, size_t row) -> Path {
    const Bytes value = operands.vectors[1]->value(row);
    if (!isPosition) return {{std::string(value)}};
    return {load<int64_t>(value) > 0 ? PathStep{.position = load<int64_t>(value) - 1} : PathStep()};
  };
  return makeCall("part", {Type::Id::Variant}, place, {loaded(variant), cast(key, isPosition ? kBigint : kText)},
                  extracting(Spelling::Json, pathOf));
}

ExpressionPtr unquoted(const ExpressionPtr& variant) {
  return makeCall("unquote", kText, variant->place, {variant},
                  extracting(Spelling::Unquoted, [](const Batch&, size_t) { return Path(); }));
}

}  // namespace floorplan::sql
