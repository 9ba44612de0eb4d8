/* The drivers and spectators who have been let in. */
#pragma once

#include "server/allowance.h"
#include "server/tape.h"

typedef struct {
    char name[NAME_BYTES]; /* unique on the server */
    uint64_t name_key;
    uint8_t token[SECRET_BYTES];
    bool spectator;
    Remote *remote; /* NULL while a driver is away */
    uint32_t host;
    bool unclaimed; /* the driver of a resumed race, who has yet to arrive */

    Choice choice; /* its colour is always set */
    bool always_ready;

    int car;        /* in the present race, or -1 */
    bool attached;  /* has been told of that race, and so gets snapshots */
    bool loaded;    /* is ready for its countdown */
    double heard_s; /* when the last input came, or the link dropped */

    Cursor cursor;
    bool watching;     /* the cursor is a spectator's: with frames, and delayed */
    int driven_serial; /* the last race in which the client was told that it had a car */
    bool owes_receipt; /* for that race; the cursor waits */
    int copy_file;     /* being sent in answer to the receipt, or -1 */

    Allowance messages, chat;
} Member;

static inline bool member_is_ready(const Member *member) {
    return member->choice.ready || member->always_ready;
}

/* In order of arrival. All zero is empty. */
typedef struct {
    ARRAY(Member *) all;
    int drivers, spectators;
} Members;

/* `name` is one that members_unique_name gave. */
Member *members_add(Members *members, const char *name, bool spectator);
/* Frees the member. */
void members_remove(Members *members, Member *member);
void members_free(Members *members);

/* Names are compared without regard to letter case or to how accents are spelt. */
Member *members_find(const Members *members, const char *name);
Member *members_find_token(const Members *members, const uint8_t token[SECRET_BYTES]);

/* Makes `wanted` a name that no member and no bot of `race` (may be NULL) has, with a suffix. */
void members_unique_name(const Members *members, const RaceSetup *race, const char *wanted,
                         char name[NAME_BYTES]);

/* Closes the recording that it is being sent, if any. */
void member_stop_copy(Member *member);
