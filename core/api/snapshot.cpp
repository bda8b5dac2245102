#include "api/snapshot.h"

#include "thrift/writer.h"

namespace floorplan {
namespace {

struct FileSnapshot {
  Range extent;
  Range footerBytes;
  Bytes footer;
  bool isEncrypted = false;
  Cause whyRowsAreMissing{};
  std::vector<int64_t> groupRows;

  void fields(this auto& self, auto&& f) {
    f(1, "extent", self.extent);
    f(2, "footerBytes", self.footerBytes);
    f(3, "footer", self.footer);
    f(4, "isEncrypted", self.isEncrypted);
    f(5, "whyRowsAreMissing", self.whyRowsAreMissing);
    f(6, "groupRows", self.groupRows);
  }
};

struct PartSnapshot {
  std::string path;
  int32_t source = 0;
  int64_t size = 0;
  bool isRemote = false;
  Anatomy anatomy;
  std::optional<Cause> unreadable;
  std::optional<FileSnapshot> file;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "source", self.source);
    f(3, "size", self.size);
    f(4, "isRemote", self.isRemote);
    f(5, "anatomy", self.anatomy);
    f(6, "unreadable", self.unreadable);
    f(7, "file", self.file);
  }
};

struct Snapshot {
  std::vector<PartSnapshot> parts;
  bool isFolder = false;
  bool salvage = false;

  void fields(this auto& self, auto&& f) {
    f(1, "parts", self.parts);
    f(2, "isFolder", self.isFolder);
    f(3, "salvage", self.salvage);
  }
};

FileSnapshot snapshotOf(const File& file) {
  FileSnapshot snapshot{file.extent(), file.footerBytes(), file.footer().stored.view, file.footer().isEncrypted,
                        file.whyRowsAreMissing()};
  for (int group = 0; group < file.rowGroupCount(); ++group) snapshot.groupRows.push_back(file.rowGroup(group).numRows);
  return snapshot;
}

std::shared_ptr<File> restore(const FileSnapshot& snapshot, std::shared_ptr<const Source> source, const Keys& keys,
                              SchemaPool& schemas) {
  Footer footer =
      Footer::parse(shareCopy(snapshot.footer), snapshot.footerBytes.start, snapshot.isEncrypted, keys, schemas);
  auto file = std::make_shared<File>(std::move(source), snapshot.extent, snapshot.footerBytes, std::move(footer));
  file->blameMissingRowsOn(snapshot.whyRowsAreMissing);
  for (int group = 0; group < file->rowGroupCount(); ++group)
    file->correctRowCount(group, snapshot.groupRows.at(group));
  return file;
}

}  // namespace

Output takeSnapshot(const Table& table) {
  Snapshot snapshot{.isFolder = table.isFolder(), .salvage = table.salvages()};
  for (const Part& part : table.parts()) {
    snapshot.parts.push_back(
        {part.path, part.source->id(), part.source->size(), part.source->isRemote(), part.anatomy, part.unreadable});
    if (part.file) snapshot.parts.back().file = snapshotOf(*part.file);
  }
  return thrift::serialize(snapshot);
}

std::shared_ptr<Table> restoreSnapshot(Bytes bytes, const Keys& keys) {
  const auto snapshot = thrift::parseOr<Snapshot>(Cause::Io, "a table's snapshot", bytes);
  SchemaPool schemas;
  std::vector<Part> parts;
  for (const PartSnapshot& part : snapshot.parts) {
    const auto source = std::make_shared<const Source>(part.source, part.size, part.isRemote);
    parts.push_back({part.path, source, part.file ? restore(*part.file, source, keys, schemas) : nullptr,
                     part.unreadable, part.anatomy});
  }
  return std::make_shared<Table>(std::move(parts), snapshot.isFolder, snapshot.salvage);
}

}  // namespace floorplan
