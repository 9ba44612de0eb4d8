/* A car on its own: a rigid body on four springs and four tyres, in the air. */
#pragma once

#include "common/sim/world.h"

/* Advances the car by one tick, touching nothing but the ground under its wheels. */
void chassis_advance(const World *world, const WorldCar *car);

/* Whether the body itself may be touching the ground: a wheel is off it, or on its bump stop. */
bool chassis_may_ground(const CarModel *model, const CarState *state);
