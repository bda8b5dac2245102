#pragma once

#include "base/json_writer.h"
#include "inspect/inspected.h"
#include "inspect/thrift_node.h"

namespace floorplan {

/// The footer's nodes down to its column chunks, so that reaching any byte of it parses one chunk at most.
std::shared_ptr<const ThriftNode> footerTreeOf(const Inspected& inspected);

/// `TreeNode[]`: of the footer's node at `path`, the children at the positions `wanted`.
void writeFooterNodes(JsonWriter& json, const Inspected& inspected, std::span<const int> path, Range wanted);
/// `TreeNode[]`, each with its children if `isDeep`.
void writeTreeNodes(JsonWriter& json, ThriftPlace place, std::span<const ThriftNode> nodes, bool isDeep);

/// The footer with parquet.thrift's names.
Task<Output> footerJson(const Inspected& inspected);

/// Where a module's ciphertext starts, after its length and nonce. Each byte of it stands for one of the plaintext.
constexpr int64_t kCiphertextOffset = 16;

}  // namespace floorplan
