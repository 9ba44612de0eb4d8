/* The light map: what the sun and the baked lamps leave on the ground, seen from above. Its alpha
 * is how much of the sun arrives, and its colour all other light: lamps, and sunshine that came
 * through something tinted. It is baked in square pieces, nearest first. */
#pragma once

#include "client/render/pass.h"

typedef struct LightMap LightMap;

LightMap *light_map_create(void);
void light_map_free(LightMap *map);

void light_map_set_area(LightMap *map, Bounds area);
/* All of it must be baked again. */
void light_map_invalidate(LightMap *map);
/* Marks the pieces that are affected by the difference between the stage's scene and the objects
 * and lamps that it had before. */
void light_map_note_changes(LightMap *map, const Stage *stage, const Objects *objects,
                            const Lamps *lamps);

typedef enum {
    BAKE_NOTHING,
    BAKE_A_PIECE, /* and any close to the focus that has never been baked */
    BAKE_ALL,
} BakeEffort;

/* Bakes, and gives the map to the pass unless the stage has no ground. */
void light_map_update(LightMap *map, Pass *pass, BakeEffort effort);
