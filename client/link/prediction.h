/* A driver's end of the real-time path, for one race: snapshots in; inputs, the own car and the
 * picture out. It has no socket and is told the time. At each poll, however often that is:
 *
 *     prediction_receive for each datagram; prediction_update; send prediction_datagram at once.
 *
 * docs/netcode.md explains how it works. */
#pragma once

#include "common/frame/moment.h"
#include "common/race/race.h"

typedef struct Prediction Prediction;

typedef struct {
    const RaceSetup *setup; /* must outlive the prediction */
    int car;
    int serial;  /* as the server gave it to feed_create */
    bool unseen; /* nobody will look: rivals are not carried forward, and the moment has no cars */
    /* The controls for the step from `tick`, at which the own car is expected to be `car`. Called
     * from prediction_update, in order, once for each tick that can still reach the server. */
    CarInput (*input)(void *context, const RaceCar *car, int32_t tick);
    /* Optional: each of the server's frames that arrives, in order, from prediction_receive. */
    void (*frame)(void *context, const Frame *frame);
    void *context;
} PredictionOptions;

Prediction *prediction_create(const PredictionOptions *options);
/* NULL is allowed. */
void prediction_free(Prediction *prediction);

/* Takes an untrusted snapshot datagram. False if it is of no use: malformed, overtaken, repeated or
 * from another race. That needs no action. */
bool prediction_receive(Prediction *prediction, Bytes datagram, double now_s);

/* Corrects the prediction by what has arrived, and runs it up to `now_s`. */
void prediction_update(Prediction *prediction, double now_s);

/* The input datagram that the last update made, or no bytes if none is due. */
Bytes prediction_datagram(const Prediction *prediction);

/* Stops or restarts the clock, when the server says that it has done so. */
void prediction_set_paused(Prediction *prediction, bool paused);

/* Whether an update has followed a first snapshot. The functions below need that. */
bool prediction_is_running(const Prediction *prediction);

/* What to draw as of the last update: every car, in the player's time. */
const Moment *prediction_moment(const Prediction *prediction);

/* The own car at the newest predicted tick, for instruments and split times. */
const RaceCar *prediction_car(const Prediction *prediction);

typedef struct {
    int snapshots, snapshots_missed; /* since the start */
    int exact_states;                /* snapshots that carried the own car's whole state */
    int mismatches;                  /* hashes that differed from the prediction's */
    float lead_s;                    /* how far the picture is ahead of the newest frame */
    float silence_s;                 /* since the last snapshot; 0 while paused */
} PredictionStats;

PredictionStats prediction_stats(const Prediction *prediction);
