#include "client/link/rivals.h"

#include <string.h>

#define NEAR_M 50.f
#define KEEP_M 8.f /* one already simulated counts as this much nearer */
#define LOST_M 2.f /* further than this from its frame, a simulation is started afresh */

/* The share of each frame's error that goes to the value, and to its change in a tick. */
#define VALUE_GAIN 0.7f
#define RATE_GAIN 0.35f

enum {
    MAX_SIMULATED = 16,
    MAX_GAP_TICKS = 15,  /* between frames, for a simulation to be worth keeping */
    SPIN_TICKS = 4,      /* over which a spin is measured */
    MAX_CURVE_TICKS = 15 /* a curve that is followed for longer goes wild */
};

void rivals_copy(Rivals *to, const Rivals *from) {
    memcpy(to, from, offsetof(Rivals, cars) + (size_t)from->setup->car_count * sizeof(Rival));
}

static bool is_ghost(const Rival *rival) {
    return rival->seen.status & STATUS_GHOST;
}

/* `own` is only an obstacle, and so moves on at its velocity. */
static void step_simulated(Rivals *rivals, const RaceCar *own, int ticks) {
    const RaceSetup *setup = rivals->setup;
    CarState own_state = own->state;
    WorldCar cars[MAX_SIMULATED + 1];
    int count = 0;
    for (int car = 0; car < setup->car_count; car++) {
        Rival *rival = &rivals->cars[car];
        const CarModel *model = race_setup_model(setup, car);
        if (car == rivals->own) {
            cars[count++] = (WorldCar){model, &own_state, .obstacle = true,
                                       .ghost = own->progress.status & STATUS_GHOST};
        } else if (rival->simulated) {
            rival->before.state = rival->now.state;
            cars[count++] = (WorldCar){model, &rival->now.state, rival->input, rival->slipstream,
                                       .ghost = is_ghost(rival)};
        }
    }
    World world = {setup->track, setup->weather == WEATHER_WET};
    for (int step = 0; step < ticks && count > 1; step++) {
        for (int i = 0; i < count; i++)
            cars[i].held = rivals->tick + step < RACE_COUNTDOWN_TICKS;
        world_step(&world, cars, count);
    }
}

void rivals_step(Rivals *rivals, const RaceCar *own) {
    step_simulated(rivals, own, 1);
    rivals->tick++;
}

static CarState state_from_view(const RaceSetup *setup, int car, const Rival *rival) {
    const CarModel *model = race_setup_model(setup, car);
    const CarView *seen = &rival->seen;
    const Track *track = setup->track;
    int hint = (int)(track_wrap(track, seen->progress_m) / track->spacing_m) % track->sample_count;
    CarState state = car_place(model, track, seen->position, quat_to_euler(seen->orientation).z,
                               track_locate(track, seen->position, hint).sample);
    car_set_speed(model, &state,
                  clampf(vec3_dot(seen->velocity, car_forward(&state)), 0, CAR_SPEED_MAX));
    state.orientation = seen->orientation;
    state.position = seen->position;
    state.velocity = seen->velocity;
    state.spin = rival->spin;
    state.steer = seen->steer;
    state.steer_angle = seen->wheel_angle;
    for (int wheel = 0; wheel < WHEELS; wheel++)
        state.travel_m[wheel] = seen->wheels[wheel].travel_m;
    return state;
}

/* An alpha-beta filter, with the simulation as its model. False if that is too far out. */
static bool pull_towards(CarState *state, const Frame *frame, int car, int ticks) {
    Vec3 miss = vec3_sub(frame_position(frame, car), state->position);
    Vec3 turn = rotation_between(state->orientation, frame_orientation(frame, car));
    float rate_gain = RATE_GAIN * TICK_HZ / (float)ticks;
    state->orientation = quat_integrate(state->orientation, vec3_scale(turn, VALUE_GAIN));
    state->spin = vec3_add_scaled(state->spin, turn, rate_gain);
    state->position = vec3_add_scaled(state->position, miss, VALUE_GAIN);
    state->velocity = vec3_add_scaled(state->velocity, miss, rate_gain);
    return vec3_length(miss) < LOST_M;
}

static Vec3 measure_spin(FrameWindow window, int car) {
    const Frame *last = window.frames[window.count - 1];
    const Frame *first = window.frames[maxi(window.count - 1 - SPIN_TICKS, 0)];
    if (first == last || frame_car_jumped(first, last, car))
        return (Vec3){0};
    Vec3 turn = rotation_between(frame_orientation(first, car), frame_orientation(last, car));
    return vec3_scale(turn, TICK_HZ / (float)(last->tick - first->tick));
}

