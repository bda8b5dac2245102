#include "scan/column_union.h"

#include <algorithm>
#include <array>
#include <map>

#include "format/statistics.h"
#include "scan/widening.h"

namespace floorplan {
namespace {

using SharedColumn = std::shared_ptr<const Column>;

SharedColumn shareColumn(const File& file, int index) { return {file.footer().schema, &file.schema().columns[index]}; }

SharedColumn flatColumn(SchemaElement element, const std::string& name) {
  return std::make_shared<const Column>(makeColumn(std::move(element), name));
}

bool isAlwaysNull(const Column& column) { return column.isFlat() && column.typeName() == "null"; }

/// The same column, optional wherever the format allows, so that it can hold any file's nulls.
SharedColumn madeNullable(const Column& column, bool throughout) {
  std::vector<SchemaElement> elements = elementsOf(std::array{&column});
  for (size_t i = 1; i < (throughout ? elements.size() : 2); ++i) {
    const bool isMapKey =
        i > 2 && elements[i - 1].repetitionType == Repetition::Repeated && annotationOf(elements[i - 2]).map;
    if (elements[i].repetitionType != Repetition::Repeated && !isMapKey)
      elements[i].repetitionType = Repetition::Optional;
  }
  return std::make_shared<const Column>(std::move(Schema(std::move(elements)).columns[0]));
}

bool holds(const Column& wide, const Column& narrow) {
  const auto sameType = [](const Leaf& a, const Leaf& b) { return a.type == b.type; };
  return std::ranges::equal(wide.leaves, narrow.leaves, sameType) && mapLevels(narrow, wide);
}

const Field& leafField(const Field& field, int leaf) {
  const auto holdsLeaf = [&](const Field& child) { return leaf < child.firstLeaf + child.leafCount; };
  return field.children.empty() ? field : leafField(*std::ranges::find_if(field.children, holdsLeaf), leaf);
}

/// Gives each of `own`'s leaves, among its `elements`, a type that holds `other`'s too.
bool widenLeaves(const Column& own, const Column& other, std::span<SchemaElement> elements) {
  for (int leaf = 0; std::cmp_less(leaf, own.leaves.size()); ++leaf) {
    const ValueType& a = own.leaves[leaf].type;
    const ValueType& b = other.leaves[leaf].type;
    if (a == b || b.name == "null") continue;
    std::optional<SchemaElement> wider =
        a.name == "null" ? other.elements[leafField(other.root, leaf).element] : widerType(a, b);
    if (!wider) return false;
    SchemaElement& element = elements[leafField(own.root, leaf).element];
    wider->name = element.name;
    wider->repetitionType = element.repetitionType;
    element = std::move(*wider);
  }
  return true;
}

/// A column that holds the values of both, or null if they conflict.
SharedColumn unite(const SharedColumn& a, const SharedColumn& b) {
  if (holds(*a, *b)) return a;
  if (holds(*b, *a)) return b;
  const SharedColumn nullable = madeNullable(*a, true);
  if (!mapLevels(*b, *nullable)) return nullptr;
  std::vector<SchemaElement> elements = elementsOf(std::array{nullable.get()});
  if (!widenLeaves(*nullable, *b, std::span(elements).subspan(1))) return nullptr;
  return std::make_shared<const Column>(std::move(Schema(std::move(elements)).columns[0]));
}

/// A finer unit of time has a shorter reach. That of nanoseconds, from 1677 to 2262, must be shown to be enough.
bool timesFit(const File& file, int leaf, const ValueType& wide) {
  const ValueType& type = file.schema().leaf(leaf).type;
  if (wide.kind != Kind::Timestamp || type == wide || type.name == "null") return true;
  for (int g = 0; g < file.rowGroupCount(); ++g) {
    const std::optional<Chunk> chunk = file.outline(g, leaf);
    const Bounds bounds = chunk ? boundsOf(*chunk) : Bounds{};
    if (!bounds.min && wide.unit == TimeUnit::Nanos && (!chunk || bounds.nulls != chunk->meta.numValues)) return false;
    Output scratch;
    const auto fits = [&](Bytes bound) {
      return attempt([&] { appendConverted(scratch, type, wide, bound); }).has_value();
    };
    if (bounds.min && (!fits(*bounds.min) || !fits(*bounds.max))) return false;
  }
  return true;
}

constexpr const char* kMissing = "missing";

/// The files that have one type for a column, or lack it.
struct Version {
  std::string type;
  std::vector<Part*> parts;

  std::string differenceFrom(const Version& usual, const std::string& column) const {
    if (type == kMissing) return "lacks " + column;
    return usual.type == kMissing ? "has " + column : message(column, " is ", type);
  }
};

class ColumnUnion {
 public:
  ColumnUnion(std::span<Part> parts, Findings& drift) : parts_(parts), drift_(drift) {}

