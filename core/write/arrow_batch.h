#pragma once

#include "write/labels.h"

namespace floorplan {

/// Appends a batch without losses as IPC messages: its categoricals' dictionaries, and then the record batch.
void writeArrowBatch(Output& out, const arrow::Schema& schema, std::span<const SharedColumn> columns,
                     const Batch& batch, const Labels& labels);

}  // namespace floorplan
