#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string>

#include "base/buffer.h"

namespace floorplan {

bool isAscii(Bytes bytes);
/// How many of the first bytes are valid UTF-8.
size_t validUtf8Prefix(Bytes bytes);
inline bool isUtf8(Bytes bytes) { return validUtf8Prefix(bytes) == bytes.size(); }
inline bool isContinuationByte(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }
/// At most `size` bytes, without splitting a character.
Bytes cutAtCharacter(Bytes text, size_t size);

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }

void appendHex(Output& out, Bytes bytes);
/// Pairs of hex digits, each of which may follow a `separator`.
std::optional<std::string> fromHex(Bytes text, Bytes separator = {});
/// The text as it is, but each byte that is not valid UTF-8 as `\xe9`.
void appendUtf8(Output& out, Bytes text);
/// Whether binary is readable and unambiguous as text.
bool isShownAsText(Bytes bytes);
/// Binary as text where it is that, else as `\x` and hex.
void appendBinary(Output& out, Bytes bytes);
std::string binaryText(Bytes bytes);
/// Quoted and escaped as JSON.stringify does, after `appendUtf8`.
void appendJsonString(Output& out, Bytes text);
/// Between two `quote`s, with those inside doubled: SQL's way, and CSV's.
void appendQuoted(Output& out, Bytes text, char quote);
std::string quoted(Bytes text, char quote);

void appendLower(Output& out, Bytes text);
void appendUpper(Output& out, Bytes text);
/// Without letter case, in all of Unicode.
void appendFolded(Output& out, Bytes text);
std::string folded(Bytes text);

template <std::integral T>
void appendInteger(Output& out, T value) {
  constexpr size_t kLongest = 20;
  char* at = out.extend(kLongest);
  out.endAt(std::to_chars(at, at + kLongest, value).ptr);
}

}  // namespace floorplan
