#include "salvage/recovery.h"

#include <algorithm>

#include "base/compact_sort.h"
#include "salvage/fit.h"
#include "salvage/look_alike.h"

namespace floorplan {
namespace {

constexpr int kProbedGroups = 64;

bool overlap(std::span<const Range> chunks, const File& file) {
  return std::ranges::adjacent_find(chunks, &Range::overlaps) != chunks.end() ||
         (!chunks.empty() && chunks.back().end > file.dataEnd());
}

Finding misfitOf(const File& file) {
  const int64_t gap = gapBeforeFooter(file);
  const std::string how =
      gap == 0 ? ""
               : message(" The file is ", Counted{std::abs(gap), "byte"}, gap > 0 ? " longer" : " shorter",
                         " than the footer says, so bytes were ",
                         gap > 0 ? "put in." : "taken out, as a text transfer or a dropped part of an upload does.");
  return finding(Cause::MetadataMismatch, "The footer at byte ", file.footerBytes().start,
                 " does not fit the file: expected pages at its offsets, found other bytes.", how)
      .at(file.footerBytes());
}

Finding cutOff(Range bytes, const PageScan& found) {
  if (found.footerStart) {
    return finding(Cause::Truncated, "The file ends at byte ", bytes.end, ", inside its footer, which starts at byte ",
                   *found.footerStart, ".")
        .at({*found.footerStart, bytes.end});
  }
  const char* where = found.end == bytes.end ? ", after a whole page, as it does when a writer is never closed"
                      : found.endsInsidePage ? ", inside a page"
                                             : ", and its last bytes are not pages";
  return finding(Cause::Truncated, "The file ends at byte ", bytes.end, " without a footer", where, ".")
      .at({std::min(found.end, bytes.end - 1), bytes.end});
}

Finding restarted(Range bytes) {
  return finding(Cause::LeadingBytes, "The Parquet file starts at byte ", bytes.end, ", after ",
                 Counted{bytes.size(), "byte"},
                 " that repeat its start, as a download that started again leaves. Its rows are given once.")
      .at(bytes);
}

/// How many of the first of `bytes` are the same as those from `other` on.
Task<int64_t> countSameBytes(const Source& source, Range bytes, int64_t other) {
  int64_t same = 0;
  for (int64_t size = 4 * kKiB; same < bytes.size(); size = std::min(size * 8, 4 * kMiB)) {
    const Range part = Range{same, same + size}.within({0, bytes.size()});
    const SharedBytes ours = co_await source.read(part.shifted(bytes.start));
    const SharedBytes theirs = co_await source.read(part.shifted(other));
    same += std::ranges::mismatch(ours.view, theirs.view).in1 - ours.view.begin();
    if (same < part.end) break;
  }
  co_return same;
}

}  // namespace

Task<> Recovery::checkFirstMagic(Part& part) {
  const std::optional<Finding> fault = co_await firstMagicFault(*part.file);
  if (!fault) co_return;
  part.anatomy.firstMagic = PartState::Damaged;
  opening_.findings.push_back(*fault);
}

Task<> Recovery::addFile(std::shared_ptr<File> file, bool fits, const FoundFooter& found) {
  if (found.trailerFault) opening_.findings.push_back(*found.trailerFault);
  if (!fits && !context_.salvage) fail(misfitOf(*file));
  if (context_.salvage && !file->footer().decryption) {
    const std::optional<std::vector<Range>> chunks = co_await chunkRanges(*file);
    const Probe probe = co_await probeChunks(*file, kProbedGroups);
    const std::optional<int64_t> suspectEnd = probe.failed > 0 ? file->dataEnd() : co_await brokenFirstGroupEnd(*file);
    const Range pages{file->extent().start + kMagicSize, std::min(suspectEnd.value_or(0), file->dataEnd())};
    if (suspectEnd && co_await takeInnerFile(file->extent(), co_await scanPages(*source_, pages))) co_return;
    // A few bad headers are damage to pages, which the reader steps over. Only a wrong footer is worth replacing.
    const bool isShifted = (!fits || probe.failed > 0) && gapBeforeFooter(*file) != 0;
    if (!chunks || isShifted || (overlap(*chunks, *file) && probe.failed > 0) ||
        probe.failed > std::max(probe.tried / 2, 2)) {
      co_return co_await addMisfit(*file, chunks.has_value());
    }
  }
  opening_.parts.push_back({.file = std::move(file), .anatomy = found.anatomy});
  co_await checkFirstMagic(opening_.parts.back());
}

Task<> Recovery::addMisfit(const File& file, bool chunksParse) {
  const bool hasMagic =
      startsWithMagic((co_await source_->read({file.extent().start, file.extent().start + kMagicSize})).view);
  PageScan found = co_await scanPages(*source_, {file.extent().start + (hasMagic ? kMagicSize : 0), file.dataEnd()});
  Anatomy anatomy{.firstMagic = hasMagic ? PartState::Ok : PartState::Missing, .footer = PartState::Damaged};
  if (chunksParse) {
    opening_.findings.push_back(misfitOf(file));
    opening_.findings.back().message += " Its column chunks were found again among the pages.";
    opening_.parts.push_back({.file = rebuildWithFooter(source_, file, found, context_), .anatomy = anatomy});
    co_return;
  }
  found.footerStart = file.dataEnd();
  Finding fault = finding(Cause::FooterDamaged, "Expected each column chunk's metadata in the footer at byte ",
                          file.dataEnd(), ", found some that does not parse.");
  co_await addRebuilt(file.extent(), found, co_await remainsAt(found.footerStart, file.extent().end),
                      fault.at(file.footerBytes()), anatomy);
}

/// Takes the file whose pages start `bytes`, if they lead to a whole footer of their own that ends before `bytes` do.
Task<bool> Recovery::takeInnerFile(Range bytes, const PageScan& found) {
  std::optional<FoundFooter> inner =
      found.footerStart ? co_await footers_.startingAt(*found.footerStart, bytes.end) : std::nullopt;
  if (!inner || inner->end == bytes.end) co_return false;
  auto file = std::make_shared<File>(source_, Range{bytes.start, inner->end}, inner->bytes, std::move(inner->footer));
  if (inner->trailerFault) co_return false;
  // A footer that misses its pages is still theirs if the bytes that were put in among them account for that.
  int64_t inserted = 0;
  for (const Range gap : found.gaps) inserted += gap.size();
  const bool fits = (co_await probeChunks(*file, 2)).failed == 0;
  if (!fits && !Range{1, inserted + 1}.contains(gapBeforeFooter(*file))) co_return false;
  co_await addRemainder({inner->end, bytes.end});
  co_await addFile(std::move(file), fits, *inner);
  co_return true;
}

/// A magic that a page follows, near the start of `bytes`.
Task<std::optional<int64_t>> Recovery::findFileStart(Range bytes) {
  const SharedBytes head = co_await source_->read({bytes.start, std::min(bytes.start + (64 * kKiB), bytes.end)});
  if (bytes.start == 0 && startsWithMagic(head.view) && (opening_.parts.empty() || bytes.size() > 2 * kMagicSize))
    co_return 0;
  for (size_t at = 0; (at = head.view.find(kMagic, at)) != Bytes::npos; ++at) {
    if (parsePageHeader(head.slice(static_cast<int64_t>(at) + kMagicSize, head.size()), 0))
      co_return bytes.start + static_cast<int64_t>(at);
  }
  // The first magic may be gone too.
  co_return bytes.start == 0 && head.size() > kMagicSize&& parsePageHeader(head.slice(kMagicSize, head.size()), 0)
      ? std::optional(0)
      : std::nullopt;
}

Task<> Recovery::addRemainder(Range bytes) {
  const int64_t start = (co_await findFileStart(bytes)).value_or(bytes.end);
  if (start > bytes.start) otherBytes_.push_back({bytes.start, start});
  if (start < bytes.end) footerless_.push_back({start, bytes.end});
}

Task<> Recovery::noteOtherBytes(Range bytes) {
  const SharedBytes start = co_await source_->read({bytes.start, std::min(bytes.start + 8, bytes.end)});
  const Counted size{bytes.size(), "byte"};
  // An older file's tail ends with a length that leads back to where its footer started.
  const bool endsLikeParquet = bytes.size() >= kTrailerSize && co_await footers_.claimedStart(bytes.end) >= kMagicSize;
  Finding note = finding(Cause::TrailingBytes, "The Parquet file ends at byte ", bytes.start, " and is followed by ",
                         size, ", starting ", HexSample{start.view}, ".");
  if (bytes.start == 0) {
    note = finding(Cause::LeadingBytes, "The Parquet file starts at byte ", bytes.end, ", after ", size,
                   " of something else, starting ", HexSample{start.view}, ".");
  } else if (endsLikeParquet && bytes.end == source_->size()) {
    note = finding(Cause::Overwritten, "The file was written over a longer one: it ends at byte ", bytes.start,
                   ", and the old file's last ", size, " remain.");
  }
  opening_.findings.push_back(note.at(bytes));
}

Task<FooterRemains> Recovery::remainsAt(std::optional<int64_t> start, int64_t limit) {
  FooterRemains remains;
  if (!start) co_return remains;
  SharedBytes bytes;
  const FileMetaData meta = co_await footers_.remains(*start, limit, bytes);
  remains.schema = attempt([&] { return context_.schemas.get(meta.schema); }).value_or(nullptr);
  for (size_t i = 0; i < meta.rowGroups.size() && meta.rowGroups[i].numRows > 0; ++i)
    remains.groupRows.push_back(meta.rowGroups[i].numRows);
  co_return remains;
}

Task<> Recovery::addRebuilt(Range bytes, const PageScan& found, const FooterRemains& remains, Finding fault,
                            Anatomy anatomy) {
  Rebuilt rebuilt = co_await rebuildFromPages(source_, bytes, found, remains, std::move(fault), context_);
  std::ranges::copy(rebuilt.findings, std::back_inserter(opening_.findings));
  if (!rebuilt.part.file) {
    hopeless_ = rebuilt.findings[0];
    co_return;
  }
  rebuilt.part.anatomy = anatomy;
  if (found.endsInsidePage || !found.gaps.empty()) rebuilt.part.anatomy.pages = PartState::Damaged;
  opening_.parts.push_back(std::move(rebuilt.part));
  co_await checkFirstMagic(opening_.parts.back());
}

Task<> Recovery::addFooterless(Range bytes) {
  const Result<FoundFooter> last = co_await footers_.endingAt(bytes.end);
  Finding fault =
      last ? finding(Cause::Truncated, "The file that starts at byte ", bytes.start, " has no footer.").at(bytes)
           : last.error();
  if ((co_await source_->read({bytes.start, bytes.start + kMagicSize})).view == kEncryptedMagic) {
    fault.message += " It is encrypted, and without its footer no key can open it.";
    fail(fault);
  }
  if (!context_.salvage) fail(fault);
  const std::optional<int64_t> claimed = co_await footers_.claimedStart(bytes.end);
  const bool isCut = fault.cause == Cause::Truncated;
  PageScan found = co_await scanPages(*source_, {bytes.start + kMagicSize, bytes.end});
  if (co_await takeInnerFile(bytes, found)) co_return;
  if (!found.footerStart && claimed >= found.end) found.footerStart = claimed;

  const PartState trailer = isCut ? PartState::Missing : PartState::Ok;
  const Anatomy anatomy{.footer = isCut && !found.footerStart ? PartState::Missing : PartState::Damaged,
                        .footerLength = trailer,
                        .lastMagic = trailer};
  co_await addRebuilt(bytes, found, co_await remainsAt(found.footerStart, bytes.end),
                      isCut ? cutOff(bytes, found) : fault, anatomy);
}

/// Whether `bytes` are only beginnings of the file that follows them, as a download that started again leaves.
Task<bool> Recovery::repeatsNextFile(Range bytes) {
  const auto follows = [&](const Part& part) { return part.file->extent().start == bytes.end; };
  if (std::ranges::none_of(opening_.parts, follows)) co_return false;
  for (int64_t start = bytes.start;;) {
    const int64_t same = co_await countSameBytes(*source_, {start, bytes.end}, bytes.end);
    if (start + same == bytes.end) co_return true;
    // The next attempt may have begun with bytes that this one would have gone on with.
    const Range around{start + std::max<int64_t>(same - kMagicSize, 1), start + same + kMagicSize};
    const size_t magic = (co_await source_->read(around)).view.rfind(kMagic);
    if (magic == Bytes::npos) co_return false;
    start = around.start + static_cast<int64_t>(magic);
    if (start >= bytes.end) co_return false;
  }
}

Task<> Recovery::finish() {
  // Rebuilding one range may find a whole file in it, and leave another range after that.
  while (!footerless_.empty()) {
    const Range bytes = footerless_.back();
    footerless_.pop_back();
    if (co_await repeatsNextFile(bytes)) {
      opening_.findings.push_back(restarted(bytes));
      continue;
    }
    for (const Part& part : opening_.parts) context_.addNeighbour(part.file);
    co_await addFooterless(bytes);
  }
  if (opening_.parts.empty() && hopeless_) fail(*hopeless_);
  if (opening_.parts.empty()) {
    const SharedBytes head = co_await source_->read({0, 4 * kKiB});
    if (kMagic.starts_with(head.view)) fail(Cause::Empty, "The file holds only the start of the first magic.");
    if (allZero(head.view))
      fail(finding(Cause::Zeroed, "Expected PAR1 at byte 0, found zeros, and no footer at the end.")
               .at({0, head.size()}));
    fail(identifyLookAlike(head.view));
  }
  for (const Range bytes : otherBytes_) co_await noteOtherBytes(bytes);
  // Only a file's end says where it lies: one whose chunks were found again counts its offsets from byte 0.
  compactSort(opening_.parts, [](const Part& part) { return part.file->extent().end; });
  if (opening_.parts.size() == 1) co_return;
  const int64_t seam = std::max(opening_.parts[0].file->extent().end, opening_.parts[1].file->extent().start);
  opening_.findings.push_back(finding(Cause::Concatenated, "This is ", opening_.parts.size(),
                                      " Parquet files joined end to end; the second starts at byte ", seam,
                                      ". They are read as one table.")
                                  .at({seam - kMagicSize, seam + kMagicSize}));
}

}  // namespace floorplan
