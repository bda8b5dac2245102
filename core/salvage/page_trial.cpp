#include "salvage/page_trial.h"

#include "base/limits.h"
#include "salvage/evidence.h"

namespace floorplan {
namespace {

PageFit fitByHeader(const ScannedPage& page) {
  return {.form = {.levels = page.isDictionary ? kAnyLevels : kFlatLevels},
          .cost = cost::kUndecodable,
          .rows = page.isDictionary ? 0 : page.values,
          .isLoose = true};
}

/// Leaves the best at no cost, and drops those that no other evidence could make up for.
void dropUnlikely(std::vector<PageFit>& fits) {
  if (fits.empty()) return;
  const double least = std::ranges::min(fits, {}, &PageFit::cost).cost;
  for (PageFit& fit : fits) fit.cost -= least;
  std::erase_if(fits, [](const PageFit& fit) { return fit.cost > 1.5 * cost::kLevelsOverlooked; });
}

}  // namespace

void PageTrial::tryCodecs(Bytes body) {
  using enum Codec;
  const bool keepsSize = frame_.header.compressedPageSize == frame_.header.uncompressedPageSize;
  for (const Codec codec : {usualCodec_, Snappy, Zstd, Lz4Raw, Lz4, Brotli, Gzip}) {
    if (codec == Uncompressed) continue;
    Result<Output> bytes = attempt([&] { return unpackPage(frame_, body, {.codec = codec}); });
    if (!bytes) continue;
    // Several codecs spell nothing alike, and all of them leave a V2 page's levels as they are.
    const bool showsCodec = bytes->view() != body && std::ssize(*bytes) > frame_.levelsSize();
    unpacked_.push_back({showsCodec ? std::optional(codec) : std::nullopt, std::move(*bytes)});
    if (!keepsSize && (showsCodec || usualCodec_ == Uncompressed)) usualCodec_ = codec;
    if (!keepsSize || !showsCodec) return;
    break;
  }
  if (!keepsSize) return;
  if (Result<Output> bytes = attempt([&] { return unpackPage(frame_, body, {}); }))
    unpacked_.push_back({Uncompressed, std::move(*bytes)});
}

Task<> PageTrial::unpack(size_t page) {
  if (std::exchange(current_, page) == page) co_return;
  co_await yieldToHost();
  unpacked_.clear();
  const Range bytes = pages_[page].bytes;
  if (bytes.size() > limits::kPageBytes) co_return;
  const SharedBytes stored = co_await input_.from(bytes.start, bytes.size(), bytes.start + (256 * kKiB));
  auto frame = parsePageHeader(stored, bytes.start);
  if (!frame) co_return;
  frame_ = std::move(*frame);
  tryCodecs(stored.slice(frame_.body - bytes.start, bytes.end - frame_.body).view);
}

std::vector<PageFit> PageTrial::tryAs(const Leaf* leaf) const {
  std::vector<PageFit> fits;
  for (const Unpacked& unpacked : unpacked_) {
    const size_t before = fits.size();
    if (!leaf) std::ranges::move(inferFits(frame_, unpacked.bytes.view()), std::back_inserter(fits));
    if (const auto fit = leaf ? fitToLeaf(frame_, unpacked.bytes.view(), *leaf) : std::nullopt) fits.push_back(*fit);
    // Bytes do not unpack to just the right size by chance, though they may decode as numbers as they are.
    const bool ignoresCodec = &unpacked != unpacked_.data();
    for (PageFit& fit : std::span(fits).subspan(before)) {
      fit.form.codec = unpacked.codec;
      if (ignoresCodec) fit.cost += cost::kLevelsOverlooked;
    }
  }
  return fits;
}

Task<std::span<const PageFit>> PageTrial::fitsOf(size_t page, const Leaf* leaf) {
  if (const auto known = fits_.find({page, leaf}); known != fits_.end()) co_return known->second;
  co_await unpack(page);
  std::vector<PageFit> fits = tryAs(leaf);
  if (!leaf) {
    dropUnlikely(fits);
    if (unpacked_.empty()) fits.push_back(fitByHeader(pages_[page]));
  } else if (!std::ranges::all_of(fits, &PageFit::isLoose) || !co_await isDamaged(page)) {
    std::erase_if(fits, [](const PageFit& fit) { return fit.isLoose; });
  } else if (fits.empty() && (leaf->maxRepetition == 0 || pages_[page].isDictionary)) {
    fits.push_back(fitByHeader(pages_[page]));
  }
  co_return fits_[{page, leaf}] = std::move(fits);
}

Task<bool> PageTrial::isDamaged(size_t page) {
  co_return std::ranges::all_of(co_await fitsOf(page, nullptr), &PageFit::isLoose);
}

}  // namespace floorplan
