#pragma once

#include <map>

#include "format/encryption.h"
#include "format/schema.h"

namespace floorplan {

constexpr Bytes kMagic = "PAR1";
constexpr Bytes kEncryptedMagic = "PARE";
constexpr int64_t kMagicSize = 4;
/// The footer's length and the magic.
constexpr int64_t kTrailerSize = 8;

inline bool startsWithMagic(Bytes bytes) { return bytes.starts_with(kMagic) || bytes.starts_with(kEncryptedMagic); }

/// Lets the thousands of files in a folder share the schema that they repeat.
class SchemaPool {
 public:
  std::shared_ptr<const Schema> get(std::span<const thrift::Raw<SchemaElement>> elements,
                                    std::span<const KeyValue> metadata = {});

 private:
  std::map<std::string, std::shared_ptr<const Schema>, std::less<>> byBytes_;
};

/// A footer after one pass: the schema is built, and each column chunk's bytes are known.
struct Footer {
  /// As in the file, or as salvage wrote it.
  SharedBytes stored;
  /// The FileMetaData, decrypted, which `meta` points into.
  SharedBytes plain;
  bool isEncrypted = false;
  FileMetaData meta;
  std::shared_ptr<const Schema> schema;
  std::optional<Decryption> decryption;

  /// Parses the footer that `bytes` begins with, and cuts `stored` to its size. Byte positions in a failure count from
  /// `offset`.
  static Footer parse(SharedBytes bytes, int64_t offset, bool isEncrypted, const Keys& keys, SchemaPool& schemas);

  std::span<const KeyValue> keyValues() const {
    return meta.keyValueMetadata ? std::span(*meta.keyValueMetadata) : std::span<const KeyValue>();
  }

  /// A plaintext footer's signature, checked with the footer key if that was given.
  bool signatureFails() const;
};

}  // namespace floorplan
