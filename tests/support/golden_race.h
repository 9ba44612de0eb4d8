/* Races whose every bit must be the same on every compiler and processor. Their track and cars are
 * laid out here, so they depend on no content and on no library. */
#pragma once

#include <stdint.h>

/* The hash of every car's state and standing at every tick of a race with much contact, driven by
 * a script. */
uint64_t golden_scripted_race(void);

/* The same with computer drivers, who may change without changing the simulation. */
uint64_t golden_bot_race(void);
