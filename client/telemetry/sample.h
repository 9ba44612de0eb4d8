/* What an analyst wants of a car that frames hold only implicitly: where it is along the lap, its
 * speed and its accelerations. */
#pragma once

#include "common/replay/reader.h"

enum { SPOT_MEMORY_TICKS = 16 };

/* Where a car's centre of mass was from its origin. */
typedef struct {
    bool known;
    int32_t tick;
    Vec3 offset;
} CentreOffset;

/* A frame, and those around it, which are valid until the recording is next asked for a frame.
 * Start from all zero, and use it with one recording. */
typedef struct {
    const Frame *frame;
    FrameWindow window;
    int anchor; /* the frame's place in the window */
    /* By tick, round and round: each is needed by a dozen samples, and is dear to work out. */
    CentreOffset centres[LIMIT_CARS][SPOT_MEMORY_TICKS];
} FrameSpot;

/* The first frame from `tick` on. False if there is none. */
bool frame_spot_find(Recording *recording, int32_t tick, FrameSpot *spot);

typedef struct {
    int lap;          /* being driven, from 1 */
    float distance_m; /* along it; negative behind the line */
    float speed_mps;
    float accel_long_g, accel_lat_g; /* forwards and to the left, without gravity */
} Sample;

/* Speed and acceleration are fitted to the frames within MOMENT_REACH ticks, and so are smoothed
 * over about a tenth of a second. Next to a hole or a reset they are rougher. */
Sample sample_take(FrameSpot *spot, const RaceSetup *setup, int car);
