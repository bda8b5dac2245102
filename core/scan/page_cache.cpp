#include "scan/page_cache.h"

namespace floorplan {

PageCache& pageCache() {
  static thread_local PageCache cache;
  return cache;
}

LruCache::Key PageCache::mapKey(const Chunk& chunk) {
  return {chunk.file->cacheId(), -1 - (int64_t{chunk.rowGroup} * chunk.file->schema().leafCount()) - chunk.leafIndex};
}

LruCache::Key PageCache::placeKey(const Chunk& chunk, bool isDictionary) {
  return {chunk.file->cacheId(), (2 * int64_t{chunk.leafIndex}) + (isDictionary ? 1 : 0)};
}

std::shared_ptr<const PageCache::Cached> PageCache::find(const Chunk& chunk, const PageEntry& entry) {
  const uint64_t file = chunk.file->cacheId();
  for (const auto& cached :
       {pages_.find<Cached>({file, entry.bytes.start}), places_.find<Cached>(placeKey(chunk, false))}) {
    if (cached && cached->leaf == chunk.leafIndex && cached->offset == entry.bytes.start) return cached;
  }
  return nullptr;
}

std::shared_ptr<const Page> PageCache::page(const Chunk& chunk, const PageEntry& entry) {
  const auto cached = find(chunk, entry);
  return cached ? cached->page : nullptr;
}

std::shared_ptr<const Values> PageCache::dictionary(const Chunk& chunk, const PageEntry& entry) {
  const auto cached = find(chunk, entry);
  return cached ? cached->dictionary : nullptr;
}

void PageCache::keep(const Chunk& chunk, const PageMap& map) {
  pages_.put(mapKey(chunk), std::make_shared<const PageMap>(map), map.pages.size() * sizeof(PageEntry));
}

void PageCache::keep(const Chunk& chunk, const PageEntry& entry, std::shared_ptr<const Page> page, size_t ownBytes) {
  const uint64_t file = chunk.file->cacheId();
  const size_t allBytes = page->memory() + page->values->memory();
  auto cached = std::make_shared<const Cached>(chunk.leafIndex, entry.bytes.start, std::move(page));
  if (allBytes < 3 * kMiB) return pages_.put({file, entry.bytes.start}, std::move(cached), ownBytes);
  places_.put(placeKey(chunk, false), std::move(cached), allBytes);
}

void PageCache::keep(const Chunk& chunk, const PageEntry& entry, std::shared_ptr<const Values> dictionary) {
  const size_t bytes = dictionary->memory();
  auto cached = std::make_shared<const Cached>(chunk.leafIndex, entry.bytes.start, nullptr, std::move(dictionary));
  pages_.put({chunk.file->cacheId(), entry.bytes.start}, std::move(cached), bytes);
}

void PageCache::keep(const Chunk& chunk, bool isDictionary, Bookmark bookmark) {
  const size_t bytes = bookmark.cursor->memory();
  const int64_t offset = bookmark.cursor->offset();
  places_.put(placeKey(chunk, isDictionary),
              std::make_shared<const Cached>(chunk.leafIndex, offset, nullptr, nullptr, std::move(bookmark)), bytes);
}

PageCache::Bookmark PageCache::take(const Chunk& chunk, bool isDictionary, int64_t offset) {
  const auto cached = places_.find<Cached>(placeKey(chunk, isDictionary));
  return cached && cached->offset == offset ? std::exchange(cached->bookmark, {}) : Bookmark{};
}

void PageCache::forget(const Table& table) {
  std::vector<uint64_t> files;
  for (const Part& part : table.parts()) {
    if (part.file) files.push_back(part.file->cacheId());
  }
  places_.forget(files);
  pages_.forget(std::move(files));
}

}  // namespace floorplan
