#include "query/pattern.h"

#include <algorithm>
#include <ranges>

#include "base/simd.h"
#include "base/text.h"

namespace floorplan {

namespace {
constexpr char kAnyCharacter = '\xff';
}  // namespace

std::optional<Pattern> Pattern::like(Bytes pattern, bool ignoresCase, std::optional<char> escape) {
  Pattern result;
  result.pieces_.emplace_back();
  for (size_t at = 0; at < pattern.size(); ++at) {
    const bool isEscaped = pattern[at] == escape;
    if (isEscaped && ++at == pattern.size()) return std::nullopt;
    if (!isEscaped && pattern[at] == '%') {
      result.pieces_.emplace_back();
      continue;
    }
    const bool isWildcard = !isEscaped && pattern[at] == '_';
    result.pieces_.back() += isWildcard ? kAnyCharacter : pattern[at];
    result.hasWildcards_ |= isWildcard;
  }
  for (std::string& piece : result.pieces_) {
    if (ignoresCase) piece = folded(piece);
  }
  result.ignoresCase_ = ignoresCase;
  return result;
}

Pattern Pattern::search(Bytes text) {
  Pattern result;
  result.pieces_ = {"", folded(text), ""};
  result.ignoresCase_ =
      !isAscii(text) || std::ranges::any_of(result.pieces_[1], [](char c) { return c >= 'a' && c <= 'z'; });
  return result;
}

Bytes Pattern::prefix() const {
  return ignoresCase_ ? Bytes() : Bytes(pieces_[0]).substr(0, pieces_[0].find(kAnyCharacter));
}

bool Pattern::fitsAlphabet(Bytes alphabet) const {
  const auto fits = [&](char c) { return alphabet.contains(c); };
  return std::ranges::all_of(pieces_, [&](Bytes piece) { return std::ranges::all_of(piece, fits); });
}

bool Pattern::needs(char character) const {
  return std::ranges::any_of(pieces_, [&](Bytes piece) { return piece.contains(character); });
}

/// How many bytes at the start of `text` the piece matches, or npos.
size_t Pattern::matchAt(Bytes text, Bytes piece) const {
  size_t at = 0;
  for (const char c : piece) {
    const bool isAny = c == kAnyCharacter;
    if (at == text.size() || (!isAny && text[at] != c)) return Bytes::npos;
    ++at;
    while (isAny && at < text.size() && isContinuationByte(text[at])) ++at;
  }
  return at;
}

/// Where the piece's first match ends. Taking the first never loses a match, since a `%` follows.
size_t Pattern::findEnd(Bytes text, Bytes piece) const {
  if (!hasWildcards_ || !piece.contains(kAnyCharacter)) {
    const size_t at = simd::find(text, piece);
    return at == Bytes::npos ? at : at + piece.size();
  }
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t size = isContinuationByte(text[at]) ? Bytes::npos : matchAt(text.substr(at), piece);
    if (size != Bytes::npos) return at + size;
  }
  return Bytes::npos;
}

bool Pattern::matchesEnd(Bytes text, Bytes piece) const {
  if (!hasWildcards_) return text.ends_with(piece);
  size_t start = text.size();
  for (const char c : piece) {
    if (isContinuationByte(c)) continue;
    if (start == 0) return false;
    --start;
    while (start > 0 && isContinuationByte(text[start])) --start;
  }
  return matchAt(text.substr(start), piece) == text.size() - start;
}

bool Pattern::matchesExactly(Bytes text) const {
  size_t end = matchAt(text, pieces_[0]);
  if (pieces_.size() == 1) return end == text.size();
  for (size_t i = 1; end != Bytes::npos; ++i) {
    text.remove_prefix(end);
    if (i + 1 == pieces_.size()) return matchesEnd(text, pieces_[i]);
    end = findEnd(text, pieces_[i]);
  }
  return false;
}

bool Pattern::matches(Bytes text) const {
  if (!ignoresCase_) return matchesExactly(text);
  static thread_local Output lower;
  if (lower.size() > kMiB) lower = {};
  lower.clear();
  appendFolded(lower, text);
  return matchesExactly(lower.view());
}

}  // namespace floorplan
