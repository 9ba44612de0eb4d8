/* A moment: the race at any instant, in SI units and radians. It is all that the view draws. */
#pragma once

#include "common/frame/frame.h"

typedef struct {
    float travel_m; /* suspension compression */
    float slip_ratio, slip_angle;
    int surface; /* a Surface, or WHEEL_IN_AIR */
} WheelView;

typedef struct {
    Vec3 position; /* of the model's origin */
    Quat orientation;
    Vec3 velocity, acceleration; /* in the world's axes; without gravity */
    float steer;                 /* the input, -1 to 1, left positive */
    float throttle, brake;       /* 0 to 1 */
    float wheel_angle;           /* of the front wheels */
    float rpm;
    float nitro; /* what is in the tank, 0 to 1 */
    int gear;    /* -1 is reverse, 0 neutral */
    WheelView wheels[4];
    unsigned buttons; /* Button bits */
    unsigned status;  /* Status bits */
    bool boosting;    /* nitro is burning */
    Presence presence;
    int laps;         /* completed */
    int place;        /* from 1 */
    float progress_m; /* along the track since the start line, all laps; good to a few metres */
} CarView;

typedef struct {
    double time_s; /* race time: 0 at the green light, negative during the countdown */
    int car_count;
    CarView cars[LIMIT_CARS];
} Moment;

/* How many ticks either side of an instant a moment draws on. */
enum { MOMENT_REACH = 6 };

/* Frames in order of tick. Ticks may be missing. */
typedef struct {
    const Frame *const *frames;
    int count; /* at least 1 */
} FrameWindow;

/* The inverse of race_time_s. */
static inline double race_tick(double time_s) {
    return time_s * TICK_HZ + RACE_COUNTDOWN_TICKS;
}

/* One car at `tick`, which may lie between frames and is held within the window's ends. Velocity
 * and acceleration come from a quadratic fitted to the positions within MOMENT_REACH ticks, so give
 * it those frames; it makes do with fewer, or with one side only. Nothing is blended or fitted
 * across a reset. */
void car_view_from_frames(FrameWindow window, int car, double tick, CarView *view);

typedef struct {
    Vec3 velocity, acceleration;
} Motion;

/* The fit alone, to those of the window's frames on the same side of any reset as frame `anchor`.
 */
Motion motion_from_frames(FrameWindow window, int anchor, int car, double tick);

/* Every car's view. */
void moment_from_frames(FrameWindow window, double tick, Moment *moment);

/* A simulated car exactly as it stands: what prediction draws. Acceleration, place and progress,
 * which one car cannot know, are left zero. */
void car_view_from_race(const RaceCar *car, CarInput input, CarView *view);
