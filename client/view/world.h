/* The world: all that is drawn of a track. Road, barriers, terrain and water are built from the
 * Track, with the materials of assets/scenes/; a Material of the same name in the track's own scene
 * replaces one of those. */
#pragma once

#include "client/render/stage.h"
#include "common/race/setup.h"

typedef struct Scenery Scenery;

typedef struct {
    TimeOfDay time_of_day;
    Weather weather;
    const char *folder; /* of a track that this user opened, or NULL; as for path_find_content */
} WorldConditions;

/* The track must outlive the world. Fails if the materials are not installed. */
Scenery *world_create(Renderer *renderer, const Track *track, const WorldConditions *conditions,
                      Error *error);
/* NULL is allowed. */
void world_free(Scenery *world);

/* Shows an edited scene's sky, materials and scenery in place of those of the track's own. */
void world_set_scene(Scenery *world, const Scene *scene);

/* Where cars are drawn, and what is given to renderer_draw. */
Stage *world_stage(const Scenery *world);

/* Begins the stage's frame and sets the start lights. Race time is negative in the countdown. */
void world_draw(Scenery *world, double race_time_s);

/* Outlines the checkpoints, barriers and colliders near the eye, for this frame. */
void world_draw_shapes(Scenery *world, Vec3 eye);
