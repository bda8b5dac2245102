#pragma once

#include "salvage/footer_search.h"
#include "salvage/rebuild.h"

namespace floorplan {

/// Decides what each range of a source is (a file, what is left of one, or other bytes), and says what is wrong with
/// it. Ranges come in any order.
class Recovery {
 public:
  Recovery(std::shared_ptr<const Source> source, OpenContext& context, Opening& opening)
      : source_(std::move(source)), context_(context), opening_(opening), footers_(*source_, context) {}

  /// `fits` is whether the footer's offsets lead to pages, as far as has been seen.
  Task<> addFile(std::shared_ptr<File> file, bool fits, const FoundFooter& found);
  /// Bytes that end with no usable footer.
  Task<> addRemainder(Range bytes);
  /// Rebuilds what lost its footer, and puts the files in order. Fails if there are none.
  Task<> finish();

 private:
  Task<std::optional<int64_t>> findFileStart(Range bytes);
  Task<> noteOtherBytes(Range bytes);
  Task<> checkFirstMagic(Part& part);
  Task<> addMisfit(const File& file, bool chunksParse);
  Task<bool> takeInnerFile(Range bytes, const PageScan& found);
  Task<bool> repeatsNextFile(Range bytes);
  Task<> addFooterless(Range bytes);
  Task<FooterRemains> remainsAt(std::optional<int64_t> start, int64_t limit);
  Task<> addRebuilt(Range bytes, const PageScan& found, const FooterRemains& remains, Finding fault, Anatomy anatomy);

  std::shared_ptr<const Source> source_;
  OpenContext& context_;
  Opening& opening_;
  FooterSearch footers_;
  std::vector<Range> footerless_;
  std::vector<Range> otherBytes_;
  /// Why the last range that should have given rows gave none.
  std::optional<Finding> hopeless_;
};

}  // namespace floorplan
