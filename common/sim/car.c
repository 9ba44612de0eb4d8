/* Making a car's state, and checking one that came from outside. */
#include <string.h>

#include "common/sim/physics.h"

_Static_assert(sizeof(CarState) == 41 * sizeof(float) + WHEELS + 4, "CarState has no padding");

CarState car_place(const CarModel *model, const Track *track, Vec3 position, float heading,
                   int sample) {
    CarState state = {.rpm = model->spec.engine.idle_rpm,
                      .nitro = 1,
                      .gear = 1,
                      .flags = CAR_AT_REST,
                      .sample = ground_under(track, position, sample).sample};
    Quat level = quat_from_axis((Vec3){0, 0, 1}, heading);
    float heights[WHEELS];
    for (int i = 0; i < WHEELS; i++) {
        Vec3 hub = vec3_add(position, quat_apply(level, car_wheel_position(model, i)));
        Ground ground = ground_under(track, hub, state.sample);
        heights[i] = ground.height_m;
        state.surface[i] = (uint8_t)ground.surface;
        state.load_n[i] = model->wheels.weight_n[i];
    }
    float front = heights[WHEEL_FL] + heights[WHEEL_FR],
          rear = heights[WHEEL_RL] + heights[WHEEL_RR];
    float left = heights[WHEEL_FL] + heights[WHEEL_RL],
          right = heights[WHEEL_FR] + heights[WHEEL_RR];
    float pitch = det_atan2(rear - front, 2 * model->spec.wheelbase_m);
    float roll = det_atan2((left - right) * det_cos(pitch), 2 * model->spec.track_m);
    state.orientation = quat_normalize(quat_from_euler((Vec3){roll, pitch, heading}));
    state.position = (Vec3){position.x, position.y, (front + rear) / WHEELS};
    return state;
}

void car_set_speed(const CarModel *model, CarState *state, float speed_mps) {
    const EngineSpec *engine = &model->spec.engine;
    float wheel_spin = speed_mps / model->spec.wheel_radius_m;
    state->velocity = vec3_scale(car_forward(state), speed_mps);
    state->spin = (Vec3){0, 0, 0};
    for (int i = 0; i < WHEELS; i++)
        state->wheel_spin[i] = wheel_spin;
    state->gear = 1;
    while (speed_mps > model->upshift_mps[state->gear])
        state->gear++;
    state->rpm = clampf(wheel_spin * model->ratios[state->gear] * RPM_PER_RADPS, engine->idle_rpm,
                        engine->limit_rpm);
    state->flags = state->still_ticks = 0;
}

typedef struct {
    size_t offset, size;
    float low, high;
} Range;

#define RANGE(member, low, high)                                                                   \
    offsetof(CarState, member), sizeof(((CarState *)0)->member), low, high

static const Range ranges[] = {
    {RANGE(position, -CAR_RANGE_M, CAR_RANGE_M)},
    {RANGE(velocity, -CAR_SPEED_MAX, CAR_SPEED_MAX)},
    {RANGE(spin, -CAR_SPIN_MAX, CAR_SPIN_MAX)},
    {RANGE(wheel_spin, -CAR_WHEEL_SPIN_MAX, CAR_WHEEL_SPIN_MAX)},
    {RANGE(travel_m, -CAR_TRAVEL_MAX, CAR_TRAVEL_MAX)},
    {RANGE(load_n, 0, 1e7f)},
    {RANGE(slip_ratio, -CAR_SLIP_MAX, CAR_SLIP_MAX)},
    {RANGE(slip_angle, -PI / 2, PI / 2)},
    {RANGE(steer, -1, 1)},
    {RANGE(steer_angle, -PI / 2, PI / 2)},
    {RANGE(throttle, 0, 1)},
    {RANGE(brake, 0, 1)},
    {RANGE(rpm, 0, CAR_RPM_MAX)},
    {RANGE(nitro, 0, 1)},
    {RANGE(shift_s, 0, 1)},
};

bool car_state_valid(const CarModel *model, const Track *track, const CarState *state) {
    for (const Range *range = ranges; range < ranges + COUNT_OF(ranges); range++) {
        for (size_t at = 0; at < range->size; at += sizeof(float)) {
            float value;
            memcpy(&value, (const char *)state + range->offset + at, sizeof value);
            if (!(value >= range->low && value <= range->high))
                return false;
        }
    }
    for (int i = 0; i < WHEELS; i++)
        if (state->surface[i] >= SURFACE_COUNT)
            return false;
    return fabsf(quat_dot(state->orientation, state->orientation) - 1) < 1e-3f &&
           state->sample >= 0 && state->sample < (track ? track->sample_count : 1) &&
           state->gear >= GEAR_REVERSE && state->gear <= model->gear_count &&
           state->buttons <= BUTTON_ALL && state->flags <= CAR_FLAGS_ALL;
}
