#pragma once

#include "salvage/opening.h"

namespace floorplan {

/// A footer that parses, and where it is.
struct FoundFooter {
  Footer footer;
  Range bytes;
  /// The end of its file: after the last magic, or as much of it as there is.
  int64_t end = 0;
  /// What is wrong with the length and magic after it.
  std::optional<Finding> trailerFault;
  Anatomy anatomy;
};

class FooterSearch {
 public:
  FooterSearch(const Source& source, OpenContext& context) : source_(source), context_(context) {}

  /// By the length and magic that end at `end`. A missing key or a limit fails; damage is the result's error.
  Task<Result<FoundFooter>> endingAt(int64_t end);
  /// By parsing from `start`, whatever follows it.
  Task<std::optional<FoundFooter>> startingAt(int64_t start, int64_t limit);
  /// The last one before `end`, by searching backwards until pages begin.
  Task<std::optional<FoundFooter>> before(int64_t end);
  /// Where the length before a magic at `end` says that the footer starts, if both are plausible.
  Task<std::optional<int64_t>> claimedStart(int64_t end);
  /// As much of the footer at `start` as parses. `bytes` keeps what the result points into.
  Task<FileMetaData> remains(int64_t start, int64_t limit, SharedBytes& bytes);

 private:
  Result<Footer> parse(SharedBytes bytes, int64_t offset, bool isEncrypted);
  Task<std::optional<FoundFooter>> within(Block block, int64_t limit);

  const Source& source_;
  OpenContext& context_;
};

}  // namespace floorplan
