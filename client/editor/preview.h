/* The picture that follows the edits. Looks are passed to the view at once. A change to the physics
 * builds the track anew once its step is made; over a race, that picture stands in for the race's
 * until the change is undone or the race restarts. */
#pragma once

#include "client/editor/document.h"
#include "client/view/view.h"

/* Start with the renderer and all else zero. */
typedef struct {
    Renderer *renderer;
    TimeOfDay time_of_day; /* the caller's to set, as is the weather */
    Weather weather;
    Error track_fault, car_fault; /* why the picture is out of date, or empty */

    View *shown;         /* the race's view or its own; NULL only if the assets are missing */
    float built_start_m; /* the Track's Start when the shown track was built */

    View *race, *own;
    int race_model;        /* the kind of car in the race that the car's document describes */
    uint64_t race_physics; /* the track's fingerprint in the race */
    float race_start_m, own_start_m;
    RaceSetup setup; /* of `own` */
    Track *built;
    Track dressed; /* `built`, with the document's scene in place of its copy */
    CarModel *car;
    uint64_t tried_physics;
    int track_revision, car_revision; /* as last shown */
} Preview;

void preview_free(Preview *preview);

/* Takes a race of the track as it is now, and shows the documents' looks in it. NULL for none. The
 * view must stay until the next such call, and must not be drawn after preview_free. */
void preview_set_race(Preview *preview, View *race, const Document *track);
/* For when a document has been replaced by another. */
void preview_forget(Preview *preview);

/* Call it between frames. */
void preview_update(Preview *preview, const Document *track, const Document *car, double now_s);
