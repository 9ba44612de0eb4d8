/* Recordings for tests and benchmarks to read. Whatever goes wrong here fails the test. */
#pragma once

#include "common/base/path.h"
#include "common/replay/writer.h"
#include "tests/support/agreement.h"
#include "tests/support/bot_race.h"

/* A race's frames and events as they were simulated, to be recorded in any way that a test likes.
 */
typedef struct {
    BotRace *race;         /* at its end */
    ARRAY(Frame *) frames; /* by tick */
    ARRAY(RaceEvent) events;
    ARRAY(int) event_counts; /* by tick: how many there had been by its end */
    Results results;
} Take;

/* Changes the inputs that the bots have chosen for the step from race->tick. */
typedef void Meddler(const Race *race, CarInput *inputs);

/* Runs the race to its end, and takes it over. `meddle` may be NULL. */
Take take_race(BotRace *race, Meddler *meddle);
void take_free(Take *take);

/* Gives a writer the frames and events of the ticks from `first` to `last`. */
void take_write(const Take *take, Writer *writer, int32_t first, int32_t last);

/* Records all of it as `name` in the scratch folder. */
Path take_save(const Take *take, const char *name);

/* Records a race as `name` without keeping its frames, and frees it. */
Path record_race(BotRace *race, const char *name);

/* Names that would do harm if they were ever taken for anything but text. */
enum { HOSTILE_NAME_COUNT = 5 };
extern const char *const hostile_names[HOSTILE_NAME_COUNT];

/* Two laps by drivers of those names. */
BotRace *hostile_race_create(void);

/* A writer to `name` in the scratch folder, and what closes both. */
Writer *test_writer_open(const RaceSetup *setup, const char *name, FILE **stream);
void test_writer_close(Writer *writer, FILE *stream);

Buffer test_read(const char *path);
Path test_write_bytes(const char *name, Bytes bytes);

/* Where the first chunk of a type, with a tick from `tick` on, starts in a whole file. */
size_t test_find_chunk(Bytes file, int type, int32_t tick, Chunk *chunk);

/* Every frame that the recording has is the take's. Returns how many it has. */
int assert_frames_from(Recording *recording, const Take *take);

void assert_frames_equal(const Frame *actual, const Frame *expected);
