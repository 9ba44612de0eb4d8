/* A trace: one lap against position on the track, rather than against time or distance driven. Each
 * point is the car as it first came that far, so any two laps of a track line up point for point,
 * even after a spin or a reset. */
#pragma once

#include "client/telemetry/laps.h"
#include "common/replay/verify.h"

typedef enum {
    TRACE_SPEED,
    TRACE_THROTTLE,
    TRACE_BRAKE,
    TRACE_STEER, /* the angle of the front wheels, left positive */
    TRACE_GEAR,
    TRACE_RPM,
    TRACE_ACCEL_LONG,
    TRACE_ACCEL_LAT,
    TRACE_X,
    TRACE_Y,
    TRACE_COUNT,
} TraceId;

typedef struct {
    const char *key;   /* "speed" */
    const char *title; /* "Speed" */
    const char *unit;  /* of the values: "km/h" */
    int decimals;      /* worth showing */
} TraceChannel;

extern const TraceChannel trace_channels[TRACE_COUNT];

typedef struct {
    double time_ms; /* into the lap: exactly 0 at the first point, and the lap time at the last */
    float values[TRACE_COUNT];
} TracePoint;

typedef struct {
    TimedLap timed;
    char driver[NAME_BYTES];
    uint64_t track_hash;
    float spacing_m; /* point i is i times this from the line */
    int point_count; /* one for each road sample, and one for the line again */
    TracePoint *points;
} Trace;

/* NULL if the recording lacks more than a moment of the lap. The trace may outlive it. */
Trace *trace_read(Recording *recording, const TimedLap *lap, Error *error);

/* The same for many laps in one pass. Those that cannot be had are NULL in `traces`. */
void traces_read(Recording *recording, const TimedLap *laps, int count, Trace **traces,
                 ProgressReport progress);

/* NULL is allowed. */
void trace_free(Trace *trace);

/* The lap at a distance, which is held within it. */
TracePoint trace_at(const Trace *trace, float distance_m);

/* How far the car had come `time_ms` into the lap. */
float trace_distance_m(const Trace *trace, double time_ms);
