#include "common/sim/road_test.h"

#include "common/sim/performance.h"
#include "common/sim/world.h"

#define FOOT_M 0.3048f
#define SIXTY_MPH 26.8224f
#define QUARTER_MILE_M 402.336f
#define SKIDPAD_RADIUS_M (150 * FOOT_M)

enum { PATIENCE_TICKS = 240 * TICK_HZ };

static void drive(const CarModel *model, CarState *state, CarInput input, bool held) {
    WorldCar car = {.model = model, .state = state, .input = input, .held = held};
    world_step(&(World){0}, &car, 1);
}

/* Sets `when` to the moment within the tick at which a rising value passed `mark`, if it did. */
static void note_passing(float before, float after, float mark, int tick, float *when) {
    if (*when == 0 && before < mark && after >= mark)
        *when = ((float)tick + (mark - before) / (after - before)) * TICK_S;
}

/* Flat out from the grid, until ten seconds add nothing to the speed. */
static void accelerate(const CarModel *model, RoadTest *test) {
    const CarInput flat_out = {.throttle = PEDAL_MAX, .assists = ASSIST_ALL};
    CarState state = car_place(model, NULL, (Vec3){0, 0, 0}, 0, 0);
    for (int tick = 0; tick < TICK_HZ; tick++)
        drive(model, &state, flat_out, true);
    float rollout = 0, sixty = 0, quarter = 0, top = 0, earlier_top = 0;
    for (int tick = 0; tick < PATIENCE_TICKS; tick++) {
        CarState before = state;
        drive(model, &state, flat_out, false);
        note_passing(before.position.x, state.position.x, FOOT_M, tick, &rollout);
        note_passing(before.position.x, state.position.x, QUARTER_MILE_M, tick, &quarter);
        note_passing(before.velocity.x, state.velocity.x, SIXTY_MPH, tick, &sixty);
        top = maxf(top, state.velocity.x);
        if (tick % (10 * TICK_HZ) == 0) {
            if (quarter > 0 && top < earlier_top + 0.01f)
                break;
            earlier_top = top;
        }
    }
    test->zero_to_60mph_s = maxf(sixty - rollout, 0);
    test->quarter_mile_s = maxf(quarter - rollout, 0);
    test->top_speed_kmh = top * KMH_PER_MPS;
}

/* From the touch of the pedal. */
static float braking_distance(const CarModel *model) {
    CarState state = car_place(model, NULL, (Vec3){0, 0, 0}, 0, 0);
    car_set_speed(model, &state, SIXTY_MPH);
    for (int tick = 0; tick < PATIENCE_TICKS && state.velocity.x > 0.1f; tick++)
        drive(model, &state, (CarInput){.brake = PEDAL_MAX, .assists = ASSIST_ALL}, false);
    return state.position.x;
}

/* Circles the origin ever faster until the car runs wide, and gives the best second's mean. */
static float skidpad(const CarModel *model) {
    const float gain_mps2 = 0.1f, wide_m = 1.5f;
    const uint8_t assists = ASSIST_ALL & ~ASSIST_STEERING;
    float pace = 0.7f * sqrtf(performance_cornering(model, false, 0) * SKIDPAD_RADIUS_M);
    CarState state = car_place(model, NULL, (Vec3){0, -SKIDPAD_RADIUS_M, 0}, 0, 0);
    car_set_speed(model, &state, pace);
    float trim = model->spec.wheelbase_m / SKIDPAD_RADIUS_M, turned = 0, best = 0;
    for (int tick = 1; tick < PATIENCE_TICKS; tick++) {
        Vec2 place = vec3_xy(state.position), velocity = vec3_xy(state.velocity);
        float wide = vec2_length(place) - SKIDPAD_RADIUS_M, speed = vec2_length(velocity);
        if (fabsf(wide) > wide_m && tick > 10 * TICK_HZ)
            break;
        trim += 0.008f * wide * TICK_S;
        pace += gain_mps2 * TICK_S;
        float angle = trim + 0.02f * wide + 0.02f * vec2_dot(velocity, vec2_normalize(place));
        CarInput input = {.steer = performance_steer_input(model, false, speed, assists, angle),
                          .throttle = (uint8_t)(clampf(0.4f * (pace - speed), 0, 1) * PEDAL_MAX),
                          .assists = assists};
        drive(model, &state, input, false);
        turned += vec2_cross(vec2_normalize(velocity), vec3_xy(state.velocity));
        if (tick % TICK_HZ == 0) {
            best = maxf(best, turned);
            turned = 0;
        }
    }
    return best / GRAVITY;
}

RoadTest road_test_run(const CarModel *model) {
    RoadTest test = {.skidpad_g = skidpad(model)};
    accelerate(model, &test);
    if (test.zero_to_60mph_s > 0)
        test.braking_60mph_m = braking_distance(model);
    return test;
}
