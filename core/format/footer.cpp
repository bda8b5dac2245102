#include "format/footer.h"

#include <ranges>

#include "base/limits.h"
#include "codec/aes.h"
#include "format/writer_metadata.h"

namespace floorplan {
namespace {

constexpr int64_t kSignatureSize = aes::kNonceSize + aes::kTagSize;

template <class T>
int64_t parseAt(Bytes bytes, int64_t offset, T& record) {
  const thrift::Outcome outcome = thrift::parse(bytes, record);
  const auto size = static_cast<int64_t>(outcome.size);
  if (!outcome) {
    fail(Cause::FooterDamaged, "Expected a footer from byte ", offset, ", found ", *outcome.problem, " at byte ",
         offset + size, ".");
  }
  return size;
}

/// A folder's files may each have a footer key of their own, so several may be given, with commas between them.
std::vector<Keys> footerKeyChoices(const Keys& keys) {
  if (!keys.footer || keys.footer->empty()) return {keys};
  std::vector<Keys> choices;
  for (const auto key : std::views::split(*keys.footer, ','))
    choices.push_back({std::string(key.begin(), key.end()), keys.columns, keys.aadPrefix});
  return choices;
}

/// Takes the key that the footer was signed with, if any of them was.
void chooseSigningKey(Footer& footer, const EncryptionAlgorithm& algorithm, const Keys& keys) {
  const std::vector<Keys> choices = footerKeyChoices(keys);
  for (const Keys& choice : choices) {
    footer.decryption.emplace(algorithm, footer.meta.footerSigningKeyMetadata, choice);
    if (choices.size() == 1 || !footer.signatureFails()) return;
  }
}

void decrypt(Footer& footer, int64_t offset, const Keys& keys) {
  FileCryptoMetaData crypto;
  const int64_t cryptoSize = parseAt(footer.stored.view, offset, crypto);
  const Bytes module = footer.stored.view.substr(static_cast<size_t>(cryptoSize));
  if (moduleSize(module) == 0 || std::cmp_greater(moduleSize(module), module.size())) {
    fail(Cause::FooterDamaged, "Expected an encrypted footer at byte ", offset + cryptoSize, ", found too few bytes.");
  }
  std::optional<Output> plain;
  for (const Keys& choice : footerKeyChoices(keys)) {
    const Decryption& decryption = footer.decryption.emplace(crypto.encryptionAlgorithm, crypto.keyMetadata, choice);
    plain = decryption.footerCipher().open(Module::Footer, module);
    if (plain) break;
  }
  if (!plain) fail(footer.decryption->wrongFooterKey());
  footer.plain = share(std::move(*plain));
  footer.stored = footer.stored.slice(0, cryptoSize + moduleSize(module));
}

void checkRowGroups(const Footer& footer) {
  int64_t rows = 0;
  for (const RowGroup& group : footer.meta.rowGroups) {
    if (group.numRows < 0)
      fail(Cause::FooterDamaged, "Expected a row group's count of rows, found ", group.numRows, ".");
    if (group.numRows > limits::kRows - rows) fail(Cause::TooLarge, "The footer claims over ", limits::kRows, " rows.");
    rows += group.numRows;
    const bool isEmpty = group.numRows == 0 && group.columns.empty();
    if (!isEmpty && std::cmp_not_equal(group.columns.size(), footer.schema->leafCount())) {
      fail(Cause::FooterDamaged, "Expected ", footer.schema->leafCount(), " column chunks in each row group, found ",
           group.columns.size(), ".");
    }
  }
}

}  // namespace

std::shared_ptr<const Schema> SchemaPool::get(std::span<const thrift::Raw<SchemaElement>> elements,
                                              std::span<const KeyValue> metadata) {
  if (elements.size() > limits::kSchemaElements) {
    fail(Cause::TooLarge, "The schema has ", elements.size(), " elements; the limit is ", limits::kSchemaElements, ".");
  }
  std::string bytes;
  for (const auto& element : elements) bytes += element.bytes;
  bytes += refiningPart(metadata);
  if (const auto known = byBytes_.find(bytes); known != byBytes_.end()) return known->second;
  std::vector<SchemaElement> parsed;
  const thrift::Outcome outcome = thrift::withReader(bytes, [&](thrift::Reader& reader) {
    while (parsed.size() < elements.size()) reader.read(parsed.emplace_back());
  });
  if (!outcome) fail(Cause::FooterDamaged, "Expected a schema element, found ", *outcome.problem, ".");
  auto schema = std::make_shared<Schema>(std::move(parsed));
  refineSchema(*schema, metadata);
  return byBytes_[std::move(bytes)] = std::move(schema);
}

Footer Footer::parse(SharedBytes bytes, int64_t offset, bool isEncrypted, const Keys& keys, SchemaPool& schemas) {
  Footer footer{.stored = bytes, .plain = std::move(bytes), .isEncrypted = isEncrypted};
  if (isEncrypted) decrypt(footer, offset, keys);
  footer.plain = footer.plain.slice(0, parseAt(footer.plain.view, offset, footer.meta));
  if (!isEncrypted) {
    const auto& algorithm = footer.meta.encryptionAlgorithm;
    footer.stored = footer.stored.slice(0, footer.plain.size() + (algorithm ? kSignatureSize : 0));
    if (algorithm) chooseSigningKey(footer, *algorithm, keys);
  }
  footer.schema = schemas.get(footer.meta.schema, footer.keyValues());
  checkRowGroups(footer);
  return footer;
}

bool Footer::signatureFails() const {
  if (!decryption || isEncrypted) return false;
  const Result<Cipher> cipher = attempt([&] { return decryption->footerCipher(); });
  return cipher && !aes::verifySignature(cipher->key, plain.view, stored.view.substr(plain.view.size()),
                                         cipher->aad(Module::Footer, 0));
}

}  // namespace floorplan
