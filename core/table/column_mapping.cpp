#include "table/column_mapping.h"

#include "base/text.h"

namespace floorplan {
namespace {

class LeafMapper {
 public:
  explicit LeafMapper(const Column& from) : from_(from) {}

  /// `levels` maps the definition levels of `from`'s ancestors, and `repetition` is their greatest repetition level.
  bool map(const Field& from, const Field& to, std::vector<uint8_t> levels, uint8_t repetition) {
    const bool fromIsNullable = levels.size() == from.definedAt;
    if (fromIsNullable && to.definedAt <= levels.back()) return false;
    if (isAlwaysNull(from_, from) && to.shape != Shape::Value)
      return fillWithNulls(from.firstLeaf, to, levels, repetition);
    if (from.shape != to.shape) return false;
    if (fromIsNullable) levels.emplace_back();
    levels.back() = to.definedAt;
    if (from.shape == Shape::Value) {
      sources.push_back({from.firstLeaf, std::move(levels), repetition});
      return true;
    }
    if (from.shape == Shape::Struct || from.shape == Shape::Variant) return mapFields(from, to, levels, repetition);
    levels.push_back(static_cast<uint8_t>(to.definedAt + 1));
    for (size_t i = 0; i < from.children.size(); ++i) {
      if (!map(from.children[i], to.children[i], levels, from.repeatsAt)) return false;
    }
    return true;
  }

  std::vector<LeafSource> sources;

 private:
  bool mapFields(const Field& from, const Field& to, const std::vector<uint8_t>& levels, uint8_t repetition) {
    size_t matched = 0;
    for (const Field& child : to.children) {
      const Field* own = counterpart(to, child, from);
      matched += own ? 1 : 0;
      const bool fits = own ? map(*own, child, levels, repetition)
                            : from.leafCount > 0 && fillWithNulls(from.firstLeaf, child, levels, repetition);
      if (!fits) return false;
    }
    return matched == from.children.size();
  }

  bool fillWithNulls(int sibling, const Field& to, std::vector<uint8_t> levels, uint8_t repetition) {
    const uint8_t parentLevel = levels.back();
    levels.resize(from_.leaves[sibling].maxDefinition + 1, parentLevel);
    sources.insert(sources.end(), to.leafCount, {sibling, levels, repetition});
    return to.definedAt > parentLevel;
  }

  const Column& from_;
};

/// The only field whose name is `name` in any letter case.
const Field* onlyChildLike(const Field& parent, const std::string& name) {
  const auto isLike = [wanted = folded(name)](const Field& child) { return folded(child.name) == wanted; };
  return std::ranges::count_if(parent.children, isLike) == 1 ? &*std::ranges::find_if(parent.children, isLike)
                                                             : nullptr;
}

bool hasSameFields(const Field& a, const Field& b) {
  const auto isSame = [&](const Field& x, const Field& y) {
    const bool hasNames = a.shape == Shape::Struct || a.shape == Shape::Variant;
    return (!hasNames || x.name == y.name) && hasSameFields(x, y);
  };
  return a.shape == b.shape && a.definedAt == b.definedAt && std::ranges::equal(a.children, b.children, isSame);
}

}  // namespace

bool isAlwaysNull(const Column& column, const Field& field) {
  return field.shape == Shape::Value && column.leaves[field.firstLeaf].type.name == "null";
}

const Field* counterpart(const Field& parent, const Field& child, const Field& other) {
  // Going by position first keeps a wide struct quick, and pairs names that repeat.
  const auto position = static_cast<size_t>(&child - parent.children.data());
  if (position < other.children.size() && other.children[position].name == child.name) return &other.children[position];
  if (const Field* exact = other.child(child.name)) return exact;
  return onlyChildLike(parent, child.name) ? onlyChildLike(other, child.name) : nullptr;
}

std::optional<std::vector<LeafSource>> mapLeaves(const Column& from, const Column& to) {
  LeafMapper mapper(from);
  return mapper.map(from.root, to.root, {0}, 0) ? std::optional(std::move(mapper.sources)) : std::nullopt;
}

bool isStoredAlike(const Column& a, const Column& b) {
  return &a == &b ||
         (std::ranges::equal(a.leaves, b.leaves, {}, &Leaf::type, &Leaf::type) && hasSameFields(a.root, b.root));
}

}  // namespace floorplan
