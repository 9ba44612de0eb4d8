/* From a driver's input to what the car is asked to do: pedals and steering at the rate of a foot
 * and a hand, steering help, the gear lever and nitro. */
#pragma once

#include "common/sim/world.h"

typedef struct {
    float throttle, brake; /* 0 to 1 */
    float boost;           /* multiplies the engine's torque */
    bool handbrake;
    bool declutched;
    bool abs, traction_control;
} Controls;

/* Moves the state's pedals, steering, gear and nitro on by a tick, and clears the flags that tell
 * of the last one. */
Controls controls_advance(const World *world, const WorldCar *car);
