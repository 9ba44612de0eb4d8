/* What is shown of a race: the world, the cars and their traces, through one camera. The same view
 * serves a driver, a spectator, a replay and the menus' backdrop. Each frame:
 *
 *     set `moment`, and whatever else has changed;
 *     view_stage, which reads the recording and is quick;
 *     view_draw, which is slow and reads nothing that a link could be changing. */
#pragma once

#include "client/view/car_body.h"
#include "client/view/map.h"
#include "client/view/rig.h"
#include "client/view/timing.h"
#include "client/view/traces.h"
#include "client/view/world.h"
#include "common/ai/racing_line.h"

typedef struct {
    /* The caller's to set. */
    Moment moment;
    int followed;
    Rig rig;
    const CarView *ghost; /* another lap, drawn as the followed car's shade; NULL for none */
    bool braking_line;
    Rect area;   /* of the picture, in pixels; all zero is the whole frame */
    Rect mirror; /* likewise, for this frame only; all zero for none */

    Viewpoint viewpoint; /* set by view_stage; the caller may change it before view_draw */

    const RaceSetup *setup;
    Recording *recording;
    Timing timing;
    Map map;
    Renderer *renderer;
    Scenery *world;
    Traces *traces;
    CarBody bodies[LIMIT_CARS];
    RacingLine *line;
    bool warm;
    double staged_s; /* the time, car, camera and place of the last view_stage */
    int staged_car;
    CameraMode staged_camera;
    Vec3 staged_position;
} View;

/* Builds the world, and puts the cars on the grid. The set-up must outlive the view, as must the
 * recording, which may be NULL and is not read here. `folder` is as for path_find_content. */
View *view_create(Renderer *renderer, const RaceSetup *setup, Recording *recording,
                  const char *folder, Error *error);
/* NULL is allowed. */
void view_free(View *view);

/* The race time since the last view_stage, or 0 after a jump in time or to another car. */
float view_elapsed_s(const View *view);

void view_stage(View *view, const Graphics *graphics);
void view_draw(View *view);

/* Follows the car so many places behind the present one, going round. */
void view_follow_place(View *view, int places_behind);
