#include "base/lru_cache.h"

#include <algorithm>

#include "base/compact_sort.h"

namespace floorplan {

std::shared_ptr<const void> LruCache::findAny(Key key) {
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  newestFirst_.splice(newestFirst_.begin(), newestFirst_, found->second);
  return found->second->value;
}

void LruCache::put(Key key, std::shared_ptr<const void> value, size_t bytes) {
  constexpr size_t kBookkeeping = 256;
  if (const auto found = index_.find(key); found != index_.end()) erase(found->second);
  newestFirst_.push_front({key, std::move(value), bytes + kBookkeeping});
  index_[key] = newestFirst_.begin();
  used_ += bytes + kBookkeeping;
  // The newest stays even if it alone is over budget, or paging through one huge page would decode it every time.
  while (used_ > budget_ && newestFirst_.size() > 1) erase(std::prev(newestFirst_.end()));
}

void LruCache::forget(std::vector<uint64_t> owners) {
  compactSort(owners);
  for (auto entry = newestFirst_.begin(); entry != newestFirst_.end();) {
    entry = std::ranges::binary_search(owners, entry->key.owner) ? erase(entry) : std::next(entry);
  }
}

std::list<LruCache::Entry>::iterator LruCache::erase(std::list<Entry>::iterator entry) {
  used_ -= entry->bytes;
  index_.erase(entry->key);
  return newestFirst_.erase(entry);
}

}  // namespace floorplan