static void choose_nearest(const Rivals *rivals, bool *chosen) {
    int count = rivals->setup->car_count;
    float distances_m[LIMIT_CARS];
    for (int car = 0; car < count; car++) {
        const Rival *rival = &rivals->cars[car];
        distances_m[car] =
            vec3_distance(rival->seen.position, rivals->cars[rivals->own].seen.position) -
            (rival->simulated ? KEEP_M : 0);
    }
    distances_m[rivals->own] = NEAR_M;
    for (int car = 0; car < count; car++) {
        int nearer = 0;
        for (int other = 0; other < count && distances_m[car] < NEAR_M; other++)
            nearer += distances_m[other] < distances_m[car] ||
                      (distances_m[other] == distances_m[car] && other < car);
        chosen[car] = distances_m[car] < NEAR_M && nearer < MAX_SIMULATED;
    }
}

static void follow_frame(const RaceSetup *setup, Rival *rival, const Frame *frame, int car,
                         int ticks) {
    const CarModel *model = race_setup_model(setup, car);
    CarState *state = &rival->now.state;
    if (!rival->simulated || !pull_towards(state, frame, car, ticks))
        *state = state_from_view(setup, car, rival);
    state->gear = (int8_t)rival->seen.gear;
    state->nitro = rival->seen.nitro;
    rival->simulated = car_state_valid(model, setup->track, state);
}

void rivals_observe(Rivals *rivals, FrameWindow window, const RaceCar *own) {
    const Frame *frame = window.frames[window.count - 1];
    int ticks = frame->tick - rivals->frame_tick;
    for (int car = 0; car < frame->car_count; car++) {
        Rival *rival = &rivals->cars[car];
        int resets = frame->cars[car].values[CHANNEL_RESETS];
        car_view_from_frames(window, car, frame->tick, &rival->seen);
        rival->spin = measure_spin(window, car);
        rival->input = frame_input(frame, car);
        rival->slipstream =
            (uint8_t)mini(frame->cars[car].values[CHANNEL_SLIPSTREAM], SLIPSTREAM_MAX);
        rival->simulated &= ticks <= MAX_GAP_TICKS && rival->resets == resets;
        rival->resets = resets;
    }
    step_simulated(rivals, own, ticks);
    rivals->tick = rivals->frame_tick = frame->tick;

    bool chosen[LIMIT_CARS];
    choose_nearest(rivals, chosen);
    for (int car = 0; car < frame->car_count; car++) {
        if (chosen[car])
            follow_frame(rivals->setup, &rivals->cars[car], frame, car, ticks);
        else
            rivals->cars[car].simulated = false;
    }
}

int rivals_obstacles(const Rivals *rivals, Obstacle *obstacles) {
    int count = 0;
    for (int car = 0; car < rivals->setup->car_count; car++) {
        const Rival *rival = &rivals->cars[car];
        const CarState *state = &rival->now.state;
        if (rival->simulated && !is_ghost(rival))
            obstacles[count++] =
                (Obstacle){car, state->position, state->orientation, state->velocity, state->spin};
    }
    return count;
}

static void follow_curve(const Rival *rival, float ticks, CarView *view) {
    float ahead_s = ticks * TICK_S, curve_s = minf(ticks, MAX_CURVE_TICKS) * TICK_S;
    *view = rival->seen;
    /* Bumps come and go: to carry them forward would only shake the car. */
    Vec3 gained = vec3_scale(vec3_from_xy(vec3_xy(view->acceleration), 0), curve_s);
    view->position = vec3_add_scaled(view->position, view->velocity, ahead_s);
    view->position = vec3_add_scaled(view->position, gained, ahead_s - curve_s / 2);
    view->velocity = vec3_add(view->velocity, gained);
    view->orientation = quat_integrate(view->orientation, (Vec3){0, 0, rival->spin.z * curve_s});
}

void rivals_view(const Rivals *rivals, int car, double tick, CarView *view) {
    const Rival *rival = &rivals->cars[car];
    if (!rival->simulated) {
        follow_curve(rival, (float)(tick - rivals->frame_tick), view);
        return;
    }
    CarStep step = {&rival->before, &rival->now, rival->input};
    car_view_in_step(&step, (float)(tick - rivals->tick + 1), view);
    view->status = rival->seen.status;
    view->laps = rival->seen.laps;
    view->place = rival->seen.place;
    view->progress_m = rival->seen.progress_m;
}
