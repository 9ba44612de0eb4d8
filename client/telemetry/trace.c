#include "client/telemetry/trace.h"

#include <string.h>

#include "client/telemetry/sample.h"

enum { LONGEST_HOLE_TICKS = TICK_HZ };

const TraceChannel trace_channels[TRACE_COUNT] = {
    [TRACE_SPEED] = {"speed", "Speed", "km/h", 1},
    [TRACE_THROTTLE] = {"throttle", "Throttle", "%", 0},
    [TRACE_BRAKE] = {"brake", "Brake", "%", 0},
    [TRACE_STEER] = {"steer", "Steering", "°", 1},
    [TRACE_GEAR] = {"gear", "Gear", "", 0},
    [TRACE_RPM] = {"rpm", "Engine", "rpm", 0},
    [TRACE_ACCEL_LONG] = {"accel_long", "Acceleration", "g", 2},
    [TRACE_ACCEL_LAT] = {"accel_lat", "Cornering", "g", 2},
    [TRACE_X] = {"x", "East", "m", 1},
    [TRACE_Y] = {"y", "North", "m", 1},
};

/* A trace being filled, frame by frame. */
typedef struct {
    Trace **trace;
    int32_t first_tick, last_tick; /* just outside the lap */
    int32_t previous_tick;
    bool started;
    TracePoint previous;
    float previous_m;
    int filled;
} Tracer;

static TracePoint point_between(const TracePoint *from, const TracePoint *to, float share) {
    TracePoint point = {from->time_ms + (to->time_ms - from->time_ms) * share};
    for (int id = 0; id < TRACE_COUNT; id++)
        point.values[id] = lerpf(from->values[id], to->values[id], share);
    point.values[TRACE_GEAR] = (share < 0.5f ? from : to)->values[TRACE_GEAR];
    return point;
}

static TracePoint point_from_frame(const Frame *frame, const Sample *sample,
                                   const TimedLap *timed) {
    int car = timed->lap.car;
    return (TracePoint){
        race_time_s(frame->tick) * 1000 - timed->start_ms,
        {
            [TRACE_SPEED] = sample->speed_mps * KMH_PER_MPS,
            [TRACE_THROTTLE] = 100 * frame_value(frame, car, CHANNEL_THROTTLE),
            [TRACE_BRAKE] = 100 * frame_value(frame, car, CHANNEL_BRAKE),
            [TRACE_STEER] = frame_value(frame, car, CHANNEL_WHEEL_ANGLE),
            [TRACE_GEAR] = frame_value(frame, car, CHANNEL_GEAR),
            [TRACE_RPM] = frame_value(frame, car, CHANNEL_RPM),
            [TRACE_ACCEL_LONG] = sample->accel_long_g,
            [TRACE_ACCEL_LAT] = sample->accel_lat_g,
            [TRACE_X] = frame_value(frame, car, CHANNEL_X),
            [TRACE_Y] = frame_value(frame, car, CHANNEL_Y),
        },
    };
}

static void tracer_take(Tracer *tracer, FrameSpot *spot, const RaceSetup *setup) {
    Trace *trace = *tracer->trace;
    const Lap *lap = &trace->timed.lap;
    Sample sample = sample_take(spot, setup, lap->car);
    TracePoint point = point_from_frame(spot->frame, &sample, &trace->timed);
    float distance_m =
        sample.distance_m + (float)(sample.lap - lap->number) * setup->track->length_m;
    for (; tracer->filled < trace->point_count; tracer->filled++) {
        float wanted_m = (float)tracer->filled * trace->spacing_m;
        if (wanted_m > distance_m)
            break;
        float share = (wanted_m - tracer->previous_m) / (distance_m - tracer->previous_m);
        trace->points[tracer->filled] =
            tracer->started ? point_between(&tracer->previous, &point, share) : point;
    }
    tracer->started = true;
    tracer->previous = point;
    tracer->previous_m = distance_m;
    tracer->previous_tick = spot->frame->tick;
}

