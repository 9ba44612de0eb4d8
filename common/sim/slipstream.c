/* A car's wake: a widening trail of sheltered air that fades with distance. */
#include "common/sim/neighbours.h"
#include "common/sim/world.h"

#define WAKE_LENGTH_M 45.f
#define WAKE_HALF_WIDTH_M 2.f
#define WAKE_SPREAD 0.03f
#define WAKE_HEIGHT_M 3.f
#define WAKE_SLOWEST_MPS 15.f
#define WAKE_FULL_MPS 30.f

/* From 0 to 1. `heading` is the way that the follower is going. */
static float shelter(const CarState *follower, Vec3 heading, const CarState *leader) {
    Vec3 apart = vec3_sub(leader->position, follower->position);
    float behind = vec3_dot(apart, heading);
    if (behind <= 0 || behind >= WAKE_LENGTH_M)
        return 0;
    Vec3 aside = vec3_add_scaled(apart, heading, -behind);
    float width = WAKE_HALF_WIDTH_M + WAKE_SPREAD * behind;
    float off_line = vec2_dot(vec3_xy(aside), vec3_xy(aside));
    if (off_line >= width * width || fabsf(aside.z) > WAKE_HEIGHT_M)
        return 0;
    return (1 - off_line / (width * width)) * minf(1.2f * (1 - behind / WAKE_LENGTH_M), 1) *
           smoothstepf(WAKE_SLOWEST_MPS, WAKE_FULL_MPS, vec3_dot(leader->velocity, heading));
}

void world_find_slipstreams(WorldCar *cars, int count) {
    Neighbours leaders = {0};
    for (int i = 0; i < count; i++)
        if (!cars[i].ghost)
            neighbours_add(&leaders, i, vec3_xy(cars[i].state->position), 0);
    for (int i = 0; i < count; i++) {
        const CarState *state = cars[i].state;
        float speed = vec3_length(state->velocity), best = 0;
        if (!cars[i].ghost && speed > WAKE_SLOWEST_MPS) {
            Vec3 heading = vec3_scale(state->velocity, 1 / speed);
            Vec3 middle = vec3_add_scaled(state->position, heading, WAKE_LENGTH_M / 2);
            uint64_t ahead = neighbours_find(&leaders, vec3_xy(middle), WAKE_LENGTH_M / 2 + 1);
            while (ahead)
                best = maxf(best, shelter(state, heading, cars[take_lowest(&ahead)].state));
        }
        cars[i].slipstream = (uint8_t)round_to_int(best * SLIPSTREAM_MAX);
    }
}
