/* The ground outside the barriers, and what has been put on it so far. For this folder only. */
#pragma once

#include "common/base/random.h"
#include "common/track/draft.h"

typedef struct {
    const Draft *draft;
    const Track *track;
    Random random;
    ARRAY(Prop) props;
    ARRAY(TrackCamera) cameras;
    /* A map of the ground that is spoken for. */
    uint8_t *taken;
    float cell_m;
    int columns, rows;
} Site;

Site site_open(const Draft *draft);
/* Gives the props and cameras to the track. */
void site_close(Site *site, Track *track);

/* A place `beyond_m` outside the run-off on one side of a sample; and a prop there, which faces the
 * road and is not yet on the ground. */
Vec2 site_beside(const Site *site, int sample, int side, float beyond_m);
Prop site_prop_beside(const Site *site, PropKind kind, int sample, int side, float beyond_m);

/* How far a place is outside the nearest run-off, up to `enough_m`. */
float site_room(const Site *site, Vec2 place, float enough_m);

/* Adds the prop, standing on the ground, if its whole footprint is free, dry, level enough and
 * outside the barriers. */
bool site_try(Site *site, Prop prop);
/* Adds it as it is, whatever is there. */
void site_put(Site *site, Prop prop);
/* The height at which a prop would stand or float. */
float site_footing(const Site *site, const Prop *prop);
/* Keeps later props off a strip of ground. */
void site_reserve(Site *site, Vec2 from, Vec2 to, float half_width_m);

/* The size of the ground that a kind of prop covers: its depth, then its width. */
Vec2 prop_footprint(PropKind kind);

/* The stages of dressing, in their order. */
void dress_circuit(Site *site); /* gantry, pits, stands, signs and lamps */
bool place_cameras(Site *site, Error *error);
void dress_country(Site *site); /* trees, rocks and buildings */
