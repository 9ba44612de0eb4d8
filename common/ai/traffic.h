/* Where the cars are on the track and how they move, worked out from frames: all that a computer
 * driver knows of its rivals. One serves every driver that sees the same frames. */
#pragma once

#include "common/race/setup.h"

typedef struct Frame Frame;
typedef struct Traffic Traffic;

/* `setup` must outlive it. */
Traffic *traffic_create(const RaceSetup *setup);
/* NULL is allowed. */
void traffic_free(Traffic *traffic);

/* Takes the newest frame. Frames may be missed; one that is not newer is ignored. */
void traffic_observe(Traffic *traffic, const Frame *frame);
