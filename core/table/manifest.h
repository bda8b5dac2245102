#pragma once

#include "table/table.h"

/// A table's manifest says which files it has and how many rows each holds, and leaves out their footers. From it,
/// another worker has the same table without finding, checking or rebuilding anything again, and loads a footer only
/// when it is given rows of that file.
///
/// Such a worker reads footers as it reads anything else, from a source: `kFootersSource`, which is all of the table's
/// footers one after another. The host serves it from the worker that opened the table.
namespace floorplan {

constexpr int kFootersSource = -1;

Output writeManifest(const Table& table);
std::shared_ptr<Table> readManifest(Bytes manifest, const Keys& keys);

/// The bytes of each range of `kFootersSource`. A range must begin and end between footers.
std::vector<Output> readFooters(const Table& table, std::span<const Range> ranges);

}  // namespace floorplan
