#pragma once

#include "scan/large_pages.h"
#include "scan/page_cache.h"
#include "scan/page_walk.h"

namespace floorplan {

/// A page, a part of a large one, or why there is none.
struct LoadedPage {
  std::shared_ptr<const Page> page;
  Loss loss;
  /// The rows that start in it, counted in the row group.
  Range rows;
};

/// What some writers get wrong in every page header, and reading passes over.
struct WriterHabits {
  bool writesZeroChecksums = false;
  bool miscountsRows = false;
};

/// Finds and decodes the pages of one column chunk, reading ahead for the rows that will be wanted.
class ChunkPages {
 public:
  ChunkPages(Chunk chunk, GroupPlace place, RowRuns wanted, ReadOptions options);
  ChunkPages(const ChunkPages&) = delete;
  ChunkPages& operator=(const ChunkPages&) = delete;
  ~ChunkPages() = default;

  ChunkInput& input() { return input_; }
  const ChunkInput& input() const { return input_; }
  const PageMap& map() const { return map_; }
  /// As seen in the pages decoded so far.
  const WriterHabits& habits() const { return habits_; }

  /// Extends the map to the page in which `row` starts. The map's basis may change, and its pages with it.
  Task<> reach(int64_t row);
  /// Replaces the map with one of the whole chunk, which steps over damage.
  Task<> mapWhole();
  /// Gives at least those of `rows` that start in the page, and the whole page unless it is large. What starts with the
  /// page's first row has the end of the previous page's last row before it.
  Task<LoadedPage> load(size_t page, Range rows);
  /// Why the dictionary cannot be read, or null.
  Task<Loss> verifyDictionary();
  /// Null, with no loss, if the chunk has none.
  Task<std::shared_ptr<const Values>> dictionary();
  /// Leaves the map for later readers, and the last page for one that goes on from here.
  void remember();

 private:
  Task<> start();
  Task<> prefetch(size_t page);
  Task<std::shared_ptr<const Page>> decode(size_t page);
  Task<Values> decodeDictionaryPage();
  Task<std::shared_ptr<const Page>> withDictionary(Page page);
  Task<std::optional<LoadedPage>> loadPart(size_t page, Range rows);
  Task<LoadedPage> loadWhole(size_t page);
  void keepPage(size_t index, const std::shared_ptr<const Page>& page) const;

  ChunkInput input_;
  RowRuns wanted_;
  ReadOptions options_;
  PageMap map_;
  LargePages large_;
  WriterHabits habits_;
  bool started_ = false;
  bool mapHasGrown_ = false;
  std::shared_ptr<const Values> dictionary_;
  Loss dictionaryLoss_;
  /// The last two pages: a row that spans pages, or a batch that ends inside one, asks again.
  std::vector<std::pair<size_t, LoadedPage>> recent_;
};

}  // namespace floorplan
