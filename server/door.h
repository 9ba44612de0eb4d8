/* Who may come in: the password, a limit on guessing it, and bans. */
#pragma once

#include "common/net/address.h"
#include "common/net/message.h"

enum { DOOR_GUESSERS = 256 };

/* Lets something happen a few times at once, and then only at a steady rate. All zero is fresh. */
typedef struct {
    double repaid_s; /* when all that was spent has come back */
} Allowance;

/* Whether there is any left of `burst` uses, of which one comes back every `interval_s`. */
bool allowance_is_left(const Allowance *allowance, int burst, double interval_s, double now_s);
/* Uses one if there is. */
bool allowance_spend(Allowance *allowance, int burst, double interval_s, double now_s);

typedef struct {
    uint32_t host;
    char name[NAME_BYTES]; /* who was there, if that is known */
} Ban;

/* All zero is open to all. */
typedef struct {
    bool has_password;
    uint8_t salt[SECRET_BYTES];
    PasswordKey key;
    struct {
        uint32_t host;
        Allowance guesses;
    } guessers[DOOR_GUESSERS];
    ARRAY(Ban) bans;
} Door;

/* An empty one opens the door. */
void door_set_password(Door *door, const char *password);

Challenge door_challenge(const Door *door);

/* Judges the answer to a challenge. Someone `known` by a token was let in before, and is again,
 * whatever others at the same address have done since. */
bool door_admits(Door *door, uint32_t host, const Challenge *challenge, const Hello *hello,
                 bool known, double now_s, Reason *refusal);

void door_ban(Door *door, uint32_t host, const char *name);
/* By name or by address. Returns whether there was such a ban. */
bool door_unban(Door *door, const char *who);

void door_free(Door *door);
