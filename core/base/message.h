#pragma once

#include <concepts>
#include <string>

#include "base/bytes.h"
#include "base/reflect.h"

/// Sentences for people. std::format would add more to the download than all the decoders together.
namespace floorplan {

/// "1.4 MB"
struct ByteSize {
  int64_t bytes;
};

/// "1 row", "4,096 rows"
struct Counted {
  int64_t count;
  std::string_view noun;
};

/// "71%"
struct Percent {
  int64_t part;
  int64_t whole;
};

/// "ff 00 1c": the first few bytes.
struct HexSample {
  Bytes bytes;
};

void appendPart(std::string& to, std::string_view text);
/// With thousands separators.
void appendPart(std::string& to, int64_t number);
void appendPart(std::string& to, ByteSize size);
void appendPart(std::string& to, Counted counted);
void appendPart(std::string& to, Percent percent);
void appendPart(std::string& to, HexSample sample);

template <std::integral T>
void appendPart(std::string& to, T number) {
  appendPart(to, static_cast<int64_t>(number));
}

template <NamedEnum T>
void appendPart(std::string& to, T value) {
  const std::string_view name = nameOf(value);
  if (name.empty()) appendPart(to, static_cast<int64_t>(value));
  to += name;
}

/// Lets all string literals, whatever their length, share one instantiation.
template <class T>
using MessagePart = std::conditional_t<std::is_array_v<T>, const char*, const T&>;

template <class... Parts>
[[gnu::noinline]] std::string joinParts(Parts... parts) {
  std::string text;
  (appendPart(text, parts), ...);
  return text;
}

template <class... Parts>
std::string message(const Parts&... parts) {
  return joinParts<MessagePart<Parts>...>(parts...);
}

/// "a, b, c and 4 more"
std::string listed(std::span<const std::string> items);

}  // namespace floorplan
