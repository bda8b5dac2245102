#include "inspect/advice.h"

namespace floorplan {
namespace {

/// Less data than this is read at once however it is laid out.
constexpr int64_t kWorthTuning = kMiB;

void adviseOnSmallFiles(const Adviser& adviser) {
  constexpr int64_t kManyFiles = 20;
  constexpr int64_t kSmallFile = 4 * kMiB;
  const Table& table = adviser.inspected.table();
  int64_t files = 0;
  int64_t size = 0;
  for (const Part& part : table.parts()) {
    files += part.file ? 1 : 0;
    size += part.file ? part.file->extent().size() : 0;
  }
  if (!table.isFolder() || table.log() || files < kManyFiles || size / files >= kSmallFile) return;
  adviser.advise("small-files", "The files are small",
                 message("The folder's ", files, " files average ", ByteSize{size / files},
                         ", and every query opens each one and reads its footer."),
                 "Compact them into files of 100 MB or more, and partition by fewer values if need be.");
}

void adviseOnSmallGroups(const Adviser& adviser) {
  constexpr int64_t kManyGroups = 10;
  constexpr int64_t kFewRows = 50'000;
  constexpr int64_t kSmallGroup = 4 * kMiB;
  const int64_t groups = adviser.inspected.rowGroupCount();
  if (groups < kManyGroups) return;
  const int64_t rows = adviser.inspected.part().rows.size() / groups;
  const int64_t size = adviser.dataSize / groups;
  if (rows >= kFewRows || size >= kSmallGroup) return;
  adviser.advise("small-row-groups", "The row groups are small",
                 message("The ", groups, " row groups average ", Counted{rows, "row"}, " and ", ByteSize{size},
                         ". Each adds to the footer, and starts its dictionaries afresh."),
                 "Write row groups of 100,000 to 1,000,000 rows: row_group_size in pyarrow, ROW_GROUP_SIZE in DuckDB.");
}

void adviseOnLargeGroups(const Adviser& adviser) {
  constexpr int64_t kManyRows = 10'000'000;
  constexpr int64_t kLargeGroup = 1024 * kMiB;
  for (int index = 0; index < adviser.inspected.rowGroupCount(); ++index) {
    const RowGroup& group = adviser.inspected.file().rowGroup(index);
    if (group.numRows <= kManyRows && group.totalByteSize <= kLargeGroup) continue;
    const std::string size = group.totalByteSize > 0 ? message(" and unpacks to ", ByteSize{*group.totalByteSize}) : "";
    return adviser.advise("large-row-groups", "A row group is very large",
                          message("Row group ", index, " has ", Counted{group.numRows, "row"}, size,
                                  ". Most engines give a row group to one thread, and skip all of it or none."),
                          "Write row groups of at most about 1,000,000 rows or 128 MB.");
  }
}

void adviseOnFooter(const Adviser& adviser) {
  const Inspected& inspected = adviser.inspected;
  const int64_t footer = inspected.file().footerBytes().size();
  const int64_t size = inspected.file().extent().size();
  if (footer < 16 * kMiB && (footer < kWorthTuning || footer < size / 10)) return;
  int64_t entries = 0;
  for (const RowGroup& group : inspected.file().footer().meta.rowGroups) {
    for (const auto& chunk : group.columns) entries += std::ssize(chunk.bytes);
  }
  adviser.advise("large-footer", "The footer is large",
                 message("It takes ", ByteSize{footer}, ", ", Percent{footer, size},
                         " of the file, and is read before any row. Its ",
                         Counted{int64_t{inspected.rowGroupCount()} * inspected.leafCount(), "column chunk"}, " take ",
                         ByteSize{entries}, " of it."),
                 entries > footer / 2
                     ? "Write fewer row groups, and statistics only for the columns that filters use."
                     : "Shorten the schema and the key-value metadata: store_schema=False in pyarrow drops Arrow's.");
}

void adviseOnCompression(const Adviser& adviser) {
  std::vector<int> about;
  int64_t size = 0;
  for (int leaf = 0; leaf < std::ssize(adviser.leaves); ++leaf) {
    // Pictures and other blobs tend to be compressed already.
    if (adviser.leaves[leaf].uncompressedBytes == 0 || adviser.typeOf(leaf).kind == Kind::Binary) continue;
    about.push_back(leaf);
    addTo(size, adviser.leaves[leaf].uncompressedBytes);
  }
  if (size < kWorthTuning || size < adviser.dataSize / 4) return;
  adviser.advise("no-compression", "The data is not compressed",
                 message(ByteSize{size}, ", ", Percent{size, adviser.dataSize}, " of the data, has no codec."),
                 "Write with ZSTD, or with Snappy for old readers.", about);
}

void adviseOnPageIndex(const Adviser& adviser) {
  int64_t size = 0;
  for (const LeafSummary& leaf : adviser.leaves) addTo(size, leaf.unindexedBytes);
  if (size <= adviser.dataSize / 2) return;
  adviser.advise("no-page-index", "There is no page index",
                 message(Percent{size, adviser.dataSize}, " of the data is in chunks of over ",
                         ByteSize{kChunkWorthIndexing}, " without one, so readers cannot go straight to a row's page."),
                 "If queries pick out few rows, write one: write_page_index=True in pyarrow.");
}

void adviseOnDictionaries(const Adviser& adviser) {
  std::vector<int> about;
  int64_t fallbacks = 0;
  int64_t chunks = 0;
  for (int index = 0; const LeafSummary& leaf : adviser.leaves) {
    const bool isLarge = leaf.compressedSize >= std::max(kWorthTuning, adviser.dataSize / 20);
    if (isLarge && leaf.fallbacks * 2 > leaf.chunks) {
      about.push_back(index);
      fallbacks += leaf.fallbacks;
      chunks += leaf.chunks;
    }
    ++index;
  }
  if (about.empty()) return;
  adviser.advise("dictionary-fallback", "A dictionary filled up",
                 message("The writer gave up on its dictionary in ", fallbacks, " of ", Counted{chunks, "chunk"},
                         " of ", adviser.pathsOf(about), "."),
                 "If values repeat, raise dictionary_pagesize_limit in pyarrow. If not, turn the dictionary off for "
                 "these columns and try a DELTA or BYTE_STREAM_SPLIT encoding.",
                 about);
}

}  // namespace

void Adviser::advise(Bytes topic, Bytes title, Bytes evidence, Bytes change, const std::vector<int>& about) const {
  json.beginObject();
  json.field("topic", topic);
  json.field("title", title);
  json.field("evidence", evidence);
  json.field("change", change);
  if (!about.empty()) json.field("leaves", about);
  json.endObject();
}

std::string Adviser::pathsOf(const std::vector<int>& about) const {
  std::vector<std::string> paths;
  paths.reserve(about.size());
  for (const int leaf : about) paths.push_back(inspected.file().schema().leaf(leaf).path);
  return listed(paths);
}

Task<> writeAdvice(JsonWriter& json, const Inspected& inspected) {
  const auto leaves = co_await summarizeLeaves(inspected);
  Adviser adviser{json, inspected, *leaves};
  for (const LeafSummary& leaf : *leaves) addTo(adviser.dataSize, leaf.compressedSize);
  json.beginArray();
  adviseOnSmallFiles(adviser);
  // A rebuilt footer says nothing of what the writer chose.
  if (!inspected.file().isRebuilt() && inspected.file().extent().size() >= kWorthTuning) {
    for (const auto rule : {adviseOnSmallGroups, adviseOnLargeGroups, adviseOnFooter, adviseOnCompression,
                            adviseOnSkipping, adviseOnPageIndex, adviseOnDictionaries}) {
      rule(adviser);
    }
  }
  json.endArray();
}

}  // namespace floorplan
