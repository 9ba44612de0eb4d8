/* The tools of the viewport: one set for placed entities, and one for the track's marks. */
#pragma once

#include "client/editor/state.h"

enum { MOST_HANDLES = 5 };

/* What a set of tools does in the viewport. */
typedef struct {
    /* Those of what is chosen. Returns how many. */
    int (*handles)(Editor *editor, Handle *handles);
    /* A press that found no handle. Returns whether it chose something to be dragged at once, by
     * its first handle. May be NULL. */
    bool (*press)(Editor *editor, Vec2 spot, int clicks);
    /* A press that was let go without a drag. */
    void (*click)(Editor *editor, Vec2 spot);
    /* Applies the whole of the editor's drag to the document as it was before. */
    void (*drag)(Editor *editor, const HandleMove *move, Vec2 spot);
    void (*paint)(Editor *editor, Ui *ui);
} Toolset;

extern const Toolset object_tools, track_tools;

/* In the world, with a group's members. */
Bounds object_bounds(Editor *editor, const Appearance *place);
/* Raises or lowers the selected entity until it stands on the ground. */
void object_ground(Editor *editor);
/* Puts its origin at a point of the world. */
void object_move_to(const Appearance *place, Vec3 point);

/* The colour by which a type is known, in the tree and in the viewport. */
Colour type_colour(const Scene *scene, const EntityType *type);
