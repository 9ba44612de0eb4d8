#include "common/net/password.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { STRETCH_PASSES = 3, STRETCH_BYTES = 4 << 20 };

static_assert(SECRET_BYTES == crypto_pwhash_SALTBYTES, "a salt is a secret");
static_assert(PROOF_BYTES == crypto_auth_BYTES, "a proof is an authenticator");
static_assert(sizeof(PasswordKey) == crypto_auth_KEYBYTES, "the key signs proofs");

static void start_sodium(void) {
    if (sodium_init() < 0)
        abort();
}

PasswordKey password_key(const char *password, const uint8_t salt[SECRET_BYTES]) {
    start_sodium();
    /* Keyboards differ in how they spell an accented letter. */
    char *composed = (char *)utf8proc_NFC((const uint8_t *)password);
    const char *text = composed ? composed : password;
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    PasswordKey key;
    if (crypto_pwhash(key.bytes, sizeof key.bytes, text, length, salt, STRETCH_PASSES,
                      STRETCH_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0)
        abort(); /* out of memory */
    free(composed);
    return key;
}

void password_prove(const PasswordKey *key, const uint8_t nonce[SECRET_BYTES],
                    uint8_t proof[PROOF_BYTES]) {
    crypto_auth(proof, nonce, SECRET_BYTES, key->bytes);
}

bool password_check(const PasswordKey *key, const uint8_t nonce[SECRET_BYTES],
                    const uint8_t proof[PROOF_BYTES]) {
    return crypto_auth_verify(proof, nonce, SECRET_BYTES, key->bytes) == 0;
}

void secret_draw(void *bytes, size_t size) {
    start_sodium();
    randombytes_buf(bytes, size);
}

bool secret_equal(const uint8_t a[SECRET_BYTES], const uint8_t b[SECRET_BYTES]) {
    return sodium_memcmp(a, b, SECRET_BYTES) == 0;
}
