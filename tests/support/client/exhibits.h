/* One small scene for each rendering technique, with the settings that turn it off and on. The
 * tests measure these pictures, and docs/rendering.md shows them. */
#pragma once

#include "tests/support/client/studio.h"

typedef struct {
    const char *name;
    const char *scene;               /* added to a straight road along x, with grass beside it */
    const char *settings, *off, *on; /* as studio_set takes them */
    Vec3 eye, target;                /* all zero looks from behind the origin, on its left */
    SkyTime time;
    bool wet;
    bool has_car; /* followed, at the origin */
    /* Optional: gives the stage what moves, at a time up to 0, which is that of the picture. */
    void (*draw)(Studio *studio, double time_s);
    int frames_per_s; /* if not 0, the picture is the last of an eighth of a second of frames */
} Exhibit;

extern const Exhibit exhibits[];
extern const int exhibit_count;

const Exhibit *exhibit_find(const char *name);
Viewpoint exhibit_view(const Exhibit *exhibit);

/* Loads it, with low quality and its settings. */
void exhibit_load(Studio *studio, const Exhibit *exhibit);
/* Makes more settings and takes its picture. */
Image exhibit_shoot(Studio *studio, const Exhibit *exhibit, const char *settings);
