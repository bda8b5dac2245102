#pragma once

#include <map>

#include "salvage/page_fit.h"
#include "salvage/page_scan.h"

namespace floorplan {

/// Tries scanned pages as pages of one column or another, finding their codec on the way. Each result is remembered.
class PageTrial {
 public:
  PageTrial(const Source& source, std::span<const ScannedPage> pages) : input_(source), pages_(pages) {}

  std::span<const ScannedPage> pages() const { return pages_; }

  /// The ways in which a page is one of `leaf`'s, or of any column if that is null. A damaged page fits a flat column
  /// by its header alone, since its reader will find it lost.
  Task<std::span<const PageFit>> fitsOf(size_t page, const Leaf* leaf);
  /// Whether nothing can be made of the page's body.
  Task<bool> isDamaged(size_t page);
  /// For a chunk whose pages do not show theirs.
  Codec usualCodec() const { return usualCodec_; }

 private:
  struct Unpacked {
    std::optional<Codec> codec;
    Output bytes;
  };

  Task<> unpack(size_t page);
  void tryCodecs(Bytes body);
  std::vector<PageFit> tryAs(const Leaf* leaf) const;

  ReadAhead input_;
  std::span<const ScannedPage> pages_;
  /// The page unpacked last. One whose size did not change may have been compressed or not.
  size_t current_ = SIZE_MAX;
  PageFrame frame_;
  std::vector<Unpacked> unpacked_;
  Codec usualCodec_ = Codec::Uncompressed;
  std::map<std::pair<size_t, const Leaf*>, std::vector<PageFit>> fits_;
};

}  // namespace floorplan
