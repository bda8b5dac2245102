#include "salvage/footer_review.h"

#include <map>

#include "scan/chunk_map.h"
#include "scan/legacy_calendar.h"

namespace floorplan {
namespace {

/// The count that most of a row group's flat columns agree on.
int64_t rowsByChunks(const File& file, int group) {
  std::map<int64_t, int> votes{{file.rowGroup(group).numRows, 1}};
  for (int leaf = 0; leaf < std::min(file.schema().leafCount(), 64); ++leaf) {
    const std::optional<Chunk> chunk =
        file.schema().leaf(leaf).maxRepetition == 0 ? file.outline(group, leaf) : std::nullopt;
    // A count that the chunk's few bytes could not hold is the wrong one.
    if (chunk && chunk->meta.numValues > 0 && chunk->meta.numValues / (4 * kMiB) <= chunk->bytes.size())
      votes[chunk->meta.numValues] += 2;
  }
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

/// Where every column repeats, only the pages can tell.
Task<int64_t> rowsByPages(const File& file, int group) {
  std::optional<Chunk> chunk = file.schema().leafCount() > 0 ? file.outline(group, 0) : std::nullopt;
  if (!chunk || chunk->meta.numValues == 0 || chunk->leaf().maxRepetition == 0) co_return 0;
  ChunkInput input(std::move(*chunk), {});
  co_return (co_await mapWholeChunk(input)).rows;
}

/// A footer counts its rows three times over: for the file, for each row group and for each chunk.
Task<> reconcileRowCounts(File& file, bool thorough, Findings& findings) {
  const auto note = [&](const std::string& whose, int64_t claimed, int64_t held) {
    findings.push_back(finding(Cause::MetadataMismatch, "The footer says that ", whose, " has ",
                               Counted{claimed, "row"}, ", but it holds ", held, ".")
                           .at(file.footerBytes())
                           .as(Severity::Warning));
  };
  const auto total = [&] {
    int64_t rows = 0;
    for (int group = 0; group < file.rowGroupCount(); ++group) rows += file.rowGroup(group).numRows;
    return rows;
  };
  const int64_t claimed = file.footer().meta.numRows;
  if (file.isRebuilt()) co_return;
  const bool agreed = total() == claimed;
  for (int group = 0; group < file.rowGroupCount(); ++group) {
    // No page of an empty row group is ever read, so nothing later would notice that it is not empty.
    if (agreed && !thorough && file.rowGroup(group).numRows > 0) continue;
    int64_t rows = rowsByChunks(file, group);
    if (rows == 0) rows = co_await rowsByPages(file, group);
    // With one column, the file's count and the row group's together outweigh the chunk's.
    if (rows == file.rowGroup(group).numRows ||
        (agreed && file.schema().leafCount() == 1 && rows < file.rowGroup(group).numRows))
      continue;
    note(message("row group ", group), file.rowGroup(group).numRows, rows);
    file.correctRowCount(group, std::min(rows, int64_t{1} << 40));
  }
  if (total() != claimed) note("the file", claimed, total());
}

void noteUnknownRepetitions(const File& file, Findings& findings) {
  for (const Column& column : file.schema().columns) {
    if (std::ranges::none_of(column.elements, hasUnknownRepetition)) continue;
    findings.push_back(finding(Cause::MetadataMismatch, "Column ", column.name(),
                               " has a repetition that does not exist. It is read as optional.")
                           .at(file.footerBytes())
                           .as(Severity::Warning));
  }
}

void noteLockedColumns(const File& file, Findings& findings) {
  if (!file.footer().decryption || file.rowGroupCount() == 0) return;
  for (int leaf = 0; leaf < file.schema().leafCount(); ++leaf) {
    Result<Chunk> chunk = attempt([&] { return file.chunk(0, leaf); });
    if (chunk || chunk.error().cause != Cause::Encrypted) continue;
    chunk.error().rowGroup.reset();
    findings.push_back(chunk.error().as(Severity::Warning));
  }
  if (!file.footer().signatureFails()) return;
  findings.push_back(file.footer().decryption->wrongFooterKey().as(Severity::Warning));
  findings.back().message =
      "The footer's signature does not match: the footer key is wrong, or the footer was changed.";
}

void noteIgnoredMetadata(const File& file, Findings& findings) {
  for (const std::string& warning : file.schema().warnings) {
    findings.push_back(Finding(Cause::MetadataMismatch, warning).at(file.footerBytes()).as(Severity::Warning));
  }
}

}  // namespace

Task<> reviewFooter(File& file, bool thorough, Findings& findings) {
  co_await reconcileRowCounts(file, thorough, findings);
  noteUnknownRepetitions(file, findings);
  noteLockedColumns(file, findings);
  noteIgnoredMetadata(file, findings);
  for (int leaf = 0; leaf < file.schema().leafCount(); ++leaf) {
    if (const std::optional<Finding> doubt = zoneDoubtByBounds(file, leaf)) findings.push_back(*doubt);
  }
}

}  // namespace floorplan
