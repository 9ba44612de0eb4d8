/* Draw lists: the pieces that a lens sees, joined into instanced batches and put in the order in
 * which they should be drawn. */
#pragma once

#include "client/render/gather.h"

/* All zero is empty, and it can be filled again and again. */
typedef struct {
    ARRAY(Batch) batches;
    bool flipped;

    /* Room to work in. */
    Gathered gathered;
    ARRAY(Batch) joined;
    ARRAY(Instance) instances;
    Ranking ranking;
} DrawList;

/* Only the list that was filled last can be drawn. */
void draw_list_fill(DrawList *list, const Stage *stage, const Gather *gather);
/* With the program and state that the caller has set; this sets which faces are culled. */
void draw_list_draw(const DrawList *list, Device *device, const Batch *batch, bool both_sides);
void draw_list_free(DrawList *list);
