#include "table/manifest.h"

#include <map>

#include "thrift/writer.h"

namespace floorplan {
namespace {

/// What opening found out about a file, which its footer does not say.
struct FileEntry {
  Range extent;
  Range footerBytes;
  bool isEncrypted = false;
  Cause whyRowsAreMissing{};
  /// Where its footer lies in `kFootersSource`.
  Range listedFooter;

  void fields(this auto& self, auto&& f) {
    f(1, "extent", self.extent);
    f(2, "footerBytes", self.footerBytes);
    f(3, "isEncrypted", self.isEncrypted);
    f(4, "whyRowsAreMissing", self.whyRowsAreMissing);
    f(5, "listedFooter", self.listedFooter);
  }
};

struct PartEntry {
  std::string path;
  int32_t source = 0;
  int64_t size = 0;
  bool isRemote = false;
  Anatomy anatomy;
  std::optional<Cause> unreadable;
  std::optional<FileEntry> file;
  std::vector<int64_t> groupRows;
  /// The first part that has the same schema. Only such a part comes with its footer.
  int32_t schemaOf = 0;
  std::optional<Bytes> footer;

  void fields(this auto& self, auto&& f) {
    f(1, "path", self.path);
    f(2, "source", self.source);
    f(3, "size", self.size);
    f(4, "isRemote", self.isRemote);
    f(5, "anatomy", self.anatomy);
    f(6, "unreadable", self.unreadable);
    f(7, "file", self.file);
    f(8, "groupRows", self.groupRows);
    f(9, "schemaOf", self.schemaOf);
    f(10, "footer", self.footer);
  }
};

struct Manifest {
  std::vector<PartEntry> parts;
  TableOptions options;
  int64_t footersSize = 0;

  void fields(this auto& self, auto&& f) {
    f(1, "parts", self.parts);
    f(2, "options", self.options);
    f(3, "footersSize", self.footersSize);
  }
};

Bytes footerOf(const Part& part) { return part.file ? part.file->footer().stored.view : Bytes(); }

/// Makes the files of a table that was read from a manifest.
class ListedFiles : public FileLoader {
 public:
  ListedFiles(const Manifest& manifest, Keys keys)
      : footers_(kFootersSource, manifest.footersSize, false), keys_(std::move(keys)) {
    for (const PartEntry& part : manifest.parts) entries_.push_back(part.file.value_or(FileEntry{}));
  }

  Task<std::shared_ptr<File>> load(int index, const Part& part) override {
    const SharedBytes footer = co_await footers_.read(entries_[index].listedFooter);
    co_return parse(index, part, footer.view);
  }

  std::shared_ptr<File> parse(int index, const Part& part, Bytes stored) {
    const FileEntry& entry = entries_[index];
    Footer footer = Footer::parse(shareCopy(stored), entry.footerBytes.start, entry.isEncrypted, keys_, schemas_);
    auto file = std::make_shared<File>(part.source, entry.extent, entry.footerBytes, std::move(footer));
    file->blameMissingRowsOn(entry.whyRowsAreMissing);
    for (int group = 0; group < file->rowGroupCount(); ++group) file->correctRowCount(group, part.groupRows.at(group));
    return file;
  }

 private:
  Source footers_;
  Keys keys_;
  SchemaPool schemas_;
  std::vector<FileEntry> entries_;
};

}  // namespace

Output writeManifest(const Table& table) {
  Manifest manifest{.options = {table.isFolder(), table.salvages()}};
  for (int column = 0; column < table.columnCount(); ++column) {
    if (table.columns()[column].typesConflict) manifest.options.conflicts.push_back(column);
  }
  std::map<const Schema*, int> firstWith;
  manifest.parts.reserve(table.parts().size());
  for (const Part& part : table.parts()) {
    const auto index = static_cast<int>(manifest.parts.size());
    const Source& source = *part.source;
    PartEntry& entry = manifest.parts.emplace_back(part.path, source.id(), source.size(), source.isRemote(),
                                                   part.anatomy, part.unreadable);
    if (!part.file) continue;
    const File& file = *part.file;
    const Range listed = Range{0, std::ssize(footerOf(part))}.shifted(manifest.footersSize);
    manifest.footersSize = listed.end;
    entry.file = {file.extent(), file.footerBytes(), file.footer().isEncrypted, file.whyRowsAreMissing(), listed};
    entry.groupRows = part.groupRows;
    entry.schemaOf = firstWith.try_emplace(part.schema.get(), index).first->second;
    if (entry.schemaOf == index) entry.footer = footerOf(part);
  }
  return thrift::serialize(manifest);
}

std::shared_ptr<Table> readManifest(Bytes manifest, const Keys& keys) {
  auto listed = thrift::parseOr<Manifest>(Cause::Io, "a table's manifest", manifest);
  auto files = std::make_unique<ListedFiles>(listed, keys);
  std::vector<Part> parts(listed.parts.size());
  for (int index = 0; std::cmp_less(index, parts.size()); ++index) {
    PartEntry& entry = listed.parts[index];
    Part& part = parts[index];
    part.path = std::move(entry.path);
    part.source = std::make_shared<const Source>(entry.source, entry.size, entry.isRemote);
    part.unreadable = entry.unreadable;
    part.anatomy = entry.anatomy;
    part.groupRows = std::move(entry.groupRows);
    if (entry.footer) part.file = files->parse(index, part, *entry.footer);
    if (entry.file) part.schema = parts.at(entry.schemaOf).file->footer().schema;
  }
  return std::make_shared<Table>(std::move(parts), listed.options, std::move(files));
}

std::vector<Output> readFooters(const Table& table, std::span<const Range> ranges) {
  std::vector<int64_t> starts{0};
  for (const Part& part : table.parts()) starts.push_back(starts.back() + std::ssize(footerOf(part)));
  std::vector<Output> answers;
  for (const Range range : ranges) {
    Output& footers = answers.emplace_back();
    size_t part = std::ranges::lower_bound(starts, range.start) - starts.begin();
    for (; part < table.parts().size() && starts[part] < range.end; ++part) footers += footerOf(table.parts()[part]);
    if (std::cmp_not_equal(footers.size(), range.size()))
      fail(Cause::Io, "The table's footers have changed. Open it again.");
  }
  return answers;
}

}  // namespace floorplan
