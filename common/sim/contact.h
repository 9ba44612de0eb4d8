/* What a contact does to the bodies in it: impulses with friction and bounce, and a move apart.
 * Neither can add to their kinetic energy. */
#pragma once

#include "common/sim/shapes.h"
#include "common/sim/world.h"

/* Overlap up to this is left alone, so that a lasting contact stays one. */
#define CONTACT_SLOP_M 0.005f

/* A car at the end of its tick. */
typedef struct {
    WorldCar *car;
    int index; /* in the field */
    Shape box;
    Vec3 centre; /* of mass */
    Vec3 travel; /* in this tick */
} Hull;

typedef struct {
    ImpactKind kind;
    float friction, bounce;
} Touch;

/* The car's collision box, in the world. */
Shape car_box(const CarModel *model, const CarState *state);

/* `start` is where the model's origin was when the tick began. */
Hull hull_of(WorldCar *car, int index, Vec3 start);

/* Resolves a manifold between a car and another, or the unmoving world if `other` is NULL, and
 * notes the impact. `earlier` is as box_sweep gives it; the normal may be levelled. Returns whether
 * anything changed. */
bool contact_resolve(Hull *hull, Hull *other, Manifold *manifold, Vec3 earlier, Touch touch);
