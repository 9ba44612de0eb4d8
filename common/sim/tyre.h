/* The tyre's force against its slip: Pacejka's magic formula, tabulated so that a step needs no
 * trigonometry. Slip is measured in peaks: 1 where the force is greatest. */
#pragma once

#include "common/scene/car_types.h"

enum { TYRE_CURVE_STEPS = 128 };

typedef struct {
    /* force / slip * (1 + slip), which is smooth and bounded, against slip / (1 + slip) */
    float table[TYRE_CURVE_STEPS + 2];
    float peak_tangent; /* of the slip angle at the peak */
} TyreCurve;

void tyre_curve_build(TyreCurve *curve, const TyreSpec *spec);

/* Force over slip, with the force as a share of its peak. `slip` is finite and not negative. */
static inline float tyre_secant(const TyreCurve *curve, float slip) {
    float rest = 1 / (1 + slip), place = (1 - rest) * TYRE_CURVE_STEPS;
    int index = (int)place;
    return lerpf(curve->table[index], curve->table[index + 1], place - (float)index) * rest;
}

/* Friction's share of its nominal value, for a load that is `load_ratio` times the car's mean. */
static inline float tyre_load_factor(float sensitivity, float load_ratio) {
    return maxf(1 - sensitivity * (load_ratio - 1), 0.5f);
}