/* Pins the ends to the timekeeper's, who saw exact positions rather than rounded ones. */
static void tracer_finish(Tracer *tracer) {
    Trace *trace = *tracer->trace;
    if (!tracer->started || tracer->last_tick - tracer->previous_tick > LONGEST_HOLE_TICKS) {
        trace_free(trace);
        *tracer->trace = NULL;
        return;
    }
    for (int i = 0; i < trace->point_count; i++) {
        TracePoint *point = &trace->points[i];
        if (i >= tracer->filled)
            *point = tracer->previous;
        point->time_ms = fmin(fmax(point->time_ms, 0), trace->timed.lap.time_ms);
    }
    trace->points[0].time_ms = 0;
    trace->points[trace->point_count - 1].time_ms = trace->timed.lap.time_ms;
}

static Tracer tracer_start(const RaceSetup *setup, const TimedLap *lap, Trace **result) {
    const Track *track = setup->track;
    Trace *trace = *result = memory_alloc(1, sizeof *trace);
    *trace = (Trace){.timed = *lap,
                     .track_hash = track->hash,
                     .spacing_m = track->spacing_m,
                     .point_count = track->sample_count + 1,
                     .points = memory_alloc((size_t)track->sample_count + 1, sizeof(TracePoint))};
    memcpy(trace->driver, setup->entrants[lap->lap.car].name, NAME_BYTES);
    int32_t first_tick = (int32_t)floor(race_tick(lap->start_ms / 1000.0));
    int32_t last_tick = (int32_t)ceil(race_tick((lap->start_ms + lap->lap.time_ms) / 1000.0));
    return (Tracer){result, first_tick, last_tick, .previous_tick = first_tick};
}

static int by_first_tick(const void *a, const void *b) {
    return ((const Tracer *)a)->first_tick - ((const Tracer *)b)->first_tick;
}

void traces_read(Recording *recording, const TimedLap *laps, int count, Trace **traces,
                 ProgressReport progress) {
    const RaceSetup *setup = recording_setup(recording);
    Tracer *tracers = memory_alloc((size_t)count, sizeof *tracers);
    for (int i = 0; i < count; i++)
        tracers[i] = tracer_start(setup, &laps[i], &traces[i]);
    qsort(tracers, (size_t)count, sizeof *tracers, by_first_tick);

    /* Those before `done` need no more frames; those from `waiting` on need none yet. */
    int done = 0, waiting = 0;
    FrameSpot spot = {0};
    for (int32_t tick = 0; done < count; tick++) {
        if (done == waiting)
            tick = maxi(tick, tracers[waiting].first_tick);
        if (!frame_spot_find(recording, tick, &spot))
            break;
        tick = spot.frame->tick;
        while (waiting < count && tracers[waiting].first_tick <= tick)
            waiting++;
        for (int i = done; i < waiting; i++) {
            Tracer *tracer = &tracers[i];
            bool lost = tick - tracer->previous_tick > LONGEST_HOLE_TICKS;
            if (!lost)
                tracer_take(tracer, &spot, setup);
            if (lost || tick >= tracer->last_tick) {
                Tracer finished = *tracer;
                *tracer = tracers[done];
                tracers[done++] = finished;
                progress_report(progress, (double)done / count);
            }
        }
    }
    for (int i = 0; i < count; i++)
        tracer_finish(&tracers[i]);
    free(tracers);
}

Trace *trace_read(Recording *recording, const TimedLap *lap, Error *error) {
    Trace *trace;
    traces_read(recording, lap, 1, &trace, (ProgressReport){0});
    if (!trace)
        error_format(error, "the recording has the time of %s's lap %d, but not all of its frames",
                     recording_setup(recording)->entrants[lap->lap.car].name, lap->lap.number);
    return trace;
}

void trace_free(Trace *trace) {
    if (trace)
        free(trace->points);
    free(trace);
}

TracePoint trace_at(const Trace *trace, float distance_m) {
    float place = clampf(distance_m / trace->spacing_m, 0, (float)(trace->point_count - 1));
    int index = mini((int)place, trace->point_count - 2);
    return point_between(&trace->points[index], &trace->points[index + 1], place - (float)index);
}

float trace_distance_m(const Trace *trace, double time_ms) {
    const TracePoint *points = trace->points;
    int low = 0, high = trace->point_count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(points[middle].time_ms <= time_ms ? &low : &high) = middle;
    }
    double span_ms = points[high].time_ms - points[low].time_ms;
    float share = span_ms > 0 ? (float)((time_ms - points[low].time_ms) / span_ms) : 0;
    return ((float)low + clampf(share, 0, 1)) * trace->spacing_m;
}
