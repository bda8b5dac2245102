#include <mbedtls/base64.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "salvage/wrapping.h"

namespace floorplan {
namespace {

constexpr size_t kStep = 256 * kKiB;

/// Either alphabet, with any line breaks, quotes and padding, or as a data URL.
class Base64Decoder final : public Decoder {
 public:
  void decode(Bytes& input, bool isLast, Output& out) override {
    if (std::exchange(isFirst_, false) && input.starts_with("data:")) input.remove_prefix(input.find(',') + 1);
    for (const char c : input.substr(0, kStep)) {
      if ((c >= '/' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '+') digits_ += c;
      if (c == '-' || c == '_') digits_ += c == '-' ? '+' : '/';
    }
    input.remove_prefix(std::min(input.size(), kStep));
    if (isLast && input.empty() && digits_.size() % 4 > 1) digits_.append(4 - (digits_.size() % 4), '=');
    const size_t usable = digits_.size() / 4 * 4;
    size_t made = 0;
    char* to = out.extend(usable);
    hasFailed_ |= mbedtls_base64_decode(unsignedData(to), usable, &made, unsignedData(Bytes(digits_)), usable) != 0;
    out.endAt(to + made);
    digits_.erase(0, usable);
  }

 private:
  std::string digits_;
  bool isFirst_ = true;
};

class CrlfDecoder final : public Decoder {
 public:
  void decode(Bytes& input, bool isLast, Output& out) override {
    for (size_t at = 0; (at = input.find("\r\n")) != Bytes::npos; input.remove_prefix(at + 2))
      (out += input.substr(0, at)) += "\n";
    // A last CR may be half of a pair.
    const size_t rest = input.size() - (!isLast && input.ends_with('\r') ? 1 : 0);
    out += input.substr(0, rest);
    input.remove_prefix(rest);
  }
};

/// UTF-8 back to the bytes that were taken for Latin-1 or Windows-1252.
class CharsetDecoder final : public Decoder {
 public:
  void decode(Bytes& input, bool, Output& out) override {
    // What Windows-1252 has at 0x80 to 0x9F.
    constexpr std::u16string_view kWindows = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
    if (std::exchange(isFirst_, false) && input.starts_with("\xef\xbb\xbf")) input.remove_prefix(3);
    while (!input.empty()) {
      int32_t code = 0;
      const auto size = utf8proc_iterate(unsignedData(input), std::ssize(input), &code);
      const size_t windows = code > 0xFF && code <= 0xFFFF ? kWindows.find(static_cast<char16_t>(code)) : Bytes::npos;
      if (size <= 0 || (code > 0xFF && windows == Bytes::npos)) return;
      out.push(static_cast<char>(code > 0xFF ? 0x80 + windows : code));
      input.remove_prefix(size);
    }
  }

 private:
  bool isFirst_ = true;
};

}  // namespace

std::unique_ptr<Decoder> makeDecoder(Wrapping wrapping) {
  switch (wrapping) {
    case Wrapping::Gzip: return makeDecompressor(Codec::Gzip);
    case Wrapping::Zstd: return makeDecompressor(Codec::Zstd);
    case Wrapping::Base64: return std::make_unique<Base64Decoder>();
    case Wrapping::Crlf: return std::make_unique<CrlfDecoder>();
    default: return std::make_unique<CharsetDecoder>();
  }
}

}  // namespace floorplan
