/* Handles: what is dragged in the viewport to move, turn and scale. They keep their size on the
 * screen, and are painted over the picture. */
#pragma once

#include "client/editor/eye.h"
#include "client/ui/painter.h"

#define HANDLE_LENGTH 84.0f /* of arrows and the radius of rings, in units */

typedef enum {
    HANDLE_PAD,   /* a disc that slides across the plane at right angles to its axis */
    HANDLE_ARROW, /* along its axis */
    HANDLE_LEVER, /* the same, with a block at its end */
    HANDLE_KNOB,  /* the same, and nothing but the block, at its origin */
    HANDLE_RING,  /* round its axis */
} HandleKind;

typedef struct {
    HandleKind kind;
    Vec3 origin, axis; /* the axis has length 1 */
    Colour colour;
} Handle;

/* Red, green and blue, for x, y and z. */
extern const Colour handle_axis_colours[3];

/* The one under the pointer, or -1. Pads and knobs come before what passes through them. */
int handles_pick(const Handle *handles, int count, const Eye *eye, Vec2 pointer);
void handles_paint(const Handle *handles, int count, int lit, const Eye *eye, Painter *painter);

typedef struct {
    Vec3 shift;
    float along_m; /* the part of that along the axis */
    float radians; /* round it */
} HandleMove;

/* What a drag from one spot to another means; false where it means nothing, as above the horizon.
 */
bool handle_move(const Handle *handle, const Eye *eye, Vec2 from, Vec2 to, HandleMove *move);

/* A line in the world, with a dark edge so that it shows on anything. */
void handle_paint_line(Painter *painter, const Eye *eye, Vec3 from, Vec3 to, float width,
                       Colour colour);
/* A dot, likewise. */
void handle_paint_dot(Painter *painter, Vec2 spot, float radius, Colour colour);
