#include "table/column_union.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "format/statistics.h"
#include "table/column_mapping.h"
#include "table/type_union.h"
#include "table/widening.h"

namespace floorplan {
namespace {

SharedColumn shareColumn(const Part& part, int index) { return {part.schema, &part.schema->columns[index]}; }

bool chunksFit(const File& file, int leaf, const ValueType& wide) {
  const ValueType& type = file.schema().leaf(leaf).type;
  const bool mayBeInexact = needsProof(type, wide) || (wide.isTemporal() && type.unit != wide.unit);
  for (int g = 0; mayBeInexact && g < file.rowGroupCount(); ++g) {
    const std::optional<Chunk> chunk = file.outline(g, leaf);
    const Bounds bounds = chunk ? boundsOf(*chunk) : Bounds{};
    const bool hasNoValues = chunk && bounds.nulls.value_or(0) == chunk->meta.numValues;
    if (bounds.min ? !fitsExactly(type, wide, *bounds.min, *bounds.max) : needsProof(type, wide) && !hasNoValues)
      return false;
  }
  return true;
}

/// Whether the file's bounds show that its values are exact in `wide`, wherever that is in doubt.
bool valuesFit(const File& file, const Column& stored, const Column& wide) {
  if (isStoredAlike(stored, wide)) return true;
  const auto sources = mapLeaves(stored, wide);
  for (size_t leaf = 0; sources && leaf < sources->size(); ++leaf) {
    const LeafSource& source = (*sources)[leaf];
    const bool hasValues =
        source.definitions.back() == wide.leaves[leaf].maxDefinition && stored.leaves[source.leaf].type.name != "null";
    if (hasValues && !chunksFit(file, stored.firstLeaf + source.leaf, wide.leaves[leaf].type)) return false;
  }
  return sources.has_value();
}

/// A file that is written has one calendar for all its columns, so a table must too.
void settleCalendar(std::span<TableColumn> columns) {
  std::set<std::pair<bool, bool>> seen;
  for (const TableColumn& column : columns) {
    for (const Leaf& leaf : column.column->leaves) {
      if (leaf.type.dependsOnCalendar()) seen.emplace(leaf.type.kind == Kind::Int96, leaf.type.hasLegacyCalendar);
    }
  }
  const auto isMixed = [&](bool isInt96) { return seen.contains({isInt96, true}) && seen.contains({isInt96, false}); };
  if (!isMixed(true) && !isMixed(false)) return;
  for (TableColumn& column : columns) column.column = withModernCalendar(*column.column);
}

/// The names, in lower case, that some file has in two letter cases. Only these are told apart by their case.
std::set<std::string> caseSensitiveNames(std::span<const Part> parts) {
  std::set<std::string> names;
  const Schema* last = nullptr;
  for (const Part& part : parts) {
    if (!part.schema || std::exchange(last, part.schema.get()) == part.schema.get()) continue;
    std::map<std::string, Bytes> spellings;
    for (const Column& column : last->columns) {
      const auto [known, isNew] = spellings.try_emplace(folded(column.name()), column.name());
      if (known->second != column.name()) names.insert(known->first);
    }
  }
  return names;
}

/// A type's name, and what else tells two files' columns apart.
std::string describeType(const Column& column) {
  std::string text = column.typeName();
  for (const Leaf& leaf : column.leaves) {
    if (!leaf.type.crs.empty()) text += message(" (", cutAtCharacter(leaf.type.crs, 200), ")");
  }
  return text;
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
  ColumnUnion(std::span<Part> parts, std::span<const int32_t> conflicts, Findings& drift)
      : parts_(parts), conflicts_(conflicts), drift_(drift) {}

  std::vector<TableColumn> run() {
    matchByName();
    for (int c = 0; std::cmp_less(c, columns_.size()) && parts_.size() > 1; ++c) {
      SharedColumn& column = columns_[c].column;
      const SharedColumn united = std::ranges::contains(conflicts_, c) ? nullptr : unitedType(c);
      columns_[c].typesConflict = !united;
      column = united ? united : std::make_shared<const Column>(makeColumn(element::string(), column->name()));
      noteDifferences(c, !united);
    }
    if (parts_.size() > 1) settleCalendar(columns_);
    return std::move(columns_);
  }

 private:
  void matchByName() {
    // Where a file repeats a name, its second column of that name joins the others' second.
    std::map<std::pair<std::string, int>, int> positions;
    const std::set<std::string> sensitive = parts_.size() > 1 ? caseSensitiveNames(parts_) : std::set<std::string>();
    std::map<const Schema*, const Part*> firstWith;
    for (Part& part : parts_) {
      const Part* first = firstWith.try_emplace(part.schema.get(), &part).first->second;
      if (first != &part) {
        part.columnOf = first->columnOf;
        continue;
      }
      std::map<Bytes, int> seen;
      for (int i = 0; part.schema && std::cmp_less(i, part.schema->columns.size()); ++i) {
        auto position = static_cast<int>(columns_.size());
        if (parts_.size() > 1) {
          const std::string& name = part.schema->columns[i].name();
          const std::string lower = folded(name);
          position =
              positions.try_emplace({sensitive.contains(lower) ? name : lower, seen[name]++}, position).first->second;
        }
        if (std::cmp_equal(position, columns_.size())) columns_.push_back({shareColumn(part, i)});
        part.columnOf.resize(columns_.size(), -1);
        part.columnOf[position] = i;
      }
    }
    for (Part& part : parts_) part.columnOf.resize(columns_.size(), -1);
  }

  const Column* storedIn(const Part& part, int c) const {
    return part.columnOf[c] < 0 ? nullptr : &part.schema->columns[part.columnOf[c]];
  }

  SharedColumn unitedType(int c) const {
    SharedColumn united = columns_[c].column;
    bool needsNull = false;
    for (const Part& part : parts_) {
      const Column* stored = storedIn(part, c);
      if (stored && stored != united.get()) united = uniteTypes(united, shareColumn(part, part.columnOf[c]));
      if (!united) return nullptr;
      needsNull |= part.schema && part.columnOf[c] < 0;
    }
    if (needsNull && united->root.definedAt == 0) united = madeNullable(*united);
    for (const Part& part : parts_) {
      const Column* stored = storedIn(part, c);
      if (stored && part.file && !valuesFit(*part.file, *stored, *united)) return nullptr;
    }
    return united;
  }

  std::vector<Version> versionsOf(int c) const {
    std::vector<Version> versions;
    // Files with one schema share its columns, so a type is spelled again only where the column changes.
    const Column* spelled = nullptr;
    std::string type = kMissing;
    for (Part& part : parts_) {
      if (!part.schema) continue;
      const Column* stored = storedIn(part, c);
      if (std::exchange(spelled, stored) != stored) type = stored ? describeType(*stored) : kMissing;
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
  std::span<const int32_t> conflicts_;
  Findings& drift_;
  std::vector<TableColumn> columns_;
};

}  // namespace

std::vector<TableColumn> uniteColumns(std::span<Part> parts, std::span<const int32_t> conflicts, Findings& drift) {
  return ColumnUnion(parts, conflicts, drift).run();
}

}  // namespace floorplan
