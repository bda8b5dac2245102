#include "codec/aes.h"

#include <mbedtls/aes.h>
#include <mbedtls/gcm.h>

#include <array>

namespace floorplan::aes {
namespace {

unsigned bitsIn(Bytes key) { return static_cast<unsigned>(key.size() * 8); }

struct Gcm {
  mbedtls_gcm_context context{};
  bool ready;

  explicit Gcm(Bytes key) {
    mbedtls_gcm_init(&context);
    ready = mbedtls_gcm_setkey(&context, MBEDTLS_CIPHER_ID_AES, unsignedData(key), bitsIn(key)) == 0;
  }
  Gcm(const Gcm&) = delete;
  Gcm& operator=(const Gcm&) = delete;
  ~Gcm() { mbedtls_gcm_free(&context); }
};

}  // namespace

std::optional<Output> openGcm(Bytes key, Bytes sealed, Bytes aad) {
  Gcm gcm(key);
  if (!gcm.ready || sealed.size() < kNonceSize + kTagSize) return std::nullopt;
  Output plain(sealed.size() - kNonceSize - kTagSize);
  const uint8_t* nonce = unsignedData(sealed);
  const uint8_t* ciphertext = nonce + kNonceSize;
  if (mbedtls_gcm_auth_decrypt(&gcm.context, plain.size(), nonce, kNonceSize, unsignedData(aad), aad.size(),
                               ciphertext + plain.size(), kTagSize, ciphertext, unsignedData(plain.data())) != 0) {
    return std::nullopt;
  }
  return plain;
}

std::optional<Output> openCtr(Bytes key, Bytes sealed) {
  if (sealed.size() < kNonceSize) return std::nullopt;
  std::array<uint8_t, 16> counter{};
  std::memcpy(counter.data(), sealed.data(), kNonceSize);
  counter.back() = 1;
  std::array<uint8_t, 16> keystream{};
  size_t used = 0;
  Output plain(sealed.size() - kNonceSize);
  mbedtls_aes_context context;
  mbedtls_aes_init(&context);
  const bool done = mbedtls_aes_setkey_enc(&context, unsignedData(key), bitsIn(key)) == 0 &&
                    mbedtls_aes_crypt_ctr(&context, plain.size(), &used, counter.data(), keystream.data(),
                                          unsignedData(sealed) + kNonceSize, unsignedData(plain.data())) == 0;
  mbedtls_aes_free(&context);
  return done ? std::optional(std::move(plain)) : std::nullopt;
}

bool verifySignature(Bytes key, Bytes plaintext, Bytes signature, Bytes aad) {
  Gcm gcm(key);
  if (!gcm.ready || signature.size() != kNonceSize + kTagSize) return false;
  Output ciphertext(plaintext.size());
  std::array<uint8_t, kTagSize> tag{};
  return mbedtls_gcm_crypt_and_tag(&gcm.context, MBEDTLS_GCM_ENCRYPT, plaintext.size(), unsignedData(signature),
                                   kNonceSize, unsignedData(aad), aad.size(), unsignedData(plaintext),
                                   unsignedData(ciphertext.data()), kTagSize, tag.data()) == 0 &&
         bytesOf(tag) == signature.substr(kNonceSize);
}

}  // namespace floorplan::aes
