#include "base/text.h"

#include <utf8proc.h>

#include "base/simd.h"

namespace floorplan {
namespace {

using simd::U8x16;

size_t asciiPrefix(Bytes bytes) {
  return simd::prefixWithout(bytes, [](U8x16 v) { return v; });
}

struct Character {
  int32_t codePoint;
  size_t size;  // 0 if the bytes are not valid UTF-8
};

Character firstCharacter(Bytes text) {
  int32_t codePoint = 0;
  const auto size = utf8proc_iterate(unsignedData(text), static_cast<utf8proc_ssize_t>(text.size()), &codePoint);
  return {codePoint, size > 0 ? static_cast<size_t>(size) : 0};
}

bool hasControlCharacter(Bytes bytes) {
  const auto isControl = [](U8x16 v) { return ((v < 0x20) & (v != '\t') & (v != '\n') & (v != '\r')) | (v == 0x7F); };
  return simd::prefixWithout(bytes, isControl) < bytes.size();
}

void appendJsonEscape(Output& out, Bytes byte) {
  constexpr Bytes kEscaped = "\"\\\b\f\n\r\t";
  constexpr Bytes kLetters = "\"\\bfnrt";
  if (const size_t at = kEscaped.find(byte); at != Bytes::npos) {
    out.push('\\');
    out.push(kLetters[at]);
    return;
  }
  out += byteAt(byte, 0) < 0x80 ? "\\u00" : "\\\\x";
  appendHex(out, byte);
}

/// Every `step`-th character from `first` to `last` has its other case `shift` further on.
struct CaseRun {
  int32_t first, last, step, shift;
};

constexpr CaseRun kToLower[] = {
#include <lower_case.inc>
};
constexpr CaseRun kToUpper[] = {
#include <upper_case.inc>
};

int32_t shifted(std::span<const CaseRun> runs, int32_t code) {
  const auto run = std::ranges::lower_bound(runs, code, {}, &CaseRun::last);
  return run != runs.end() && code >= run->first && (code - run->first) % run->step == 0 ? code + run->shift : code;
}

/// Changes the case of the 26 letters that start at `firstLetter`.
void appendAsciiInOtherCase(Output& out, Bytes text, char firstLetter) {
  char* to = out.extend(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    const uint8_t byte = byteAt(text, i);
    to[i] = static_cast<char>(static_cast<uint8_t>(byte - firstLetter) < 26 ? byte ^ 0x20 : byte);
  }
}

/// `convert` takes each character beyond ASCII. Bytes that are not UTF-8 stay as they are.
void appendInOtherCase(Output& out, Bytes text, char firstLetter, int32_t (*convert)(int32_t)) {
  while (!text.empty()) {
    size_t size = byteAt(text, 0) < 0x80 ? asciiPrefix(text) : 0;
    if (size > 0) {
      appendAsciiInOtherCase(out, text.substr(0, size), firstLetter);
    } else if (const Character next = firstCharacter(text); next.size > 0) {
      size = next.size;
      char* to = out.extend(4);
      out.endAt(to + utf8proc_encode_char(convert(next.codePoint), unsignedData(to)));
    } else {
      size = 1;
      out.push(text[0]);
    }
    text.remove_prefix(size);
  }
}

}  // namespace

bool isAscii(Bytes bytes) { return asciiPrefix(bytes) == bytes.size(); }

size_t validUtf8Prefix(Bytes bytes) {
  size_t at = 0;
  while (at < bytes.size()) {
    const Bytes rest = bytes.substr(at);
    const size_t size = byteAt(rest, 0) < 0x80 ? asciiPrefix(rest) : firstCharacter(rest).size;
    if (size == 0) break;
    at += size;
  }
  return at;
}

Bytes cutAtCharacter(Bytes text, size_t size) {
  if (text.size() <= size) return text;
  for (int back = 0; back < 3 && size > 0 && isContinuationByte(text[size]); ++back) --size;
  return text.substr(0, size);
}

void appendHex(Output& out, Bytes bytes) {
  constexpr Bytes kDigits = "0123456789abcdef";
  char* to = out.extend(uint64_t{2} * bytes.size());
  for (size_t i = 0; i < bytes.size(); ++i) {
    *to++ = kDigits[byteAt(bytes, i) >> 4];
    *to++ = kDigits[byteAt(bytes, i) & 15];
  }
}

std::optional<std::string> fromHex(Bytes text, Bytes separator) {
  std::string bytes;
  while (!text.empty()) {
    if (text.starts_with(separator)) text.remove_prefix(separator.size());
    uint8_t byte = 0;
    if (text.size() < 2 || std::from_chars(text.data(), text.data() + 2, byte, 16).ptr != text.data() + 2)
      return std::nullopt;
    bytes += static_cast<char>(byte);
    text.remove_prefix(2);
  }
  return bytes;
}

void appendUtf8(Output& out, Bytes text) {
  while (true) {
    const size_t valid = validUtf8Prefix(text);
    out += text.substr(0, valid);
    if (valid == text.size()) return;
    out += "\\x";
    appendHex(out, text.substr(valid, 1));
    text.remove_prefix(valid + 1);
  }
}

bool isShownAsText(Bytes bytes) { return !bytes.starts_with("\\x") && !hasControlCharacter(bytes) && isUtf8(bytes); }

void appendBinary(Output& out, Bytes bytes) {
  if (isShownAsText(bytes)) {
    out += bytes;
    return;
  }
  out += "\\x";
  appendHex(out, bytes);
}

std::string binaryText(Bytes bytes) {
  Output out;
  appendBinary(out, bytes);
  return std::string(out.view());
}

void appendJsonString(Output& out, Bytes text) {
  const auto needsCare = [](U8x16 v) { return (v < 0x20) | (v >= 0x80) | (v == '"') | (v == '\\'); };
  out.push('"');
  while (!text.empty()) {
    size_t size = byteAt(text, 0) < 0x80 ? simd::prefixWithout(text, needsCare) : firstCharacter(text).size;
    if (size > 0) {
      out += text.substr(0, size);
    } else {
      size = 1;
      appendJsonEscape(out, text.substr(0, 1));
    }
    text.remove_prefix(size);
  }
  out.push('"');
}

void appendQuoted(Output& out, Bytes text, char quote) {
  out.push(quote);
  for (size_t at = 0; (at = text.find(quote)) != Bytes::npos; text.remove_prefix(at + 1)) {
    out += text.substr(0, at + 1);
    out.push(quote);
  }
  out += text;
  out.push(quote);
}

std::string quoted(Bytes text, char quote) {
  Output out;
  appendQuoted(out, text, quote);
  return std::string(out.view());
}

void appendLower(Output& out, Bytes text) {
  appendInOtherCase(out, text, 'A', [](int32_t code) { return shifted(kToLower, code); });
}

void appendUpper(Output& out, Bytes text) {
  appendInOtherCase(out, text, 'a', [](int32_t code) { return shifted(kToUpper, code); });
}

void appendFolded(Output& out, Bytes text) {
  constexpr int32_t kFinalSigma = 0x3C2;
  constexpr int32_t kSigma = 0x3C3;
  appendInOtherCase(out, text, 'A',
                    [](int32_t code) { return code == kFinalSigma ? kSigma : shifted(kToLower, code); });
}

std::string folded(Bytes text) {
  Output out;
  appendFolded(out, text);
  return std::string(out.view());
}

}  // namespace floorplan
