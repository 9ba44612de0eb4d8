/* A client's part in one race: the recording that it builds from what arrives, and for a driver the
 * prediction and the autopilot. It has no socket: link.c feeds it and sends for it. */
#pragma once

#include "client/link/link.h"
#include "common/ai/bots.h"
#include "common/base/file.h"
#include "common/net/message.h"
#include "common/replay/writer.h"

typedef struct {
    LinkRace race; /* first, so that a pointer to it is one to the whole; set up with the header */
    _Atomic int holders;
    const LinkOptions *options; /* the link's, and not used after stint_close */
    Ration *ration;             /* likewise */
    RaceStart start;
    int skill;

    Writer *writer; /* NULL once no more can come */
    Sink *sink;
    uint64_t next_offset;
    int frames;
    FileDraft copy;     /* the server's file, on its way */
    uint64_t copy_room; /* how much more of it may come; 0 unless it is awaited */
    bool has_copy;
    Error warning; /* empty if there is none */

    Prediction *prediction;
    Bots *autopilot;
    bool loaded;
    double played_s, played_at_s; /* a spectator's place in the race, and when it was there */
} Stint;

/* `skill` is the autopilot's. Release it with link_race_release, after stint_close. */
Stint *stint_create(const LinkOptions *options, Ration *ration, RaceStart start, int serial,
                    int skill);

/* The link has been made again within the same race. */
void stint_rejoin(Stint *stint);

/* These take untrusted messages. False means that the server is not to be believed any longer. */
bool stint_take_portion(Stint *stint, const Portion *portion, Error *error);
bool stint_take_copy(Stint *stint, const Copy *copy, Error *error);

/* Returns whether the server's file is wanted, because this client's has holes. */
bool stint_take_end(Stint *stint, const RaceEnd *end);

void stint_take_snapshot(Stint *stint, Bytes datagram, double now_s);

/* Drives the ticks that are due, and tends the file. Returns the input datagram, if one is due. */
Bytes stint_update(Stint *stint, bool paused, double now_s);

bool stint_moment(Stint *stint, double now_s, Moment *moment);

/* Closes the file with whatever it has. NULL is allowed. */
void stint_close(Stint *stint);
