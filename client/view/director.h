/* The automatic director: which car to show at any race time, and through which camera. The race
 * is planned in reels of half a minute, each from the recording alone, so a time has the same shot
 * however playback came to it, and a seek costs no more than one reel. In a replay it cuts to an
 * incident before it happens; live, as soon as it has. */
#pragma once

#include "client/telemetry/highlights.h"
#include "client/view/rig.h"

typedef struct {
    int car;
    CameraMode camera;
} Cut;

enum { REEL_BEATS = 60 }; /* it may cut on any beat */

/* Start from all zero. */
typedef struct {
    int reel;
    int planned; /* of its beats */
    Cut beats[REEL_BEATS];
    int shot_began, car_began; /* the beats of the last cut, and of the last change of car */
    int beats_parked;          /* for which the car shown has stood still */
} Director;

/* The recording must have a frame, and the highlights be up to date with it. */
Cut director_cut(Director *director, Recording *recording, const Highlights *highlights,
                 double time_s);
