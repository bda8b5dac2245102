#include "query/key_set.h"

#include <algorithm>
#include <bit>

#include "base/compact_sort.h"

namespace floorplan {

KeySet::KeySet(const KeyCut& from, const KeyCut& to) {
  if (!from || (to && *to <= *from)) return;
  cuts_.push_back(*from);
  if (to) cuts_.push_back(*to);
}

KeySet KeySet::unionOf(std::vector<KeyPlace> points) {
  std::erase_if(points, [](const KeyPlace& point) { return point.before == point.after; });
  compactSort(points, &KeyPlace::before);
  KeySet set;
  for (const KeyPlace& point : points) {
    if (!set.cuts_.empty() && set.cuts_.back() >= *point.before)
      set.cuts_.back() = *point.after;
    else
      set.cuts_.insert(set.cuts_.end(), {*point.before, *point.after});
  }
  return set;
}

KeySet KeySet::complement() const {
  KeySet other = *this;
  if (!cuts_.empty() && cuts_[0].empty())
    other.cuts_.erase(other.cuts_.begin());
  else
    other.cuts_.insert(other.cuts_.begin(), "");
  return other;
}

KeySet KeySet::intersect(const KeySet& other) const {
  std::vector<Bytes> cuts;
  std::ranges::set_union(cuts_, other.cuts_, std::back_inserter(cuts));
  KeySet both;
  for (const Bytes cut : cuts) {
    const bool isInside = both.cuts_.size() % 2 == 1;
    if (isInside != (contains(cut) && other.contains(cut))) both.cuts_.emplace_back(cut);
  }
  return both;
}

size_t KeySet::cutsUpTo(Bytes key) const {
  return std::ranges::partition_point(cuts_, [&](Bytes cut) { return cut <= key; }) - cuts_.begin();
}

bool KeySet::contains(Bytes key) const { return cutsUpTo(key) % 2 == 1; }

bool KeySet::overlaps(Bytes min, Bytes max) const {
  const size_t next = cutsUpTo(min);
  return next % 2 == 1 || (next < cuts_.size() && Bytes(cuts_[next]).substr(0, max.size()) <= max);
}

std::optional<std::vector<Bytes>> KeySet::points() const {
  std::vector<Bytes> keys;
  for (size_t i = 0; i < cuts_.size(); i += 2) {
    if (i + 1 == cuts_.size() || cuts_[i + 1] != cuts_[i] + '\0') return std::nullopt;
    keys.emplace_back(cuts_[i]);
  }
  return keys;
}

std::vector<KeySet::Interval> KeySet::numericIntervals() const {
  // A cut is empty, before every key, or a key, or a key and one byte more, just after it.
  const auto firstFrom = [&](size_t cut) -> unsigned __int128 {
    if (cut == cuts_.size()) return static_cast<unsigned __int128>(1) << 64;
    return cuts_[cut].empty() ? 0
                              : static_cast<unsigned __int128>(std::byteswap(load<uint64_t>(Bytes(cuts_[cut])))) +
                                    (cuts_[cut].size() > 8 ? 1 : 0);
  };
  std::vector<Interval> intervals;
  for (size_t i = 0; i < cuts_.size(); i += 2) {
    if (firstFrom(i) < firstFrom(i + 1))
      intervals.push_back({static_cast<uint64_t>(firstFrom(i)), static_cast<uint64_t>(firstFrom(i + 1) - 1)});
  }
  return intervals;
}

}  // namespace floorplan
