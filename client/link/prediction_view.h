/* From predicted states to what is drawn: between ticks, and with corrections eased out of sight.
 */
#pragma once

#include "common/frame/moment.h"

/* The rotation vector, in the world's axes, for quat_integrate to take `from` to `to`. */
Vec3 rotation_between(Quat from, Quat to);

typedef struct {
    const RaceCar *before, *after;
    CarInput input;
} CarStep;

/* The car `fraction` of the way through the step; from -1 to 1. */
void car_view_in_step(const CarStep *step, float fraction, CarView *view);

/* How far a car is drawn from where it is predicted to be. All zero is not at all. */
typedef struct {
    Vec3 offset_m, turn;
} Smoothing;

/* Hides a change of prediction, given the car at one instant by the old and by the new. A change
 * too large to be a mistake is shown at once. */
void smoothing_absorb(Smoothing *smoothing, const CarView *old, const CarView *corrected);

/* Lets `elapsed_s` of the offset fade, and moves the view by what is left. */
void smoothing_apply(Smoothing *smoothing, float elapsed_s, CarView *view);
