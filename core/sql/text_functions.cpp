#include "base/characters.h"
#include "base/simd.h"
#include "base/text.h"
#include "sql/cast.h"
#include "sql/functions.h"
#include "sql/regex.h"

namespace floorplan::sql {
namespace {

/// No text is this long, and sums of such counts do not overflow.
constexpr int64_t kBeyondAnyText = int64_t{1} << 40;
/// The spaces of Unicode's category Zs.
constexpr Bytes kSpaces =
    " \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000";

int64_t bounded(int64_t count) { return std::clamp(count, -kBeyondAnyText, kBeyondAnyText); }

/// A negative start counts from the end, and a negative length goes backwards.
Bytes substring(Bytes text, int64_t start, int64_t length) {
  const int64_t first = start < 0 ? characterCount(text) + bounded(start) : bounded(start) - 1;
  const int64_t other = first + bounded(length);
  return characters(text, std::min(first, other), std::max(first, other));
}

Bytes leftPart(Bytes text, int64_t count) {
  return characters(text, 0, count < 0 ? characterCount(text) + bounded(count) : count);
}

Bytes rightPart(Bytes text, int64_t count) {
  return characters(text, (count < 0 ? 0 : characterCount(text)) - bounded(count), kBeyondAnyText);
}

Bytes trim(Bytes text, Bytes unwanted) {
  for (Bytes first; !(first = characters(text, 0, 1)).empty() && unwanted.contains(first);)
    text.remove_prefix(first.size());
  while (!text.empty()) {
    const Bytes before = cutAtCharacter(text, text.size() - 1);
    if (!unwanted.contains(text.substr(before.size()))) break;
    text = before;
  }
  return text;
}

void appendReplaced(Output& out, Bytes text, Bytes old, Bytes replacement) {
  for (size_t at = 0; !old.empty() && (at = simd::find(text, old)) != Bytes::npos;
       text.remove_prefix(at + old.size())) {
    out += text.substr(0, at);
    out += replacement;
  }
  out += text;
}

Bytes splitPart(Bytes text, Bytes separator, int64_t position) {
  if (separator.empty()) return position == 0 ? Bytes() : substring(text, position, 1);
  auto parts = std::views::split(text, separator);
  if (position < 0) position += std::ranges::distance(parts) + 1;
  for (const auto part : parts) {
    if (position == 1) return Bytes(part);
    if (position > 0) --position;
  }
  return {};
}

NewVector concatenateTexts(const Batch& operands) {
  VectorBuilder texts(0);
  for (size_t row = 0; row < operands.size; ++row) {
    for (const VectorPtr& operand : operands.vectors) {
      if (!operand->isNull(row)) texts.bytes() += operand->value(row);
    }
    texts.endValue();
  }
  return texts.finish();
}

ExpressionPtr bindConcat(Invocation& call) {
  for (ExpressionPtr& argument : call.arguments) {
    if (argument->type.has(Shape::List)) refuse(argument->place, "Joining lists");
    argument = cast(argument, kText);
  }
  return call.giveFromNulls(kText, concatenateTexts);
}

/// The pattern is the second argument, and its options are the last.
Regex regexOf(const Invocation& call) {
  const Bytes pattern = constantOf<Bytes>(call.constant(1));
  const Bytes options = constantOf<Bytes>(call.constant(call.arguments.size() - 1));
  return placingFailure(call.arguments[1]->place, [&] { return Regex(pattern, options); });
}

ExpressionPtr bindRegexpMatches(Invocation& call) {
  call.complete(3, kText, "");
  return call.give(kBoolean, rowwise([regex = regexOf(call)](Bytes text) { return regex.find(text).has_value(); }));
}

ExpressionPtr bindRegexpExtract(Invocation& call) {
  call.complete(3, kBigint, bytesOf(int64_t{0}));
  call.complete(4, kText, "");
  const auto group = constantOf<int64_t>(call.constant(2));
  if (group < 0 || group > 9) failAt(call.arguments[2]->place, "Expected a group from 0 to 9.");
  return call.give(
      kText, rowwise([regex = regexOf(call), group](Bytes text) { return regex.find(text, group).value_or(""); }));
}

ExpressionPtr bindContains(Invocation& call) {
  if (call.type().has(Shape::List)) return bindFunction("list_contains", call.arguments, call.place);
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (commonType(call.type(i), kText) != kText) call.reject(i, "VARCHAR");
    call.arguments[i] = cast(call.arguments[i], kText);
  }
  return call.give(kBoolean, rowwise([](Bytes text, Bytes part) { return simd::find(text, part) != Bytes::npos; }));
}

}  // namespace

Functions textFunctions() {
  static constexpr Function kFunctions[] = {
      {"lower", "text", "in lower case",
       [](Invocation& call) {
         return call.give(kText, rowwise([](Output& out, Bytes text) { appendLower(out, text); }));
       }},
      {"upper", "text", "in upper case",
       [](Invocation& call) {
         return call.give(kText, rowwise([](Output& out, Bytes text) { appendUpper(out, text); }));
       }},
      {"trim", "text, [text]", "without spaces, or those characters, at its ends",
       [](Invocation& call) {
         call.complete(2, kText, kSpaces);
         return call.give(kText, rowwise([](Bytes text, Bytes unwanted) { return trim(text, unwanted); }));
       }},
      {"substr", "text, integer, [integer]", "so many characters from a start, counted from 1",
       [](Invocation& call) {
         call.complete(3, kBigint, bytesOf(kBeyondAnyText));
         return call.give(
             kText, rowwise([](Bytes text, int64_t start, int64_t length) { return substring(text, start, length); }));
       }},
      {"left", "text, integer", "the first characters",
       [](Invocation& call) {
         return call.give(kText, rowwise([](Bytes text, int64_t count) { return leftPart(text, count); }));
       }},
      {"right", "text, integer", "the last characters",
       [](Invocation& call) {
         return call.give(kText, rowwise([](Bytes text, int64_t count) { return rightPart(text, count); }));
       }},
      {"replace", "text, text, text", "with the third in place of each occurrence of the second",
       [](Invocation& call) {
         return call.give(kText, rowwise([](Output& out, Bytes text, Bytes old, Bytes next) {
                            appendReplaced(out, text, old, next);
                          }));
       }},
      {"split_part", "text, text, integer", "one of the parts between separators, counted from 1",
       [](Invocation& call) {
         return call.give(kText, rowwise([](Bytes text, Bytes separator, int64_t position) {
                            return splitPart(text, separator, position);
                          }));
       }},
      {"concat", "value, …", "their texts joined, leaving out nulls", bindConcat},
      {"contains", "value, value", "whether a text holds another, or a list holds a value", bindContains},
      {"starts_with", "text, text", "whether the first starts with the second",
       [](Invocation& call) {
         return call.give(kBoolean, rowwise([](Bytes text, Bytes part) { return text.starts_with(part); }));
       }},
      {"ends_with", "text, text", "whether the first ends with the second",
       [](Invocation& call) {
         return call.give(kBoolean, rowwise([](Bytes text, Bytes part) { return text.ends_with(part); }));
       }},
      {"regexp_matches", "text, text, [text]", "whether a regular expression, with options, matches anywhere",
       bindRegexpMatches},
      {"regexp_extract", "text, text, [integer], [text]", "the first match of a regular expression, or a group of it",
       bindRegexpExtract},
  };
  return kFunctions;
}

}  // namespace floorplan::sql
