#pragma once

#include "base/lru_cache.h"
#include "column/page_cursor.h"
#include "scan/page_map.h"
#include "table/table.h"

namespace floorplan {

/// Page maps, dictionaries and decoded pages, for all the tables in this module.
class PageCache {
 public:
  /// Where a column's last reader stopped in a large page.
  struct Bookmark {
    std::shared_ptr<PageCursor> cursor;
    bool isVerified = false;
  };

  std::shared_ptr<const PageMap> map(const Chunk& chunk) { return pages_.find<PageMap>(mapKey(chunk)); }
  std::shared_ptr<const Page> page(const Chunk& chunk, const PageEntry& entry);
  std::shared_ptr<const Values> dictionary(const Chunk& chunk, const PageEntry& entry);
  bool has(const Chunk& chunk, const PageEntry& entry) { return page(chunk, entry) || dictionary(chunk, entry); }

  void keep(const Chunk& chunk, const PageMap& map);
  /// `ownBytes` leave out a dictionary that is kept by itself.
  void keep(const Chunk& chunk, const PageEntry& entry, std::shared_ptr<const Page> page, size_t ownBytes);
  void keep(const Chunk& chunk, const PageEntry& entry, std::shared_ptr<const Values> dictionary);
  void keep(const Chunk& chunk, bool isDictionary, Bookmark bookmark);
  /// A cursor has one user at a time, so it leaves the cache. Empty unless it is in the page at `offset`.
  Bookmark take(const Chunk& chunk, bool isDictionary, int64_t offset);
  /// For other facts of a file, under the same budget. Their keys must not be those of its pages or maps.
  LruCache& general() { return pages_; }
  void forget(const Table& table);

 private:
  /// Known by its offset, which a damaged footer may give to two columns.
  struct Cached {
    int leaf;
    int64_t offset;
    std::shared_ptr<const Page> page;
    std::shared_ptr<const Values> dictionary;
    mutable Bookmark bookmark;
  };

  static LruCache::Key mapKey(const Chunk& chunk);
  static LruCache::Key placeKey(const Chunk& chunk, bool isDictionary);
  std::shared_ptr<const Cached> find(const Chunk& chunk, const PageEntry& entry);

  LruCache pages_{48 * kMiB};
  /// One place for each column, so that reading on through a large page does not start it again. That is a cursor, or
  /// the decoded page if no cursor can read it.
  LruCache places_{256 * kMiB};
};

PageCache& pageCache();

}  // namespace floorplan
