#include "base/message.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace floorplan {

void appendPart(std::string& to, std::string_view text) { to += text; }

void appendPart(std::string& to, int64_t number) {
  std::string digits = std::to_string(number);
  const int first = number < 0 ? 1 : 0;
  for (int at = static_cast<int>(digits.size()) - 3; at > first; at -= 3) digits.insert(static_cast<size_t>(at), ",");
  to += digits;
}

void appendPart(std::string& to, ByteSize size) {
  if (size.bytes < 1000) return appendPart(to, Counted{size.bytes, "byte"});
  // Sizes are decimal, as file managers give them. Limits are round in binary.
  if (size.bytes % kMiB == 0) return static_cast<void>(to += message(size.bytes / kMiB, " MiB"));
  constexpr std::array kUnits{" kB", " MB", " GB", " TB"};
  size_t unit = 0;
  double scaled = static_cast<double>(size.bytes) / 1000;
  for (; scaled >= 999.5 && unit + 1 < kUnits.size(); ++unit) scaled /= 1000;
  const auto tenths = static_cast<int64_t>(std::round(scaled * 10));
  appendPart(to, tenths < 1000 ? tenths / 10 : (tenths + 5) / 10);
  if (tenths < 1000 && tenths % 10 != 0) to += "." + std::to_string(tenths % 10);
  to += kUnits[unit];
}

void appendPart(std::string& to, Counted counted) {
  appendPart(to, counted.count);
  to += ' ';
  to += counted.noun;
  if (counted.count != 1) to += 's';
}

void appendPart(std::string& to, Percent percent) {
  const double share = percent.whole > 0 ? static_cast<double>(percent.part) / static_cast<double>(percent.whole) : 0;
  appendPart(to, static_cast<int64_t>(std::clamp(share, -1e9, 1e9) * 100));
  to += '%';
}

void appendPart(std::string& to, HexSample sample) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  if (sample.bytes.empty()) to += "nothing";
  for (size_t i = 0; i < std::min<size_t>(sample.bytes.size(), 8); ++i) {
    if (i > 0) to += ' ';
    to += kDigits[byteAt(sample.bytes, i) >> 4];
    to += kDigits[byteAt(sample.bytes, i) & 15];
  }
}

std::string listed(std::span<const std::string> items) {
  const size_t shown = items.size() > 4 ? 3 : items.size();
  std::string text;
  for (size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return shown < items.size() ? message(text, " and ", items.size() - shown, " more") : text;
}

}  // namespace floorplan
