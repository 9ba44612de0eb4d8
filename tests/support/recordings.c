#include "tests/support/recordings.h"

#include "common/base/file.h"
#include "tests/support/test.h"

static void keep_step(Take *take) {
    const Race *race = take->race->race;
    Frame *frame = memory_alloc(1, sizeof *frame);
    frame_copy(frame, &take->race->frame);
    *ARRAY_PUSH(take->frames) = frame;
    for (int i = 0; i < race->event_count; i++)
        *ARRAY_PUSH(take->events) = race->events[i];
    *ARRAY_PUSH(take->event_counts) = take->events.count;
}

Take take_race(BotRace *race, Meddler *meddle) {
    Take take = {race};
    keep_step(&take);
    while (!race_is_over(race->race)) {
        CarInput inputs[LIMIT_CARS];
        bots_drive(race->bots, race->race, inputs);
        if (meddle)
            meddle(race->race, inputs);
        bot_race_step_with(race, inputs);
        keep_step(&take);
    }
    take.results = (Results){race_time_ms(race->race->tick), race->race->car_count};
    race_standings(race->race, take.results.standings);
    return take;
}

void take_free(Take *take) {
    for (int tick = 0; tick < take->frames.count; tick++)
        free(take->frames.items[tick]);
    free(take->frames.items);
    free(take->events.items);
    free(take->event_counts.items);
    bot_race_free(take->race);
}

void take_write(const Take *take, Writer *writer, int32_t first, int32_t last) {
    const int *counts = take->event_counts.items;
    for (int32_t tick = first; tick <= last; tick++) {
        for (int i = tick ? counts[tick - 1] : 0; i < counts[tick]; i++)
            writer_event(writer, &take->events.items[i]);
        writer_frame(writer, take->frames.items[tick]);
    }
}

Path take_save(const Take *take, const char *name) {
    FILE *stream;
    Writer *writer = test_writer_open(&take->race->setup, name, &stream);
    take_write(take, writer, 0, take->frames.count - 1);
    writer_copy_results(writer, &take->results);
    test_writer_close(writer, stream);
    return test_path(name);
}

Path record_race(BotRace *race, const char *name) {
    FILE *stream;
    Writer *writer = test_writer_open(&race->setup, name, &stream);
    do
        writer_step(writer, race->race, &race->frame);
    while (bot_race_step(race));
    writer_results(writer, race->race);
    test_writer_close(writer, stream);
    bot_race_free(race);
    return test_path(name);
}

const char *const hostile_names[HOSTILE_NAME_COUNT] = {
    "=1+1",
    "</script><script>hit=1</script>",
    "../x",
    "<img src onerror=hit=1>{{data}}",
    "Zoë: \"A\", 山田",
};

BotRace *hostile_race_create(void) {
    BotRace *race = bot_race_create((BotRaceOptions){.cars = HOSTILE_NAME_COUNT, .laps = 2});
    for (int car = 0; car < HOSTILE_NAME_COUNT; car++)
        snprintf(race->setup.entrants[car].name, NAME_BYTES, "%s", hostile_names[car]);
    return race;
}

Writer *test_writer_open(const RaceSetup *setup, const char *name, FILE **stream) {
    *stream = fopen(test_path(name).text, "wb");
    require(*stream);
    return writer_create(setup, (WriterOutputs){.stream = *stream});
}

void test_writer_close(Writer *writer, FILE *stream) {
    writer_close(writer);
    require(fclose(stream) == 0);
}

Buffer test_read(const char *path) {
    Buffer contents = {0};
    Error error;
    assert_ok(file_read(path, INT32_MAX, &contents, &error), error);
    return contents;
}

Path test_write_bytes(const char *name, Bytes bytes) {
    Path path = test_path(name);
    FILE *stream = fopen(path.text, "wb");
    require(stream);
    require(bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, stream) == 1);
    require(fclose(stream) == 0);
    return path;
}

size_t test_find_chunk(Bytes file, int type, int32_t tick, Chunk *chunk) {
    for (size_t offset = SIGNATURE_BYTES;; offset += chunk->size) {
        require(chunk_parse((Bytes){file.data + offset, file.size - offset}, chunk) ==
                CHUNK_INTACT);
        if (chunk->type == type && chunk->tick >= tick)
            return offset;
    }
}

int assert_frames_from(Recording *recording, const Take *take) {
    int count = 0;
    for (const Frame *frame = recording_next_frame(recording, 0); frame;
         frame = recording_next_frame(recording, frame->tick + 1), count++) {
        require(frame->tick < take->frames.count);
        assert_frames_equal(frame, take->frames.items[frame->tick]);
    }
    return count;
}

void assert_frames_equal(const Frame *actual, const Frame *expected) {
    require(actual && actual->tick == expected->tick && actual->car_count == expected->car_count);
    for (int car = 0; car < expected->car_count; car++)
        for (int id = 0; id < CHANNEL_COUNT; id++)
            if (actual->cars[car].values[id] != expected->cars[car].values[id])
                test_fail(__FILE__, __LINE__, "tick %d, car %d: %s is %d, not %d", actual->tick,
                          car, channels[id].name, actual->cars[car].values[id],
                          expected->cars[car].values[id]);
}
