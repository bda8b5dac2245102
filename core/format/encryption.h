#pragma once

#include "format/file_metadata.h"

namespace floorplan {

struct ColumnKey {
  std::string column;
  std::string key;

  void fields(this auto& self, auto&& f) {
    f(1, "column", self.column);
    f(2, "key", self.key);
  }
};

/// Keys as the user gives them: in hex.
struct Keys {
  std::optional<std::string> footer;
  std::vector<ColumnKey> columns;
  std::optional<std::string> aadPrefix;

  void fields(this auto& self, auto&& f) {
    f(1, "footer", self.footer);
    f(2, "columns", self.columns);
    f(3, "aadPrefix", self.aadPrefix);
  }
};

/// The parts of a file that are encrypted one by one. The values are the format's.
enum class Module : uint8_t {
  Footer,
  ColumnMetaData,
  DataPage,
  DictionaryPage,
  DataPageHeader,
  DictionaryPageHeader,
  ColumnIndex,
  OffsetIndex,
  BloomFilterHeader,
  BloomFilterBitset,
};

/// One key, bound to its file and to a column chunk's place in it.
struct Cipher {
  std::string key;
  std::string fileAad;
  bool pagesUseCtr = false;
  int rowGroup = 0;
  int leaf = 0;

  /// Decrypts the module that `bytes` begins with: a length, then that many bytes. `page` counts data pages.
  std::optional<Output> open(Module module, Bytes bytes, int page = 0) const;
  std::string aad(Module module, int page) const;
};

/// The size of the module that `bytes` begins with, or 0 if they are too few to tell.
int64_t moduleSize(Bytes bytes);

/// A file's encryption parameters together with the user's keys.
class Decryption {
 public:
  Decryption(const EncryptionAlgorithm& algorithm, std::optional<Bytes> footerKeyMetadata, Keys keys);

  bool usesCtr() const { return usesCtr_; }
  /// These fail with `encrypted`, naming the key, if it was not given.
  Cipher footerCipher() const;
  Cipher chunkCipher(const ColumnCryptoMetaData& crypto, const std::string& path) const;
  /// The same failure for a key that was given and did not decrypt.
  Finding wrongFooterKey() const;
  Finding wrongChunkKey(const ColumnCryptoMetaData& crypto, const std::string& path) const;

 private:
  NeededKey footerNeed() const;
  NeededKey chunkNeed(const ColumnCryptoMetaData& crypto, const std::string& path) const;
  Cipher cipher(const NeededKey& need) const;
  Finding lacking(NeededKey need, bool wrong) const;

  Keys keys_;
  std::optional<std::string> footerKeyMetadata_;
  std::string fileAad_;
  bool usesCtr_;
  bool prefixIsSupplied_;
};

}  // namespace floorplan
