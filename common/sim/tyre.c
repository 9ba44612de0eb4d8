#include "common/sim/tyre.h"

/* B x - E (B x - atan B x) */
static float bend(const TyreSpec *spec, float x) {
    return x - spec->curvature * (x - det_atan2(x, 1));
}

/* The B that puts the peak, where C atan(bend) is a quarter turn, at a slip of 1. */
static float stiffness_factor(const TyreSpec *spec) {
    float low = 0, high = 32;
    for (int i = 0; i < 24; i++) {
        float middle = (low + high) / 2;
        if (spec->shape * det_atan2(bend(spec, middle), 1) < PI / 2)
            low = middle;
        else
            high = middle;
    }
    return low;
}

void tyre_curve_build(TyreCurve *curve, const TyreSpec *spec) {
    float stiffness = stiffness_factor(spec);
    curve->table[0] = stiffness * spec->shape;
    for (int i = 1; i < TYRE_CURVE_STEPS; i++) {
        float place = (float)i / TYRE_CURVE_STEPS, slip = place / (1 - place);
        curve->table[i] = det_sin(spec->shape * det_atan2(bend(spec, stiffness * slip), 1)) / place;
    }
    float sliding = det_sin(spec->shape * (PI / 2));
    curve->table[TYRE_CURVE_STEPS] = curve->table[TYRE_CURVE_STEPS + 1] = sliding;
    float angle = spec->peak_angle_deg * DEGREE;
    curve->peak_tangent = det_sin(angle) / det_cos(angle);
}
