/* Where the cars are on the track and how they move, worked out from frames: all that a computer
 * driver knows of its rivals. One serves every driver that sees the same frames. */
#pragma once

#include "common/frame/frame.h"

/* Drivers look round and decide at ticks that are multiples of this, and hold their inputs between:
 * as quick as a person, at a third of the cost in time and in recorded bytes. */
enum { DECISION_TICKS = 3 };

#define DECISION_S (DECISION_TICKS * TICK_S)

/* A car in the road's terms. */
typedef struct {
    TrackPlace place;
    Vec2 road;                         /* its direction there */
    float onward_mps, left_mps;        /* velocity along and across the road */
    Vec2 facing;                       /* the car's direction: (1, 0) is along the road */
    float half_length_m, half_width_m; /* of the space that it takes along and across the road */
} RoadCar;

/* A car at `place` that points along `forward`, a vector of length 1. */
RoadCar road_car(const Track *track, const CarModel *model, TrackPlace place, Vec2 forward,
                 Vec2 velocity);

/* Of a path that keeps one offset from the centre line. */
float road_curvature(const Track *track, float distance_m, float offset_m);

typedef struct {
    RoadCar on_road;
    Vec3 position;
    float progress_m;   /* in all laps; it lags by up to a quarter of a second */
    float yaw, turning; /* radians, and radians a second */
    float braking;      /* its brake lights, from 0 to 1 */
    float crawled_s;    /* for how long it has been barely moving */
    bool solid;
    int rank; /* its index in `order` */
} TrafficCar;

typedef struct {
    const RaceSetup *setup;
    int32_t tick; /* of the last frame used; -1 before the first */
    TrafficCar cars[LIMIT_CARS];
    int order[LIMIT_CARS]; /* cars by their distance round the lap */
} Traffic;

/* `setup` must outlive it. */
Traffic *traffic_create(const RaceSetup *setup);
/* NULL is allowed. */
void traffic_free(Traffic *traffic);

/* Takes the newest frame. Frames may be missed; one that is not newer is ignored. */
void traffic_observe(Traffic *traffic, const Frame *frame);
