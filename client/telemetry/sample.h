/* What an analyst wants of a car that frames hold only implicitly: where it is along the lap, its
 * speed and its accelerations. */
#pragma once

#include "common/replay/reader.h"

/* A frame, and those around it. Valid until the recording is next asked for a frame. */
typedef struct {
    const Frame *frame;
    FrameWindow window;
    int anchor; /* the frame's place in the window */
} FrameSpot;

/* The first frame from `tick` on. False if there is none. */
bool frame_spot_find(Recording *recording, int32_t tick, FrameSpot *spot);

typedef struct {
    int lap;          /* being driven, from 1 */
    float distance_m; /* along it; negative behind the line */
    float speed_mps;
    float accel_long_g, accel_lat_g; /* forwards and to the left, without gravity */
} Sample;

Sample sample_take(const FrameSpot *spot, const Track *track, int car);
