#include "lake/delta_actions.h"

#include <ranges>

#include "base/text.h"
#include "column/value_text.h"
#include "lake/snapshot.h"
#include "table/folder.h"

namespace floorplan::lake {
namespace {

std::string textOf(JsonValue json, Bytes otherwise = "") { return std::string(json.string().value_or(otherwise)); }

std::vector<std::string> textsOf(JsonValue list) {
  std::vector<std::string> texts;
  for (const JsonValue item : list.items()) texts.push_back(textOf(item));
  return texts;
}

std::string pathOfUri(Bytes uri) {
  if (uri.starts_with("file:/")) uri.remove_prefix(uri.starts_with("file:///") ? 7 : 5);
  while (uri.starts_with("./")) uri.remove_prefix(2);
  return uri.contains('%') ? percentDecoded(uri) : std::string(uri);
}

Bytes requirePath(JsonValue action) {
  const std::optional<Bytes> path = action["path"].string();
  if (!path) fail(Cause::LogDamaged, "It has an action without a path.");
  return *path;
}

FileAction parseFileAction(JsonValue json) {
  FileAction action{.size = saneCount(json["size"].integer()),
                    .modificationTime = json["modificationTime"].integer().value_or(0),
                    .statistics = textOf(json["stats"])};
  action.setPath(requirePath(json));
  action.setPartitionValues(json["partitionValues"]);
  action.setVector(json["deletionVector"]);
  return action;
}

}  // namespace

std::optional<std::string> VectorDescriptor::path() const {
  constexpr size_t kUuidDigits = 20;
  if (storageType == "i") return std::nullopt;
  if (storageType == "p") return pathOfUri(pathOrInline);
  if (storageType != "u")
    fail(Cause::Unsupported, "A deletion vector is stored as \"", storageType.substr(0, 20),
         "\", which Floorplan does not know.");
  const Bytes prefix = Bytes(pathOrInline).substr(0, std::max(pathOrInline.size(), kUuidDigits) - kUuidDigits);
  const std::optional<std::string> uuid = decodeZ85(Bytes(pathOrInline).substr(prefix.size()));
  if (!uuid || uuid->size() != 16)
    fail(Cause::LogDamaged, "The log names a deletion vector by something that is no UUID.");
  return message(prefix, prefix.empty() ? "" : "/", "deletion_vector_", valueText(resolveType(element::uuid()), *uuid),
                 ".bin");
}

void FileAction::setPath(Bytes uri) { path = pathOfUri(uri); }

void FileAction::setPartitionValues(JsonValue map) {
  for (const auto& [name, value] : map.members()) {
    std::optional<std::string> text;
    if (!value.isNull()) text = value.string() ? textOf(value) : value.text();
    partitionValues.emplace_back(name, std::move(text));
  }
}

void FileAction::setVector(JsonValue descriptor) {
  if (!descriptor.isObject()) return;
  vector = {textOf(descriptor["storageType"]), textOf(descriptor["pathOrInlineDv"]),
            saneCount(descriptor["offset"].integer()), saneCount(descriptor["sizeInBytes"].integer()).value_or(0),
            saneCount(descriptor["cardinality"].integer()).value_or(0)};
}

void Actions::add(Bytes kind, JsonValue action) {
  if (!action.isObject()) return;
  if (kind == "add") adds.push_back(parseFileAction(action));
  if (kind == "remove") removes.push_back(parseFileAction(action));
  if (kind == "sidecar") sidecars.push_back(pathOfUri(requirePath(action)));
  if (kind == "cdc") changeFiles.push_back(pathOfUri(requirePath(action)));
  if (kind == "protocol") {
    const std::optional<int64_t> version = action["minReaderVersion"].integer();
    if (!version) fail(Cause::LogDamaged, "Its protocol has no reader version.");
    protocol = {*version, textsOf(action["readerFeatures"])};
  }
  if (kind == "metaData") {
    metadata = {textOf(action["format"]["provider"], "parquet"), textOf(action["schemaString"]),
                textsOf(action["partitionColumns"]),
                folded(textOf(action["configuration"]["delta.columnMapping.mode"], "none"))};
  }
  if (kind == "commitInfo") {
    time = action["inCommitTimestamp"].integer().or_else([&] { return action["timestamp"].integer(); });
    operation = action["operation"].string();
  }
}

Actions parseActions(Bytes text) {
  Actions actions;
  bool isEmpty = true;
  for (size_t start = 0, number = 1; start < text.size(); ++number) {
    const Bytes line = text.substr(start, text.find('\n', start) - start);
    if (line.find_first_not_of(" \t\r") != Bytes::npos) {
      const JsonDocument document(line);
      if (!document.root().isObject())
        fail(finding(Cause::LogDamaged, "Its line ", number, " is not a whole JSON object.")
                 .at(Range{0, std::ssize(line)}.shifted(static_cast<int64_t>(start))));
      for (const auto& [kind, action] : document.root().members()) actions.add(kind, action);
      isEmpty = false;
    }
    start += line.size() + 1;
  }
  if (isEmpty) fail(Cause::LogDamaged, "It is empty.");
  return actions;
}

}  // namespace floorplan::lake
