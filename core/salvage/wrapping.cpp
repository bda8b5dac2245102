#include "salvage/wrapping.h"

#include <algorithm>
#include <bitset>

#include "base/limits.h"
#include "base/text.h"
#include "format/footer.h"

namespace floorplan {
namespace {

using namespace std::string_view_literals;

constexpr int kMostLayers = 4;

/// Decodes until `out` has `enough` bytes or nothing more comes. Returns whether anything was taken or made.
bool drain(Decoder& decoder, Bytes& input, bool isLast, Output& out, size_t enough) {
  bool advanced = false;
  while (out.size() < enough) {
    const std::pair before(input.size(), out.size());
    decoder.decode(input, isLast, out);
    if (before == std::pair(input.size(), out.size())) break;
    advanced = true;
  }
  return advanced;
}

std::optional<Wrapping> containerOf(Bytes head, int layers) {
  Wrapping guess = Wrapping::Base64;
  if (head.starts_with("\x1f\x8b")) guess = Wrapping::Gzip;
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.substr(std::min<size_t>(1, head.size())).starts_with("\x2a\x4d\x18"))
    guess = Wrapping::Zstd;
  if (layers == kMostLayers || (guess == Wrapping::Base64 && !isAscii(head.substr(std::min<size_t>(3, head.size())))))
    return std::nullopt;
  Output inside;
  drain(*makeDecoder(guess), head, false, inside, 192 * kKiB);
  const bool isParquet = startsWithMagic(inside.view()) || (!inside.empty() && containerOf(inside.view(), layers + 1));
  return isParquet ? std::optional(guess) : std::nullopt;
}

/// A piece from the middle of UTF-8, without the parts of characters at its ends.
Bytes wholeCharacters(Bytes piece) {
  for (int i = 0; i < 3 && !piece.empty() && isContinuationByte(piece[0]); ++i) piece.remove_prefix(1);
  return piece.size() > 4 ? cutAtCharacter(piece, piece.size() - 1) : piece;
}

bool isUtf8BeyondAscii(std::span<const Bytes> sample) {
  return std::ranges::all_of(sample, [](Bytes piece) { return isUtf8(wholeCharacters(piece)); }) &&
         !std::ranges::all_of(sample, isAscii);
}

bool hasOnlyCrlf(std::span<const Bytes> sample) {
  bool any = false;
  for (const Bytes piece : sample) {
    for (size_t at = 0; (at = piece.find('\n', at + 1)) != Bytes::npos; any = true) {
      if (piece[at - 1] != '\r') return false;
    }
  }
  return any;
}

}  // namespace

Names namesOf(Wrapping) {
  static constexpr std::string_view kNames[] = {"gzip", "zstd", "base64", "crlf", "charset"};
  return kNames;
}

std::optional<Wrapping> containerOf(Bytes head) { return containerOf(head, 0); }

std::optional<Wrapping> textConversionOf(std::span<const Bytes> sample) {
  const auto undoes = [](Bytes piece) {
    piece = wholeCharacters(piece);
    Output out;
    makeDecoder(Wrapping::Charset)->decode(piece, true, out);
    return piece.empty();
  };
  if (isUtf8BeyondAscii(sample) && std::ranges::all_of(sample, undoes)) return Wrapping::Charset;
  return hasOnlyCrlf(sample) ? std::optional(Wrapping::Crlf) : std::nullopt;
}

std::optional<Finding> lossyTextConversionOf(std::span<const Bytes> sample) {
  if (sample[0].starts_with("\xff\xfeP\0A\0R\0"sv) || sample[0].starts_with("\xfe\xff\0P\0A\0R"sv)) {
    return finding(Cause::TextMode,
                   "The file was saved as UTF-16 text, as Windows PowerShell's > does. That cannot be undone.");
  }
  const auto hasReplacement = [](Bytes piece) { return piece.contains("\xef\xbf\xbd"); };
  if (!isUtf8BeyondAscii(sample) || std::ranges::none_of(sample, hasReplacement)) return std::nullopt;
  return finding(
      Cause::TextMode,
      "The file was read as UTF-8 text, and every byte that was not valid became U+FFFD. That cannot be undone.");
}

std::optional<Finding> strippedLineEndsOf(Bytes sample) {
  std::bitset<256> seen;
  for (const char byte : sample) seen.set(static_cast<uint8_t>(byte));
  // Text, and numbers of a narrow range, lack many other bytes too.
  constexpr size_t kVaried = 200;
  if (seen['\n'] || seen['\r'] || seen.count() < kVaried) return std::nullopt;
  return finding(Cause::TextMode,
                 "The file was sent as text, and every CR and LF byte was taken out, as curl -d does. That cannot be "
                 "undone.")
      .advising("Send the original again as binary: with curl, use --data-binary or -T instead of -d.");
}

Finding describe(Wrapping wrapping) {
  if (wrapping == Wrapping::Crlf)
    return finding(Cause::TextMode,
                   "The file was transferred as text, and every LF became CR LF. That has been undone.");
  if (wrapping == Wrapping::Charset) {
    return finding(Cause::TextMode,
                   "The file was taken for Latin-1 or Windows-1252 text and saved as UTF-8. That has been undone.");
  }
  return finding(Cause::Wrapped, "The file is Parquet inside ", wrapping,
                 ". It has been unwrapped, and byte positions count in its contents.");
}

Task<Output> Unwrapper::next() {
  constexpr int64_t kPiece = 4 * kMiB;
  Output out;
  for (bool advanced = true; advanced && out.empty();) {
    const SharedBytes piece = co_await source_.read({position_, position_ + (kPiece / 2)});
    Bytes input = piece.view;
    advanced = drain(*decoder_, input, position_ + piece.size() == source_.size(), out, kPiece);
    position_ += piece.size() - std::ssize(input);
  }
  made_ += std::ssize(out);
  if (made_ > limits::kUnwrappedBytes) {
    fail(Cause::TooLarge, "The file unwraps to over ", ByteSize{limits::kUnwrappedBytes}, ", which is the limit.");
  }
  co_return out;
}

}  // namespace floorplan
