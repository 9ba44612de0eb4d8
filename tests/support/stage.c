#include "tests/support/stage.h"

#include "tests/support/test.h"

Stage stage_create(BotRaceOptions options) {
    Stage stage = {bot_race_create(options)};
    stage.race = stage.bots->race;
    stage.track = stage.bots->setup.track;
    for (int car = 0; car < stage.race->car_count; car++)
        stage.inputs[car].assists = ASSIST_ALL;
    stage_step(&stage, RACE_COUNTDOWN_TICKS);
    return stage;
}

void stage_free(Stage *stage) {
    bot_race_free(stage->bots);
    free(stage->events.items);
}

void stage_step(Stage *stage, int ticks) {
    Race *race = stage->race;
    for (int tick = 0; tick < ticks; tick++) {
        for (int car = 0; car < race->car_count; car++)
            if (stage->driven[car])
                stage->inputs[car] =
                    bots_input(stage->bots->bots, car, &race->cars[car], race->tick);
        bot_race_step_with(stage->bots, stage->inputs);
        for (int i = 0; i < race->event_count; i++)
            *ARRAY_PUSH(stage->events) = race->events[i];
    }
}

void stage_move(Stage *stage, int car, Pose pose) {
    const Track *track = stage->track;
    const CarModel *model = race_setup_model(stage->race->setup, car);
    Vec2 road = track_section(track, pose.distance_m).direction;
    int sample = (int)(track_wrap(track, pose.distance_m) / track->spacing_m) % track->sample_count;
    CarState *state = &stage->race->cars[car].state;
    *state = car_place(model, track, track_point(track, pose.distance_m, pose.offset_m),
                       det_atan2(road.y, road.x) + pose.angle, sample);
    if (pose.speed_mps > 0)
        car_set_speed(model, state, pose.speed_mps);
}

void stage_put(Stage *stage, int car, Pose pose) {
    stage_move(stage, car, pose);
    const Track *track = stage->track;
    RaceCar *placed = &stage->race->cars[car];
    Progress *progress = &placed->progress;
    progress->place = track_locate(track, placed->state.position, placed->state.sample);
    progress->lap_distance_m = pose.distance_m;
    progress->next_gate = 1;
    while (progress->next_gate < track->gate_count &&
           track->gates[progress->next_gate].distance_m <= pose.distance_m)
        progress->next_gate++;
}

void stage_carry(Stage *stage, int car, float distance_m, float offset_m, float speed_mps) {
    float from_m = stage->race->cars[car].progress.place.distance_m;
    int ticks = round_to_int(fabsf(distance_m) / speed_mps * TICK_HZ);
    for (int tick = 0; tick < ticks; tick++) {
        float at_m = from_m + distance_m * (float)tick / (float)ticks;
        stage_move(stage, car, (Pose){at_m, offset_m, distance_m < 0 ? PI : 0, speed_mps});
        stage_step(stage, 1);
    }
}

int stage_count(const Stage *stage, int car, RaceEventKind kind) {
    int count = 0;
    for (int i = 0; i < stage->events.count; i++)
        count += stage->events.items[i].car == car && stage->events.items[i].kind == kind;
    return count;
}

RaceEvent stage_last(const Stage *stage, int car, RaceEventKind kind) {
    for (int i = stage->events.count - 1; i >= 0; i--)
        if (stage->events.items[i].car == car && stage->events.items[i].kind == kind)
            return stage->events.items[i];
    test_fail(__FILE__, __LINE__, "car %d has had no event of kind %d", car, kind);
}
