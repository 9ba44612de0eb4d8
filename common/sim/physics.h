/* What the parts of the simulation share: its step, the air, and the ground's surfaces. */
#pragma once

#include "common/sim/car.h"
#include "common/track/track.h"

enum { STEPS_PER_TICK = 4 };

#define STEP_S (TICK_S / STEPS_PER_TICK)
#define AIR_DENSITY 1.2f /* kg/m^3 */
#define RPM_PER_RADPS (30 / PI)

typedef struct {
    float grip[2]; /* dry and wet, as a share of dry asphalt's */
    float rolling; /* added to the tyre's own rolling resistance */
    float sinkage; /* drag over load, for each m/s, from ploughing through it */
} SurfaceFeel;

static inline const SurfaceFeel *surface_feel(Surface surface) {
    static const SurfaceFeel feels[SURFACE_COUNT] = {
        [SURFACE_ASPHALT] = {{1, 0.72f}, 0, 0},
        [SURFACE_KERB] = {{0.95f, 0.62f}, 0.004f, 0},
        [SURFACE_GRASS] = {{0.56f, 0.42f}, 0.03f, 0.003f},
        [SURFACE_GRAVEL] = {{0.6f, 0.55f}, 0.05f, 0.014f},
    };
    return &feels[surface];
}

/* With no track, the ground is level asphalt without end. */
static inline Ground ground_under(const Track *track, Vec3 position, int hint) {
    return track ? track_ground(track, position, hint)
                 : (Ground){.normal = {0, 0, 1}, .surface = SURFACE_ASPHALT, .on_track = true};
}

/* The air's force on an area that includes its coefficient. */
static inline float air_force(float area_m2, float speed) {
    return AIR_DENSITY / 2 * area_m2 * speed * speed;
}

/* Rolling resistance over load, on asphalt. */
static inline float rolling_resistance(const TyreSpec *tyres, float speed) {
    return tyres->rolling + tyres->rolling_rise * speed * speed * 1e-4f;
}

static inline const AxleSpec *wheel_axle(const CarSpec *spec, int wheel) {
    return wheel < WHEEL_RL ? &spec->front : &spec->rear;
}

static inline Vec3 vec3_clamp(Vec3 v, float limit) {
    return (Vec3){clampf(v.x, -limit, limit), clampf(v.y, -limit, limit),
                  clampf(v.z, -limit, limit)};
}
