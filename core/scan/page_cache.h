#pragma once

#include "base/lru_cache.h"
#include "scan/page_map.h"
#include "table/table.h"

namespace floorplan {

/// Page maps, dictionaries and decoded pages, for all the tables in this module.
class PageCache {
 public:
  std::shared_ptr<const PageMap> map(const Chunk& chunk) { return small_.find<PageMap>(mapKey(chunk)); }
  std::shared_ptr<const Page> page(const Chunk& chunk, const PageEntry& entry);
  std::shared_ptr<const Values> dictionary(const Chunk& chunk, const PageEntry& entry);
  bool has(const Chunk& chunk, const PageEntry& entry) { return page(chunk, entry) || dictionary(chunk, entry); }

  void keep(const Chunk& chunk, const PageMap& map);
  /// `ownBytes` leave out a dictionary that is kept by itself.
  void keep(const Chunk& chunk, const PageEntry& entry, std::shared_ptr<const Page> page, size_t ownBytes);
  void keep(const Chunk& chunk, const PageEntry& entry, std::shared_ptr<const Values> dictionary);
  /// For other facts of a file, under the same budget. Their keys must not be those of its pages or maps.
  LruCache& general() { return small_; }
  void forget(const Table& table);

 private:
  /// Known by its offset, which a damaged footer may give to two columns.
  struct Cached {
    int leaf;
    int64_t offset;
    std::shared_ptr<const Page> page;
    std::shared_ptr<const Values> dictionary;
  };

  static LruCache::Key mapKey(const Chunk& chunk);
  std::shared_ptr<const Cached> find(const Chunk& chunk, const PageEntry& entry);

  LruCache small_{48 * kMiB};
  /// Some writers make a chunk one page, of up to hundreds of megabytes. Reading on through it must not decode it again
  /// for every window, so the last large page of each column of one file is kept apart.
  LruCache large_{512 * kMiB};
  uint64_t fileOfLarge_ = 0;
};

PageCache& pageCache();

}  // namespace floorplan
