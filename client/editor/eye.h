/* The viewport's camera: where points appear in it, and what lies under the pointer. */
#pragma once

#include "client/render/lens.h"
#include "client/view/rig.h"

typedef struct {
    Lens lens;
    Rect area; /* in the interface's units, as are all spots below */
} Eye;

Eye eye_create(const Viewpoint *viewpoint, Rect area);

/* False if it is behind the eye, or far outside the area. */
bool eye_project(const Eye *eye, Vec3 point, Vec2 *spot);
Vec3 eye_ray(const Eye *eye, Vec2 spot);
/* The length at a point that looks one unit long. */
float eye_unit_m(const Eye *eye, Vec3 point);

/* Where the ray through a spot meets a plane; false if it does not within sight. */
bool eye_hit_plane(const Eye *eye, Vec2 spot, Vec3 origin, Vec3 normal, Vec3 *point);
/* The same for the ground. */
bool eye_hit_ground(const Eye *eye, Vec2 spot, const Track *track, Vec3 *point);

/* The point on the ground beneath or above a position. */
Vec3 ground_below(const Track *track, Vec3 position);
