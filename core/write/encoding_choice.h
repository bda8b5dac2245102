#pragma once

#include "write/dictionary_builder.h"
#include "write/encoders.h"
#include "write/options.h"

namespace floorplan {

/// A chunk's values, and the encoding that they are written in.
class EncodedValues {
 public:
  /// Tries each candidate on a sample, and takes the one that compresses best. A categorical always has a dictionary,
  /// which starts with its `labels`.
  EncodedValues(const Leaf& leaf, const VectorPtr& values, DictionarySpan labels, const WriteOptions& options);

  Encoding encoding() const { return choice_.encoding; }
  ValueRun run(size_t begin, size_t end) const { return {*flat_, begin, end}; }
  ValueRun all() const { return run(0, flat_->size); }
  /// Null unless the encoding has a dictionary.
  const Vector* entries() const { return usesDictionary(encoding()) ? entries_.get() : nullptr; }
  void append(Output& out, ValueRun values) const { append(out, choice_, values); }

 private:
  struct Choice {
    Encoding encoding = Encoding::Plain;
    /// Of a dictionary's indices, in bits.
    int width = 0;
  };

  std::vector<Choice> candidates(const WriteOptions& options) const;
  double estimateSize(Choice choice, const Compression& compression) const;
  void append(Output& out, Choice choice, ValueRun values) const;

  const Leaf& leaf_;
  VectorPtr flat_;
  VectorPtr entries_;
  Buffer<uint32_t> indices_;
  Choice choice_;
};

}  // namespace floorplan
