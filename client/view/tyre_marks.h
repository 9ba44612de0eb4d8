/* What one car's tyres leave on the ground and throw into the air over a short time. */
#pragma once

#include "client/render/particles.h"
#include "common/frame/moment.h"

typedef struct {
    double time_s; /* when it begins */
    RibbonEdge from, to;
} Skid;

/* All zero is empty. */
typedef struct {
    ARRAY(Skid) skids;
    Particles smoke; /* with dust and spray */
} TyreMarks;

typedef struct {
    int car;
    double time_s;
    float duration_s;
    const CarView *from, *to;
    bool smokes; /* or else it leaves only marks */
} Stride;

/* How hard a tyre is sliding: 0 while it grips, up to 1. */
float tyre_slide(float slip_ratio, float slip_angle);

void tyre_marks_add(TyreMarks *marks, const RaceSetup *setup, const Stride *stride);
void tyre_marks_free(TyreMarks *marks);
