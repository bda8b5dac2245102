#pragma once

#include <map>

#include "column/page.h"
#include "salvage/stray_pages.h"

namespace floorplan {

/// Tries stray pages as pages of one column or another, finding their codec on the way.
class PageTrial {
 public:
  PageTrial(const Source& source, std::span<const StrayPage> pages) : input_(source), pages_(pages) {}

  std::span<const StrayPage> pages() const { return pages_; }

  /// The page as the leaf would have it, if it decodes so. A dictionary comes as a page of its values.
  Task<std::optional<Page>> decodeAs(size_t page, const Leaf& leaf);
  /// The rows that start in the page, if it decodes as the leaf's. Remembered.
  Task<std::optional<int64_t>> rowsAs(size_t page, const Leaf& leaf);
  /// The codec of the pages from `first` to just before `last`.
  Task<Codec> codecOf(size_t first, size_t last);

 private:
  Task<> unpack(size_t page);
  Page decode(const Leaf& leaf) const;

  ReadAhead input_;
  std::span<const StrayPage> pages_;
  /// The page unpacked last.
  size_t current_ = SIZE_MAX;
  PageFrame frame_;
  std::optional<Output> unpacked_;
  Codec lastCodec_ = Codec::Snappy;
  /// Only of pages that show theirs: an empty one, or a V2 page stored as it is, does not.
  std::map<size_t, Codec> codecs_;
  std::map<std::pair<size_t, const Leaf*>, std::optional<int64_t>> rows_;
};

}  // namespace floorplan
