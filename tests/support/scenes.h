/* Entity types that use every kind of property, for testing scenes apart from the game's own. */
#pragma once

#include "common/scene/group.h"

typedef struct {
    const char *image;
    Vec2 scaling;
} Coat;

typedef struct {
    Coat base, top;
    Vec3 color;
} Paint;

typedef struct {
    Placement placement;
    const char *paint, *label;
    int sides, mood;
    bool hollow;
    float mass_kg, distance_m;
    Rows outline;
    TextList tags;
} Crate;

typedef struct {
    float fov_deg;
    bool sharp;
} SampleLens;

extern const EntityType paint_type, crate_type, lens_type;

/* An empty scene of these types and groups. */
Scene *sample_scene_create(void);

/* Fails the test unless both hold the same entities, in the same order, with the same values. */
void assert_scenes_equal(const Scene *a, const Scene *b);
