#include "salvage/locate.h"

#include <algorithm>
#include <array>

#include "salvage/fit.h"
#include "salvage/footer_search.h"
#include "salvage/recovery.h"

namespace floorplan {
namespace {

/// Every page header starts with this byte.
constexpr Bytes kMagicAndPage = "PAR1\x15";
constexpr int64_t kHeadSize = 4 * kKiB;
constexpr int64_t kTailOfPart = 16 * kKiB;

Bytes withoutLineEnd(Bytes bytes) { return bytes.substr(0, bytes.find_last_not_of("\r\n") + 1); }

/// Without what comes before a first magic or after a last one.
Bytes betweenMagics(Bytes bytes) {
  if (const size_t start = bytes.find(kMagicAndPage); start != Bytes::npos) bytes.remove_prefix(start);
  const size_t last = bytes.rfind(kMagic);
  return last == Bytes::npos || last == 0 ? bytes : bytes.substr(0, last + kMagicSize);
}

class Locator {
 public:
  Locator(std::shared_ptr<Source> source, OpenContext& context)
      : source_(std::move(source)), footers_(*source_, context), recovery_(source_, context, opening_) {}

  /// Works backwards, since only a file's end says where it starts.
  Task<Opening> run() {
    const bool hasMagic = startsWithMagic((co_await source_->read({0, kMagicSize})).view);
    if (source_->size() <= (hasMagic ? kMagicSize : 0))
      fail(Cause::Empty, hasMagic ? "The file holds only the first magic, PAR1: its writer stopped before any data."
                                  : "The file has no bytes.");
    if (!hasMagic) opening_.wrapping = containerOf((co_await source_->read({0, 256 * kKiB})).view);

    for (int64_t end = source_->size(); end > 0 && !opening_.wrapping;) end = co_await takeLast(end);
    if (!opening_.wrapping) co_await recovery_.finish();
    co_return std::move(opening_);
  }

 private:
  /// A small file may have CR before its only LF by chance. Its pages then lead on from there, as no shifted ones do.
  Task<bool> pagesHoldFirstCrlf(Bytes head) {
    const size_t crlf = head.find("\r\n");
    if (crlf == Bytes::npos || !startsWithMagic(head)) co_return false;
    const PageScan found = co_await scanPages(*source_, {kMagicSize, std::ssize(head)});
    co_return found.gaps.empty() && !found.footerStart && std::cmp_greater(found.end, crlf);
  }

  /// For a file that has both its magics, and a footer that is lost or does not fit.
  Task<> failIfLineEndsAreStripped() {
    const SharedBytes head = co_await source_->read({0, 256 * kKiB});
    const SharedBytes last = co_await source_->read({source_->size() - kMagicSize, source_->size()});
    if (!startsWithMagic(head.view) || !startsWithMagic(last.view)) co_return;
    if (const std::optional<Finding> stripped = strippedLineEndsOf(head.view)) fail(*stripped);
  }

  /// Sets the wrapping, or fails, if the whole source shows the marks of having been treated as text.
  Task<bool> wasConvertedAsText(int64_t sampled) {
    const int64_t size = source_->size();
    const std::array pieces{co_await source_->read({0, sampled}), co_await source_->read({size - (4 * sampled), size})};
    // An editor or a shell may have added a line end of its own.
    std::array views{withoutLineEnd(pieces[0].view), withoutLineEnd(pieces[1].view)};
    const Bytes head = views[0].substr(0, 16);
    // Headers or the parts of a form may have been put around it, before the conversion or after.
    if (views[0].contains(kMagicAndPage))
      views = {betweenMagics(views[0]), betweenMagics(views[1])};
    else if (!head.contains("PAR") && !head.contains(std::string_view("P\0A\0R", 5)))
      co_return false;
    if (const std::optional<Finding> lossy = lossyTextConversionOf(views)) fail(*lossy);
    opening_.wrapping = textConversionOf(views);
    if (opening_.wrapping == Wrapping::Crlf && co_await pagesHoldFirstCrlf(pieces[0].view)) opening_.wrapping.reset();
    co_return opening_.wrapping.has_value();
  }

  /// Takes the last file before `end`, and returns where that starts.
  Task<int64_t> takeLast(int64_t end) {
    const bool isWholeSource = end == source_->size();
    Result<FoundFooter> last = co_await footers_.endingAt(end);
    std::optional<FoundFooter> found = last ? std::move(*last) : co_await footers_.before(end);
    if (found) {
      if (const std::optional<int64_t> start = co_await take(std::move(*found), end, last.has_value()))
        co_return *start;
    }
    if (isWholeSource && co_await wasConvertedAsText(256 * kKiB)) co_return 0;
    if (isWholeSource) co_await failIfLineEndsAreStripped();
    co_await recovery_.addRemainder({0, end});
    co_return 0;
  }

  std::shared_ptr<File> fileAt(int64_t start, const FoundFooter& found) const {
    return std::make_shared<File>(source_, Range{start, found.end}, found.bytes, found.footer);
  }

  /// A gap before the footer is the only sign that its file starts later than the source does.
  Task<std::optional<int64_t>> laterStart(const FoundFooter& found, int64_t gap) {
    // The gap also holds whatever the footer does not account for, so the start may be somewhat earlier.
    const Range window = Range{gap - kMiB, gap + kMagicSize}.within({1, found.bytes.start});
    const SharedBytes bytes = co_await source_->read(window);
    int tries = 8;
    for (size_t at = bytes.view.size(); at > 0 && tries > 0 && (at = bytes.view.rfind("PAR", at - 1)) != Bytes::npos;) {
      if (!startsWithMagic(bytes.view.substr(at))) continue;
      --tries;
      const int64_t start = window.start + static_cast<int64_t>(at);
      const Probe probe = co_await probeChunks(*fileAt(start, found), 2);
      if (probe.tried > 0 ? probe.failed * 2 <= probe.tried && (probe.failed == 0 || start == gap) : start == gap)
        co_return start;
    }
    co_return std::nullopt;
  }

