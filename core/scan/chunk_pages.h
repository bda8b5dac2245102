#pragma once

#include "scan/page_cache.h"
#include "scan/page_walk.h"

namespace floorplan {

enum class Purpose : uint8_t {
  /// The rows are used at once, where they lie.
  Scan,
  /// The rows are held until others are read, so a few from a large page are copied out of it.
  Gather,
  /// The same for the screen, whose pages are also kept for the next window.
  Window,
};

struct ReadOptions {
  /// What cannot be read is lost, not a failure.
  bool salvage = false;
  Purpose purpose = Purpose::Scan;
  /// The values of a large page may be cut to about this many bytes, for a preview.
  size_t longestValue = SIZE_MAX;
};

/// A page, or why there is none.
struct LoadedPage {
  std::shared_ptr<const Page> page;
  Loss loss;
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
  Task<LoadedPage> load(size_t page);
  /// Null, with no loss, if the chunk has none.
  Task<std::shared_ptr<const Values>> dictionary();
  const Loss& dictionaryLoss() const { return dictionaryLoss_; }
  /// Leaves the map for later readers, and the last page for one that goes on from here.
  void remember();

 private:
  Task<> start();
  Task<> prefetch(size_t page);
  Task<std::shared_ptr<const Page>> decode(size_t page);
  Task<Values> decodeDictionaryPage();
  std::shared_ptr<const Values> dictionaryStart(size_t count);
  void keepPage(size_t index, const std::shared_ptr<const Page>& page) const;

  ChunkInput input_;
  RowRuns wanted_;
  ReadOptions options_;
  PageMap map_;
  WriterHabits habits_;
  bool started_ = false;
  bool mapHasGrown_ = false;
  std::shared_ptr<const Values> dictionary_;
  Loss dictionaryLoss_;
  /// The last two pages: a row that spans pages, or a batch that ends inside one, asks again.
  std::vector<std::pair<size_t, LoadedPage>> recent_;
};

}  // namespace floorplan
