#include "format/encryption.h"

#include <algorithm>

#include "base/text.h"
#include "codec/aes.h"

namespace floorplan {
namespace {

/// Nothing unless it is an AES key: 16, 24 or 32 bytes.
std::optional<std::string> keyFromHex(std::string_view hex) {
  return hex.size() == 32 || hex.size() == 48 || hex.size() == 64 ? fromHex(hex) : std::nullopt;
}

std::optional<std::string> spelled(std::optional<Bytes> keyMetadata) {
  return keyMetadata && !keyMetadata->empty() ? std::optional(binaryText(*keyMetadata)) : std::nullopt;
}

std::string describe(const NeededKey& need) {
  const std::string which = need.column ? message("the key for column ", *need.column) : "the footer key";
  return need.keyMetadata ? message(which, " (key metadata: ", cutAtCharacter(*need.keyMetadata, 200), ")") : which;
}

}  // namespace

int64_t moduleSize(Bytes bytes) { return bytes.size() < 4 ? 0 : int64_t{4} + load<uint32_t>(bytes); }

std::string Cipher::aad(Module module, int page) const {
  std::string text = fileAad + static_cast<char>(module);
  const auto addOrdinal = [&](int ordinal) { text += bytesOf(static_cast<uint16_t>(ordinal)); };
  if (module == Module::Footer) return text;
  addOrdinal(rowGroup);
  addOrdinal(leaf);
  if (module == Module::DataPage || module == Module::DataPageHeader) addOrdinal(page);
  return text;
}

std::optional<Output> Cipher::open(Module module, Bytes bytes, int page) const {
  const int64_t size = moduleSize(bytes);
  if (size == 0 || std::cmp_greater(size, bytes.size())) return std::nullopt;
  const Bytes sealed = bytes.substr(4, static_cast<size_t>(size) - 4);
  const bool isPage = module == Module::DataPage || module == Module::DictionaryPage;
  return isPage && pagesUseCtr ? aes::openCtr(key, sealed) : aes::openGcm(key, sealed, aad(module, page));
}

Decryption::Decryption(const EncryptionAlgorithm& algorithm, std::optional<Bytes> footerKeyMetadata, Keys keys)
    : keys_(std::move(keys)), footerKeyMetadata_(spelled(footerKeyMetadata)), usesCtr_(algorithm.aesGcmCtrV1) {
  const auto& parameters = usesCtr_ ? algorithm.aesGcmCtrV1 : algorithm.aesGcmV1;
  if (!parameters) fail(Cause::Unsupported, "The file is encrypted with an algorithm that Floorplan does not know.");
  prefixIsSupplied_ = parameters->supplyAadPrefix.value_or(false);
  fileAad_ = prefixIsSupplied_ ? keys_.aadPrefix.value_or("") : std::string(parameters->aadPrefix.value_or(""));
  if (!prefixIsSupplied_ && keys_.aadPrefix && parameters->aadPrefix && *keys_.aadPrefix != fileAad_) {
    Finding other = finding(Cause::Encrypted, "The file's AAD prefix is not the one given: it may be another file.");
    other.neededKeys = {{.role = KeyRole::AadPrefix, .wrong = true}};
    fail(other.advising("Give the right prefix, or none."));
  }
  fileAad_ += parameters->aadFileUnique.value_or("");
}

NeededKey Decryption::footerNeed() const { return {.role = KeyRole::Footer, .keyMetadata = footerKeyMetadata_}; }

NeededKey Decryption::chunkNeed(const ColumnCryptoMetaData& crypto, const std::string& path) const {
  if (!crypto.encryptionWithColumnKey) return footerNeed();
  return {.role = KeyRole::Column, .column = path, .keyMetadata = spelled(crypto.encryptionWithColumnKey->keyMetadata)};
}

Finding Decryption::lacking(NeededKey need, bool wrong) const {
  need.wrong = wrong;
  const char* prefix = !prefixIsSupplied_ ? "" : wrong ? ", or the AAD prefix is" : " and the AAD prefix";
  Finding lack =
      wrong ? finding(Cause::Encrypted, "The file is encrypted, and ", describe(need), " is wrong", prefix, ".")
            : finding(Cause::Encrypted, "The file is encrypted, and needs ", describe(need), prefix, ".");
  lack.neededKeys = {need};
  if (prefixIsSupplied_) lack.neededKeys->push_back({.role = KeyRole::AadPrefix, .wrong = wrong});
  return lack;
}

Cipher Decryption::cipher(const NeededKey& need) const {
  std::optional<std::string> hex = keys_.footer;
  if (need.column) {
    // A key given for a top-level column serves its leaves, unless one has its own.
    auto given = std::ranges::find(keys_.columns, *need.column, &ColumnKey::column);
    const auto isParent = [&](const ColumnKey& key) { return need.column->starts_with(key.column + "."); };
    if (given == keys_.columns.end()) given = std::ranges::find_if(keys_.columns, isParent);
    hex = given == keys_.columns.end() ? std::nullopt : std::optional(given->key);
  }
  if (!hex || (prefixIsSupplied_ && !keys_.aadPrefix)) fail(lacking(need, false));
  std::optional<std::string> key = keyFromHex(*hex);
  if (!key) fail(lacking(need, true).advising("A key is 16, 24 or 32 bytes: 32, 48 or 64 hex digits."));
  return {.key = std::move(*key), .fileAad = fileAad_, .pagesUseCtr = usesCtr_};
}

Cipher Decryption::footerCipher() const { return cipher(footerNeed()); }

Cipher Decryption::chunkCipher(const ColumnCryptoMetaData& crypto, const std::string& path) const {
  return cipher(chunkNeed(crypto, path));
}

Finding Decryption::wrongFooterKey() const {
  Finding wrong = lacking(footerNeed(), true);
  wrong.message += " If it is right, the footer is damaged, or is in DuckDB's own scheme of encryption.";
  return wrong.advising(
      "Check the key. A file that DuckDB encrypted can be read only by DuckDB, and a damaged footer by nothing.");
}

Finding Decryption::wrongChunkKey(const ColumnCryptoMetaData& crypto, const std::string& path) const {
  return lacking(chunkNeed(crypto, path), true);
}

}  // namespace floorplan
