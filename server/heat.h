/* One session as the server runs it (a race, qualifying or a time trial): the step that takes
 * everyone's input, and the recording that comes of it. It has no socket and no clock. */
#pragma once

#include "common/ai/bots.h"
#include "common/net/feed.h"
#include "common/replay/writer.h"
#include "server/tape.h"

typedef struct {
    int serial;
    int skill;
    Sink *sink; /* these two may be NULL, and must outlive the heat */
    Tape *tape;
} HeatOptions;

typedef struct {
    RaceSetup setup;
    HeatOptions options;
    Race *race;
    Frame frame;
    Feed *feed; /* NULL without a tape */
    Bots *bots;
    Writer *writer;                /* NULL if there is nowhere to write, and once it is closed */
    Presence presence[LIMIT_CARS]; /* of network drivers; the caller keeps it up to date */
    double now_s;                  /* stamps the tape; likewise */
    uint64_t written_bytes;
} Heat;

/* The cars on the grid. The set-up's track and models must outlive the heat. */
Heat *heat_create(const RaceSetup *setup, HeatOptions options, double now_s);
/* NULL is allowed. */
void heat_free(Heat *heat);

/* One tick, with the bots' inputs and those that the feed has received. */
void heat_step(Heat *heat);

/* Runs a fresh heat through the inputs of an unfinished recording of the same set-up, as far as
 * its last tick at which a person was driving. */
bool heat_catch_up(Heat *heat, Recording *recording, Error *error);

/* Puts a line of chat, an arrival or a departure into the recording. */
void heat_notice(Heat *heat, NoticeKind kind, const char *name, const char *text);

/* Sends out what the recording is holding back. */
void heat_flush(Heat *heat);

/* Ends the recording: with the results as they stand, or else unfinished. */
void heat_close(Heat *heat, bool with_results);
