#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <unordered_map>
#include <vector>

namespace floorplan {

/// Shared, immutable things under one budget of bytes. Evicting one never disturbs those who still hold it.
class LruCache {
 public:
  /// `owner` tells files apart, and `place` the things of one file. A place always holds the same type.
  struct Key {
    uint64_t owner;
    int64_t place;
    bool operator==(const Key&) const = default;
  };

  explicit LruCache(size_t budget) : budget_(budget) {}

  template <class T>
  std::shared_ptr<const T> find(Key key) {
    return std::static_pointer_cast<const T>(findAny(key));
  }
  void put(Key key, std::shared_ptr<const void> value, size_t bytes);
  void forget(std::vector<uint64_t> owners);

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const void> value;
    size_t bytes;
  };
  struct Hash {
    size_t operator()(Key key) const { return static_cast<size_t>((key.owner * 1'000'003) + key.place); }
  };

  std::shared_ptr<const void> findAny(Key key);
  std::list<Entry>::iterator erase(std::list<Entry>::iterator entry);

  size_t budget_;
  size_t used_ = 0;
  std::list<Entry> newestFirst_;
  std::unordered_map<Key, std::list<Entry>::iterator, Hash> index_;
};

}  // namespace floorplan