  /// Nothing if the footer is not that of any file here: it may be a value inside another file's page.
  Task<std::optional<int64_t>> take(FoundFooter found, int64_t end, bool endsThere) {
    auto file = std::make_shared<File>(source_, Range{0, found.end}, found.bytes, std::move(found.footer));
    const int64_t gap = gapBeforeFooter(*file);
    bool fits = gap == 0 || co_await gapIsMetadata(*file, gap);
    if (!fits && gap > 0) {
      found.footer = file->footer();
      if (const std::optional<int64_t> start = co_await laterStart(found, gap)) {
        if (co_await isInsidePage({*start, found.end}, endsThere)) co_return std::nullopt;
        file = fileAt(*start, found);
        fits = true;
      }
    }
    if (!fits && gap > 0) co_await noteEarlierFooter(found, gap);
    if (!fits) {
      fits = (co_await probeChunks(*file, 1)).failed == 0 && (gap > 0 || co_await lastChunkIsSound(*file));
      // A footer that seems to fit is doubted only on what is already at hand, and text may truly have CR LF in it.
      if (end == source_->size() && co_await wasConvertedAsText(fits ? kHeadSize : 256 * kKiB)) {
        if (!fits || !co_await lastChunkIsSound(*file)) co_return 0;
        opening_.wrapping.reset();
      }
    }
    if (!fits && gap < 0 && found.end == source_->size()) co_await failIfLineEndsAreStripped();
    if (!fits && !endsThere && !found.trailerFault) co_return std::nullopt;

    const int64_t start = file->extent().start;
    if (found.end < end) co_await recovery_.addRemainder({found.end, end});
    co_await recovery_.addFile(std::move(file), fits, found);
    co_return start;
  }

  /// A writer that is closed twice leaves a footer, its length and the magic between the pages and the last footer.
  Task<> noteEarlierFooter(const FoundFooter& found, int64_t gap) {
    const std::optional<int64_t> start = co_await footers_.claimedStart(found.bytes.start);
    if (!start || *start < found.bytes.start - gap) co_return;
    opening_.findings.push_back(
        finding(Cause::MetadataMismatch, "The footer was written twice, at byte ", *start, " and at byte ",
                found.bytes.start, ". The last one counts.")
            .at({*start, found.bytes.start})
            .as(Severity::Warning)
            .advising("Check that the writer closes the file only once. Repairing leaves out the first footer."));
  }

  /// Whether what seems to be a file is only a value in a page of the one that starts the source.
  Task<bool> isInsidePage(Range file, bool endsThere) {
    if (!startsWithMagic((co_await source_->read({0, kMagicSize})).view)) co_return false;
    const SharedBytes before = co_await source_->read({file.start - kMagicSize, file.start});
    // A cut file may be followed by a whole one, but only a value is preceded by its length.
    const bool followsLength = before.size() == kMagicSize && load<uint32_t>(before.view) == file.size();
    co_return followsLength || (!endsThere && !startsWithMagic(before.view));
  }

  std::shared_ptr<Source> source_;
  Opening opening_;
  FooterSearch footers_;
  Recovery recovery_;
};

Task<> keep(Source& source, Range range) {
  range = range.within({0, source.size()});
  source.keep({range.start, co_await source.read(range)});
}

/// Footers grow with their files, and bytes read in vain cost less than a second round.
int64_t likelyFooterSize(const Source& source) {
  return std::max(source.requestCost() / 4, std::min(source.size() / 800, 256 * kKiB));
}

/// Both ends come in one round. Most footers fit in the tail, and a small file is cheaper to read whole.
Task<> keepEnds(Source& source, int64_t tail) {
  const bool isSmall = source.size() <= 4 * tail;
  Tasks reads;
  reads.push_back(keep(source, {0, isSmall ? source.size() : kHeadSize}));
  if (!isSmall) reads.push_back(keep(source, {source.size() - tail, source.size()}));
  co_await whenAll(std::move(reads));
}

/// A file whose footer accounts for every byte, in one read.
Task<std::shared_ptr<File>> openByFooter(std::shared_ptr<Source> source, OpenContext& context) {
  co_await keep(*source, {source->size() - kTailOfPart, source->size()});
  Result<FoundFooter> found = co_await FooterSearch(*source, context).endingAt(source->size());
  if (!found) co_return nullptr;
  auto file = std::make_shared<File>(source, Range{0, found->end}, found->bytes, std::move(found->footer));
  const int64_t gap = gapBeforeFooter(*file);
  co_return gap == 0 || co_await gapIsMetadata(*file, gap) ? file : nullptr;
}

Task<Opening> locatePart(std::shared_ptr<Source> source, OpenContext& context) {
  std::shared_ptr<File> file = context.salvage ? nullptr : co_await openByFooter(source, context);
  if (file) co_return Opening{.parts = {Part{.file = std::move(file)}}};
  co_await keepEnds(*source, kTailOfPart);
  co_return co_await Locator(source, context).run();
}

}  // namespace

Task<Opening> locate(std::shared_ptr<Source> source, OpenContext& context, bool isAlone) {
  if (isAlone) {
    co_await keepEnds(*source, likelyFooterSize(*source));
    co_return co_await Locator(source, context).run();
  }
  Result<Opening> opening = co_await attempt(locatePart(source, context));
  source->forgetKept();
  if (!opening) fail(opening.error());
  co_return std::move(*opening);
}

}  // namespace floorplan
