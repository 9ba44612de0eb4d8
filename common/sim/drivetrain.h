/* All that turns: engine, clutch, differentials, brakes and wheels. Each step is solved for the
 * speeds at its end, so the limiter, ABS and traction control hold their limits exactly and never
 * pulse. */
#pragma once

#include "common/sim/controls.h"

/* What holds for a whole tick. Engine speeds are rad/s, and impulses are those of one step. */
typedef struct {
    float idle, limit, launch;
    float fired, dragged; /* the engine's impulse as asked for, and with the throttle closed */
    float inverse_inertia;
    float ratio;
    float clutch_gain, clutch_most; /* its impulse for each rad/s above idle, and at most */
    float brake[WHEELS], handbrake[WHEELS];
    bool declutched, abs, traction_control;
} Drivetrain;

/* Each wheel as its tyre leaves it for this step. Spins are rad/s. */
typedef struct {
    float free[WHEELS];       /* its spin at the step's end if nothing else acts on it */
    float compliance[WHEELS]; /* what each unit of impulse adds to that */
    float rolling[WHEELS];    /* the impulse of rolling resistance */
    float road[WHEELS];       /* the spin at which it would not slip */
    float drive_slack[WHEELS], brake_slack[WHEELS]; /* how far the assists let it stray from that */
} WheelLoads;

Drivetrain drivetrain_prepare(const CarModel *model, const CarState *state,
                              const Controls *controls);

/* Advances the state's rpm, wheel spins and gear change by one step. */
void drivetrain_step(const CarModel *model, const Drivetrain *drivetrain, const WheelLoads *loads,
                     CarState *state);

/* The same for a car at rest, in which only the engine turns. */
void drivetrain_idle(const Drivetrain *drivetrain, CarState *state);
