/* The addresses that may not join. The host's bans are kept in a ledger, and so survive a restart.
 */
#pragma once

#include "common/base/limits.h"
#include "common/base/memory.h"
#include "common/base/path.h"
#include "common/net/address.h"

typedef struct {
    uint32_t host;
    char name[NAME_BYTES]; /* who was there, if that is known */
} Ban;

/* All zero has none, and saves them nowhere. */
typedef struct {
    Path file;
    ARRAY(Ban) all; /* one for each address */
} Bans;

/* Reads the file, if there is one yet. */
bool bans_open(Bans *bans, const char *path, Error *error);
void bans_free(Bans *bans);

/* Bans an address for this run only. */
void bans_add(Bans *bans, uint32_t host, const char *name);

/* Bans it for good. False if that could not be saved, and so holds for this run only. */
bool bans_impose(Bans *bans, uint32_t host, const char *name, Error *error);

/* Lifts the bans on a name or an address. False if there was none, or if that could not be saved.
 */
bool bans_lift(Bans *bans, const char *who, Error *error);

bool bans_include(const Bans *bans, uint32_t host);
