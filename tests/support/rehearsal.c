#include "tests/support/rehearsal.h"

#include "tests/support/test.h"

Rehearsal rehearsal_create(BotRaceOptions options) {
    Rehearsal rehearsal = {bot_race_create(options)};
    rehearsal.race = rehearsal.bots->race;
    rehearsal.track = rehearsal.bots->setup.track;
    for (int car = 0; car < rehearsal.race->car_count; car++)
        rehearsal.inputs[car].assists = ASSIST_ALL;
    rehearsal_step(&rehearsal, RACE_COUNTDOWN_TICKS);
    return rehearsal;
}

void rehearsal_free(Rehearsal *rehearsal) {
    bot_race_free(rehearsal->bots);
    free(rehearsal->events.items);
}

void rehearsal_step(Rehearsal *rehearsal, int ticks) {
    Race *race = rehearsal->race;
    for (int tick = 0; tick < ticks; tick++) {
        for (int car = 0; car < race->car_count; car++)
            if (rehearsal->driven[car])
                rehearsal->inputs[car] =
                    bots_input(rehearsal->bots->bots, car, &race->cars[car], race->tick);
        bot_race_step_with(rehearsal->bots, rehearsal->inputs);
        for (int i = 0; i < race->event_count; i++)
            *ARRAY_PUSH(rehearsal->events) = race->events[i];
    }
}

void rehearsal_move(Rehearsal *rehearsal, int car, Pose pose) {
    const Track *track = rehearsal->track;
    const CarModel *model = race_setup_model(rehearsal->race->setup, car);
    Vec2 road = track_section(track, pose.distance_m).direction;
    int sample = (int)(track_wrap(track, pose.distance_m) / track->spacing_m) % track->sample_count;
    CarState *state = &rehearsal->race->cars[car].state;
    *state = car_place(model, track, track_point(track, pose.distance_m, pose.offset_m),
                       det_atan2(road.y, road.x) + pose.angle, sample);
    if (pose.speed_mps > 0)
        car_set_speed(model, state, pose.speed_mps);
}

void rehearsal_put(Rehearsal *rehearsal, int car, Pose pose) {
    rehearsal_move(rehearsal, car, pose);
    const Track *track = rehearsal->track;
    RaceCar *placed = &rehearsal->race->cars[car];
    Progress *progress = &placed->progress;
    progress->place = track_locate(track, placed->state.position, placed->state.sample);
    progress->lap_distance_m = pose.distance_m;
    progress->next_gate = 1;
    while (progress->next_gate < track->gate_count &&
           track->gates[progress->next_gate].distance_m <= pose.distance_m)
        progress->next_gate++;
}

void rehearsal_carry(Rehearsal *rehearsal, int car, float distance_m, float offset_m,
                     float speed_mps) {
    float from_m = rehearsal->race->cars[car].progress.place.distance_m;
    int ticks = round_to_int(fabsf(distance_m) / speed_mps * TICK_HZ);
    for (int tick = 0; tick < ticks; tick++) {
        float at_m = from_m + distance_m * (float)tick / (float)ticks;
        rehearsal_move(rehearsal, car, (Pose){at_m, offset_m, distance_m < 0 ? PI : 0, speed_mps});
        rehearsal_step(rehearsal, 1);
    }
}

int rehearsal_count(const Rehearsal *rehearsal, int car, RaceEventKind kind) {
    int count = 0;
    for (int i = 0; i < rehearsal->events.count; i++)
        count += rehearsal->events.items[i].car == car && rehearsal->events.items[i].kind == kind;
    return count;
}

RaceEvent rehearsal_last(const Rehearsal *rehearsal, int car, RaceEventKind kind) {
    for (int i = rehearsal->events.count - 1; i >= 0; i--)
        if (rehearsal->events.items[i].car == car && rehearsal->events.items[i].kind == kind)
            return rehearsal->events.items[i];
    test_fail(__FILE__, __LINE__, "car %d has had no event of kind %d", car, kind);
}

const char *rehearsal_track(int half_width_m) {
    enum { BEND_POINTS = 40, RADIUS_M = 70 };
    static Path path;
    ARRAY(Vec2) points = {0};
    for (int x = 0; x < 600; x += 5)
        *ARRAY_PUSH(points) =
            (Vec2){x, x > 150 && x < 250 ? 8 - 8 * det_cos((x - 150) * PI / 50) : 0};
    for (int step = 0; step < BEND_POINTS; step++)
        *ARRAY_PUSH(points) = vec2_add_scaled(
            (Vec2){600, RADIUS_M}, vec2_from_angle(step * PI / BEND_POINTS - PI / 2), RADIUS_M);
    for (int x = 600; x > -200; x -= 5)
        *ARRAY_PUSH(points) = (Vec2){x, 2 * RADIUS_M};
    for (int step = 0; step < BEND_POINTS; step++)
        *ARRAY_PUSH(points) = vec2_add_scaled(
            (Vec2){-200, RADIUS_M}, vec2_from_angle(step * PI / BEND_POINTS + PI / 2), RADIUS_M);
    for (int x = -200; x < 0; x += 5)
        *ARRAY_PUSH(points) = (Vec2){x, 0};

    Buffer text = {0};
    for (int i = 0; i < points.count; i++)
        buffer_printf(&text, "%.3f,%.3f,%d,%d\n", points.items[i].x, points.items[i].y,
                      half_width_m, half_width_m);
    path = test_write("stadium.csv", buffer_text(&text));
    buffer_free(&text);
    free(points.items);
    return path.text;
}