  std::vector<TableColumn> run() {
    matchByName();
    for (int c = 0; std::cmp_less(c, columns_.size()) && parts_.size() > 1; ++c) {
      SharedColumn& column = columns_[c].column;
      const SharedColumn united = unitedType(c);
      column = united ? united : flatColumn(element::string(), column->name());
      noteDifferences(c, !united);
    }
    return std::move(columns_);
  }

 private:
  void matchByName() {
    // Where a file repeats a name, its second column of that name joins the others' second.
    std::map<std::pair<Bytes, int>, int> positions;
    for (Part& part : parts_) {
      std::map<Bytes, int> seen;
      for (int i = 0; part.file && std::cmp_less(i, part.file->schema().columns.size()); ++i) {
        auto position = static_cast<int>(columns_.size());
        const Bytes name = part.file->schema().columns[i].name();
        if (parts_.size() > 1) position = positions.try_emplace({name, seen[name]++}, position).first->second;
        if (std::cmp_equal(position, columns_.size())) columns_.push_back({shareColumn(*part.file, i)});
        part.columnOf.resize(columns_.size(), -1);
        part.columnOf[position] = i;
      }
    }
    for (Part& part : parts_) part.columnOf.resize(columns_.size(), -1);
  }

  const Column* storedIn(const Part& part, int c) const {
    return part.columnOf[c] < 0 ? nullptr : &part.file->schema().columns[part.columnOf[c]];
  }

  SharedColumn unitedType(int c) const {
    SharedColumn united;
    bool needsNull = false;
    for (const Part& part : parts_) {
      const Column* stored = storedIn(part, c);
      needsNull |= part.file && (!stored || isAlwaysNull(*stored));
      if (!stored || isAlwaysNull(*stored) || stored == united.get()) continue;
      const SharedColumn own = shareColumn(*part.file, part.columnOf[c]);
      united = united ? unite(united, own) : own;
      if (!united) return nullptr;
    }
    if (!united) return columns_[c].column;
    for (const Part& part : parts_) {
      const Column* stored = storedIn(part, c);
      for (int leaf = 0; stored && !isAlwaysNull(*stored) && leaf < std::ssize(stored->leaves); ++leaf) {
        if (!timesFit(*part.file, stored->firstLeaf + leaf, united->leaves[leaf].type)) return nullptr;
      }
    }
    if (needsNull && united->root.definedAt == 0) united = madeNullable(*united, false);
    // A bare repeated field has no way to be null.
    return needsNull && united->root.definedAt == 0 ? nullptr : united;
  }

  std::vector<Version> versionsOf(int c) const {
    std::vector<Version> versions;
    // Files with one schema share its columns, so a type is spelled again only where the column changes.
    const Column* spelled = nullptr;
    std::string type = kMissing;
    for (Part& part : parts_) {
      if (!part.file) continue;
      const Column* stored = storedIn(part, c);
      if (std::exchange(spelled, stored) != stored) type = stored ? stored->typeName() : kMissing;
      const auto known = std::ranges::find(versions, type, &Version::type);
      (known == versions.end() ? versions.emplace_back(type) : *known).parts.push_back(&part);
    }
    return versions;
  }

  /// The files that differ are those that are not like most.
  void noteDifferences(int c, bool conflicts) {
    const Column& column = *columns_[c].column;
    const std::vector<Version> versions = versionsOf(c);
    if (versions.size() < 2 && !conflicts) return;
    const auto usual = std::ranges::max_element(versions, {}, [](const Version& each) { return each.parts.size(); });
    Finding note = finding(Cause::SchemaDrift, "Column ", column.name());
    for (const Version& version : versions) {
      std::vector<std::string> paths;
      for (Part* part : version.parts) {
        paths.push_back(part->path);
        if (&version != &*usual) part->differences.push_back(version.differenceFrom(*usual, column.name()));
        // A column of the null type holds nothing, and reads as one that is not there.
        if (version.type == "null") part->columnOf[c] = -1;
      }
      if (&version != &*usual && !note.file) note.file = paths[0];
      note.message +=
          message(&version == versions.data() ? " is " : "; it is ", version.type, " in ",
                  &version == &*usual && paths.size() > 2 ? message(paths.size(), " files") : listed(paths));
    }
    note.message += conflicts ? ". Its types conflict, so it is shown and written as text."
                              : ". It is shown as " + column.typeName() + ".";
    note.column = column.name();
    drift_.push_back(note.as(Severity::Warning));
  }

  std::span<Part> parts_;
  Findings& drift_;
  std::vector<TableColumn> columns_;
};

}  // namespace

std::vector<TableColumn> uniteColumns(std::span<Part> parts, Findings& drift) {
  return ColumnUnion(parts, drift).run();
}

}  // namespace floorplan
