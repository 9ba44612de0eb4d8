/* Who may come in: the password, a limit on guessing it, and bans. */
#pragma once

#include "common/net/message.h"
#include "server/allowance.h"
#include "server/bans.h"

enum { DOOR_GUESSERS = 256 };

/* All zero is open to all. Its owner opens and frees the bans. */
typedef struct {
    bool has_password;
    uint8_t salt[SECRET_BYTES];
    PasswordKey key;
    struct {
        uint32_t host;
        Allowance guesses;
    } guessers[DOOR_GUESSERS];
    Bans bans;
} Door;

/* An empty one opens the door. */
void door_set_password(Door *door, const char *password);

/* A fresh one, for a new connection. */
Challenge door_challenge(const Door *door);

/* Judges the answer to a challenge. Someone `known` by a token was let in before, and is again,
 * whatever others at the same address have done since. */
bool door_admits(Door *door, uint32_t host, const Challenge *challenge, const Hello *hello,
                 bool known, double now_s, Reason *refusal);
