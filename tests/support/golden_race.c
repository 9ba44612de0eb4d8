#include "tests/support/golden_race.h"

#include <assert.h>

#include "common/ai/bots.h"
#include "common/base/random.h"
#include "common/frame/frame.h"
#include "common/track/index.h"

enum { SAMPLES = 240, POSTS = SAMPLES / 2, GATES = 6, CARS = 9, TICKS = 45 * TICK_HZ };

/* Three lobes, which close by symmetry, with hills and banking. */
static void lay_road(Track *track) {
    track->spacing_m = 2;
    track->sample_count = SAMPLES;
    track->samples = memory_alloc(SAMPLES + 1, sizeof(RoadSample));
    Vec2 place = {0, 0};
    for (int i = 0; i < SAMPLES; i++) {
        float turn = 2 * PI * (float)i / SAMPLES;
        track->samples[i] =
            (RoadSample){.position = vec3_from_xy(place, 0.8f * det_sin(2 * turn)),
                         .bank = -0.06f * det_cos(3 * turn),
                         .sides = {{6, 7, 12, SURFACE_GRASS}, {6, 7, 12, SURFACE_GRAVEL}}};
        place = vec2_add_scaled(place, vec2_from_angle(turn + 0.45f * det_sin(3 * turn)), 2);
    }
    road_derive(track);
    track->terrain = (Terrain){{-100, -100}, 100, 4, 4, memory_alloc(16, sizeof(float))};
    track->terrain.heights[5] = 0.5f;
}

static Vec3 beside(const Track *track, int sample, float offset_m) {
    const RoadSample *road = &track->samples[sample];
    return vec3_add_scaled(road->position, vec3_from_xy(vec2_left(road->direction), 0), offset_m);
}

static Track *golden_track(void) {
    Track *track = track_allocate();
    lay_road(track);
    track->barriers = memory_alloc((size_t)SIDE_COUNT * POSTS, sizeof(Barrier));
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (int i = 0; i < POSTS; i++)
            track->barriers[track->barrier_count++] =
                (Barrier){.from = beside(track, 2 * i, 12 * side_sign(side)),
                          .height_m = 1,
                          .kind = i / 10 % BARRIER_KIND_COUNT,
                          .side = side};
    const Collider colliders[] = {
        {COLLIDER_BOX, beside(track, 30, 5), quat_from_euler((Vec3){0, 0, 1}), {1, 1, 1}},
        {COLLIDER_SPHERE, beside(track, 60, -3), QUAT_IDENTITY, {0.5f, 0.5f, 0.5f}},
        {COLLIDER_ELLIPSOID, beside(track, 110, 2), QUAT_IDENTITY, {3, 2, 0.6f}}};
    track->colliders = memory_alloc(COUNT_OF(colliders), sizeof(Collider));
    for (int i = 0; i < COUNT_OF(colliders); i++)
        track->colliders[track->collider_count++] = colliders[i];
    track->gates = memory_alloc(GATES, sizeof(Gate));
    for (int i = 0; i < GATES; i++)
        track->gates[track->gate_count++].sample = i * SAMPLES / GATES;
    for (int i = 0; i < TRACK_SECTORS; i++)
        track->sector_gates[i] = i * GATES / TRACK_SECTORS;
    Error error;
    bool complete = track_complete(track, &error);
    assert(complete);
    return track;
}

static CarModel *golden_car(Drive drive) {
    Error error;
    Scene *scene = scene_create(car_types);
    CarSpec *spec = scene_add(scene, &car_type, "golden", NULL, &error)->values;
    spec->transmission.drive = drive;
    spec->mass_kg = 1100 + 200 * (float)drive;
    spec->rear.downforce_m2 = 0.5f * (float)drive;
    return car_model_build(scene, scene_next(scene, &car_type, NULL));
}

static RaceSetup golden_setup(Weather weather) {
    RaceSetup setup = {.track = golden_track(), .car_count = CARS, .laps = 1, .weather = weather};
    for (Drive drive = 0; drive <= DRIVE_ALL; drive++)
        setup.models[setup.model_count++] = golden_car(drive);
    for (int car = 0; car < CARS; car++)
        setup.entrants[car] = (Entrant){{(char)('A' + car)}, .model = car % setup.model_count};
    return setup;
}

/* Too fast, on a line that wanders across the others', with any buttons and assists. */
static CarInput scripted_input(const Race *race, int car) {
    const RaceCar *own = &race->cars[car];
    Random random = {(uint64_t)(race->tick / 40 * CARS + car)};
    float offset_m = random_between(&random, -9, 9);
    Vec3 aim = track_point(race->setup->track, own->progress.place.distance_m + 18, offset_m);
    Vec2 towards = vec2_normalize(vec3_xy(vec3_sub(aim, own->state.position)));
    float steer = clampf(2 * vec2_cross(vec3_xy(car_forward(&own->state)), towards), -1, 1);
    bool slower = car_speed(&own->state) > 19 + (float)car;
    uint64_t bits = random_next(&random);
    return (CarInput){.steer = (int16_t)round_to_int(steer * STEER_MAX),
                      .throttle = slower ? 0 : PEDAL_MAX,
                      .brake = slower ? PEDAL_MAX : 0,
                      .buttons = bits >> 8 & 3 ? 0 : bits & BUTTON_ALL,
                      .assists = bits >> 10 & 3 ? ASSIST_ALL : bits >> 16 & ASSIST_ALL};
}

static uint64_t hash_tick(uint64_t hash, const Race *race) {
    for (int car = 0; car < CARS; car++) {
        const Standing *standing = &race->standings[car];
        const int32_t facts[] = {standing->position, standing->laps, standing->time_ms,
                                 standing->best_lap_ms, standing->resets};
        hash = hash_bytes(hash, &race->cars[car].state, sizeof(CarState));
        hash = hash_bytes(hash, facts, sizeof facts);
    }
    return hash;
}

uint64_t golden_scripted_race(void) {
    RaceSetup setup = golden_setup(WEATHER_DRY);
    Race *race = race_create(&setup);
    uint64_t hash = HASH_START;
    int contacts = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        CarInput inputs[CARS];
        for (int car = 0; car < CARS; car++)
            inputs[car] = scripted_input(race, car);
        race_step(race, inputs);
        hash = hash_tick(hash, race);
        for (int i = 0; i < race->event_count; i++)
            contacts += race->events[i].kind == RACE_EVENT_CONTACT;
    }
    assert(contacts > 10);
    race_free(race);
    race_setup_free(&setup);
    return hash;
}

uint64_t golden_bot_race(void) {
    RaceSetup setup = golden_setup(WEATHER_WET);
    Race *race = race_create(&setup);
    Bots *bots = bots_create(&setup);
    Frame *frame = memory_alloc(1, sizeof *frame);
    for (int car = 0; car < CARS; car++)
        bots_add(bots, (DriverOptions){car, .skill = 20 + 10 * car, .keys = car % 2});
    uint64_t hash = HASH_START;
    for (int tick = 0; tick < TICKS / 3; tick++) {
        CarInput inputs[CARS];
        frame_capture(race, frame);
        bots_observe(bots, frame);
        bots_drive(bots, race, inputs);
        race_step(race, inputs);
        hash = hash_tick(hash, race);
    }
    free(frame);
    bots_free(bots);
    race_free(race);
    race_setup_free(&setup);
    return hash;
}
