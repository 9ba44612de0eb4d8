#include "server/heat.h"

#include <string.h>

static void put_on_tape(const Piece *piece, void *context) {
    static const TapeKind kinds[] = {[PIECE_HEADER] = TAPE_ESSENTIAL,
                                     [PIECE_KEY] = TAPE_KEY,
                                     [PIECE_FRAMES] = TAPE_FRAMES,
                                     [PIECE_EVENTS] = TAPE_ESSENTIAL};
    Heat *heat = context;
    for (size_t done = 0; done < piece->bytes.size; done += PORTION_BYTES) {
        size_t left = piece->bytes.size - done;
        Portion portion = {heat->written_bytes + done,
                           {piece->bytes.data + done, left < PORTION_BYTES ? left : PORTION_BYTES}};
        TapeKind kind = done && piece->kind == PIECE_KEY ? TAPE_FRAMES : kinds[piece->kind];
        tape_add(heat->options.tape, kind, MESSAGE_PORTION, &portion, heat->now_s);
    }
    heat->written_bytes += piece->bytes.size;
}

static void publish(Heat *heat) {
    frame_capture(heat->race, &heat->frame);
    bots_observe(heat->bots, &heat->frame);
    if (heat->feed)
        feed_publish(heat->feed, &heat->frame);
    if (heat->writer)
        writer_step(heat->writer, heat->race, &heat->frame);
}

Heat *heat_create(const RaceSetup *setup, HeatOptions options, double now_s) {
    Heat *heat = memory_alloc(1, sizeof *heat);
    heat->setup = *setup;
    heat->options = options;
    heat->now_s = now_s;
    heat->race = race_create(&heat->setup);
    heat->bots = bots_create(&heat->setup);
    if (options.tape) {
        heat->feed = feed_create(heat->race, options.serial);
        tape_start_race(options.tape, options.serial, now_s);
    }
    for (int car = 0; car < setup->car_count; car++) {
        if (setup->entrants[car].is_bot)
            bots_add(heat->bots, (DriverOptions){car, options.skill});
        else
            feed_attach(heat->feed, car);
    }
    if (options.sink || options.tape)
        heat->writer =
            writer_create(&heat->setup, (WriterOutputs){.file = options.sink,
                                                        .piece = options.tape ? put_on_tape : NULL,
                                                        .context = heat});
    publish(heat);
    heat_flush(heat);
    return heat;
}

void heat_free(Heat *heat) {
    if (!heat)
        return;
    heat_close(heat, false);
    feed_free(heat->feed);
    bots_free(heat->bots);
    race_free(heat->race);
    free(heat);
}

void heat_step(Heat *heat) {
    CarInput inputs[LIMIT_CARS];
    bots_drive(heat->bots, heat->race, inputs);
    for (int car = 0; car < heat->setup.car_count; car++) {
        if (heat->setup.entrants[car].is_bot)
            continue;
        inputs[car] = feed_input(heat->feed, car);
        if (heat->presence[car] != PRESENCE_DRIVING)
            inputs[car] = (CarInput){.assists = ASSIST_ALL};
        inputs[car].presence = (uint8_t)heat->presence[car];
    }
    race_step(heat->race, inputs);
    publish(heat);
}

static bool is_someone_driving(const RaceSetup *setup, const Frame *frame) {
    for (int car = 0; frame && car < setup->car_count; car++)
        if (!setup->entrants[car].is_bot && frame_input(frame, car).presence == PRESENCE_DRIVING)
            return true;
    return false;
}

static bool is_in_place(const Frame *ours, const Frame *recorded) {
    for (int car = 0; car < ours->car_count; car++)
        if (vec3_distance(frame_position(ours, car), frame_position(recorded, car)) > 0)
            return false;
    return true;
}

bool heat_catch_up(Heat *heat, Recording *recording, Error *error) {
    int32_t last = recording_last_tick(recording);
    while (last > 0 && !is_someone_driving(&heat->setup, recording_frame(recording, last)))
        last--;
    for (int32_t tick = 1; tick <= last; tick++) {
        const Frame *frame = recording_frame(recording, tick);
        if (!frame)
            return error_set(error, "tick %d is missing, so the race cannot be run again", tick);
        CarInput inputs[LIMIT_CARS];
        for (int car = 0; car < heat->setup.car_count; car++)
            inputs[car] = frame_input(frame, car);
        race_step(heat->race, inputs);
        publish(heat);
        if (!is_in_place(&heat->frame, frame))
            return error_set(error, "its inputs lead elsewhere than its cars at tick %d", tick);
    }
    heat_flush(heat);
    return true;
}

void heat_notice(Heat *heat, NoticeKind kind, const char *name, const char *text) {
    if (!heat->writer)
        return;
    Notice notice = {kind, race_time_ms(heat->race->tick)};
    snprintf(notice.name, sizeof notice.name, "%s", name);
    snprintf(notice.text, sizeof notice.text, "%s", text);
    writer_notice(heat->writer, &notice);
}

void heat_flush(Heat *heat) {
    if (heat->writer)
        writer_flush(heat->writer);
}

void heat_close(Heat *heat, bool with_results) {
    if (heat->writer && with_results)
        writer_results(heat->writer, heat->race);
    writer_close(heat->writer);
    heat->writer = NULL;
}
