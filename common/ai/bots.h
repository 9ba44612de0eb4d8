/* The computer drivers of one race, with the racing lines and the traffic that they share: all of
 * a server's bots, or one client's autopilot. */
#pragma once

#include "common/ai/driver.h"

typedef struct Bots Bots;

/* With no drivers yet. `setup` must outlive it. */
Bots *bots_create(const RaceSetup *setup);
/* NULL is allowed. */
void bots_free(Bots *bots);

/* Puts a driver in a car. The first for each kind of car computes a racing line. */
void bots_add(Bots *bots, DriverOptions options);

/* Shows them the newest frame. */
void bots_observe(Bots *bots, const Frame *frame);

/* The input of the driver of car `index` for the step from `tick`; see driver_input. */
CarInput bots_input(Bots *bots, int index, const RaceCar *car, int32_t tick);

/* Sets the next step's input for each car that has a driver here, and leaves the others'. */
void bots_drive(Bots *bots, const Race *race, CarInput *inputs);
