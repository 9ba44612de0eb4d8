/* The other cars, carried forward from the newest frame into the player's time.
 *
 * Positions alone show too late that a rival has braked or turned in, but frames also hold its
 * exact inputs. So the nearest are simulated, with those inputs, and each frame pulls that
 * simulation towards the truth. The rest follow the curve through their last positions. */
#pragma once

#include "client/link/prediction_view.h"

typedef struct {
    CarView seen; /* in the newest frame */
    Vec3 spin;    /* likewise; rad/s, in the world's axes */
    CarInput input;
    uint8_t slipstream;
    int resets;
    bool simulated;
    RaceCar before, now; /* if so, at the last two ticks; of these only `state` is kept */
} Rival;

/* Plain data. Start with the set-up and `own`, and the rest zero. */
typedef struct {
    const RaceSetup *setup;
    int own;            /* the one car that is no rival; it is never simulated here */
    int32_t frame_tick; /* of the newest frame */
    int32_t tick;       /* that they have been stepped to */
    Rival cars[LIMIT_CARS];
} Rivals;

/* Takes the newest frame, which ends `window`. `own` is the own car at the one before. */
void rivals_observe(Rivals *rivals, FrameWindow window, const RaceCar *own);

/* Copies only the cars in use. */
void rivals_copy(Rivals *to, const Rivals *from);

/* One tick further, each holding its input. `own` is the own car before that tick. */
void rivals_step(Rivals *rivals, const RaceCar *own);

/* Lists those that the own car could run into, as they now are. Returns how many. */
int rivals_obstacles(const Rivals *rivals, Obstacle *obstacles);

/* A rival at `tick`, which is close to the last step. */
void rivals_view(const Rivals *rivals, int car, double tick, CarView *view);
