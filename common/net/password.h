/* Passwords by challenge and response: both ends stretch the password into a key, and the client
 * signs the server's one-time challenge with it. The password itself never travels. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SECRET_BYTES = 16, PROOF_BYTES = 32 };

typedef struct {
    uint8_t bytes[32];
} PasswordKey;

/* Takes some milliseconds, so that guessing from an overheard exchange is slow. Spaces at either
 * end do not count. */
PasswordKey password_key(const char *password, const uint8_t salt[SECRET_BYTES]);

void password_prove(const PasswordKey *key, const uint8_t nonce[SECRET_BYTES],
                    uint8_t proof[PROOF_BYTES]);
bool password_check(const PasswordKey *key, const uint8_t nonce[SECRET_BYTES],
                    const uint8_t proof[PROOF_BYTES]);

/* Unguessable bytes, for salts, nonces and tokens. */
void secret_draw(void *bytes, size_t size);
/* Takes the same time wherever they differ. */
bool secret_equal(const uint8_t a[SECRET_BYTES], const uint8_t b[SECRET_BYTES]);
