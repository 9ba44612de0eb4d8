/* A circuit as built: road, run-off, terrain, barriers, gates, grid and scenery. It never changes
 * once built, and is bit for bit the same after packing and unpacking. Distances along the lap are
 * measured in plan from the start line; offsets are metres to the left of the centre line. */
#pragma once

#include "common/base/limits.h"
#include "common/scene/track_types.h"

enum { TRACK_SECTORS = 3, TRACK_NO_HINT = -1 };

typedef enum {
    SURFACE_ASPHALT,
    SURFACE_KERB,
    SURFACE_GRASS,
    SURFACE_GRAVEL,
    SURFACE_COUNT
} Surface;

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } Side;

/* The sign of offsets on that side. */
static inline float side_sign(int side) {
    return side == SIDE_LEFT ? 1.0f : -1.0f;
}

/* Outwards from the centre line lie road, kerb and run-off; all their limits are positive. */
typedef struct {
    float edge_m;   /* where the road ends */
    float kerb_m;   /* where the kerb ends; `edge_m` where there is none */
    float runoff_m; /* where the run-off meets the terrain; no barrier stands nearer */
    Surface runoff;
    float gravel_m; /* where a gravel trap begins, beyond a verge of grass; else `runoff_m` */
} RoadSide;

/* A cross-section of the road. */
typedef struct {
    Vec3 position;
    Vec2 direction;  /* of travel, in plan; length 1 */
    float bank;      /* metres of rise for each metre to the left */
    float grade;     /* metres of rise for each metre ahead */
    float curvature; /* 1 / radius in metres; positive turns left */
    float clear_m;   /* no barrier or collider comes nearer to `position`, in plan */
    bool bridge;     /* the road is a deck with terrain below */
    RoadSide sides[SIDE_COUNT];
} RoadSample;

/* Heights at the nodes of a square grid; beyond it the edge's heights continue. */
typedef struct {
    Vec2 origin;
    float spacing_m;
    int columns, rows;
    float *heights; /* row after row, from the south-west */
} Terrain;

typedef enum { BARRIER_RAIL, BARRIER_TYRES, BARRIER_WALL, BARRIER_KIND_COUNT } BarrierKind;

/* An upright face. Each side of the road has one closed chain of them, in driving order. */
typedef struct {
    Vec3 from, to; /* its foot */
    Vec2 normal;   /* towards the road; length 1 */
    float height_m;
    BarrierKind kind;
    Side side;
} Barrier;

typedef enum {
    COLLIDER_BOX,
    COLLIDER_SPHERE,
    COLLIDER_ELLIPSOID,
    COLLIDER_SHAPE_COUNT
} ColliderShape;

/* Solid scenery. */
typedef struct {
    ColliderShape shape;
    Vec3 centre;
    Quat orientation;
    Vec3 half_size_m; /* along its own axes; all equal for a sphere */
} Collider;

/* An upright slab across the road under a bridge's deck. */
typedef struct {
    int sample;
    float half_width_m, half_thickness_m;
    float foot_m, top_m;
} Pier;

/* A checkpoint. It spans the run-off, and so the barriers, unless put inside a tight corner. */
typedef struct {
    int sample;
    float distance_m;
    Vec3 position;  /* on the centre line */
    Vec2 direction; /* of travel */
    float reach_m[SIDE_COUNT];
} Gate;

typedef struct {
    Vec3 position;     /* of the car's middle, on the road */
    float heading_rad; /* anticlockwise from east */
    float distance_m, offset_m;
    int sample;
} GridSlot;

/* A piece of automatic scenery: the model `models/NAME.glb`, upright, turned and scaled. */
typedef struct {
    int model; /* in the track's `prop_models` */
    Vec3 position;
    float heading_rad, scale;
} Prop;

typedef struct {
    char name[24];
    Vec3 solid_m; /* the size of the box that a car hits, standing on the origin; 0 for none */
    float legs_m; /* if not 0, there are two such boxes, this far to either side */
} PropModel;

/* A trackside camera, which takes over at `from_m` along the lap and hands on to the next. */
typedef struct {
    Vec3 position;
    float from_m;
} TrackCamera;

typedef struct Track {
    char name[NAME_BYTES];
    float length_m;
    uint64_t hash; /* of the ground, barriers and gates: equal hashes give comparable laps */

    /* Evenly spaced, about 2 m apart. The first is on the line; samples[sample_count] repeats it.
     */
    RoadSample *samples;
    int sample_count;
    float spacing_m;

    Terrain terrain;
    Barrier *barriers; /* the left chain, then the right */
    int barrier_count;
    Collider *colliders; /* the scene's, then the props' and the piers' */
    int collider_count;
    Pier *piers; /* in driving order */
    int pier_count;

    Gate *gates; /* in driving order; gates[0] is the start and finish line */
    int gate_count;
    int sector_gates[TRACK_SECTORS]; /* the gate at which each sector starts; the first is 0 */
    GridSlot grid[LIMIT_CARS];       /* pole first; all behind the line */

    Theme theme;
    uint32_t seed;
    bool has_water;
    float water_level_m;
    Prop *props;
    int prop_count;
    PropModel *prop_models;
    int prop_model_count;
    TrackCamera *cameras; /* in driving order; at least one */
    int camera_count;
    Scene *scene; /* hand-placed scenery, lights, cameras and materials; never NULL */

    struct TrackIndex *index; /* finds what is near a position */
} Track;

/* Builds a track given by name, as a .scene file or as a circuit .csv. NULL on failure. */
Track *track_load(const char *name_or_file, Error *error);

/* Builds the scene's Track entity. The scene is copied, and stays the caller's. */
Track *track_from_scene(const Scene *scene, Error *error);

/* NULL is allowed. */
void track_free(Track *track);

/* Appends the track as built, compressed. */
void track_pack(const Track *track, Buffer *out);

/* Reads exactly what track_pack wrote. `packed` is untrusted, and is not kept. */
Track *track_unpack(Bytes packed, Error *error);

/* Queries. Each is a pure function of its arguments, and takes any finite position. A `hint` is the
 * sample of an earlier answer nearby, or TRACK_NO_HINT. It makes the answer fast, and keeps it on
 * the same stretch of road where two run side by side or cross. */

typedef struct {
    int sample;       /* the one at or before the position */
    float distance_m; /* from 0 up to, but never at, the lap's length */
    float offset_m;
} TrackPlace;

TrackPlace track_locate(const Track *track, Vec3 position, int hint);

typedef struct {
    float height_m;
    Vec3 normal; /* length 1 */
    Surface surface;
    bool on_track; /* road or kerb; paved run-off is asphalt but off the track */
    int sample;    /* the next hint */
} Ground;

/* The ground at a position: continuous from road to run-off to terrain, but for a bridge's edge. */
Ground track_ground(const Track *track, Vec3 position, int hint);

/* The point on the ground at that place. Any distance is taken round the lap. */
Vec3 track_point(const Track *track, float distance_m, float offset_m);

/* The cross-section there, interpolated along the chord between two samples. track_locate measures
 * from the arc, which in a bend of radius R lies up to 0.5 m^2 / R further out. */
RoadSample track_section(const Track *track, float distance_m);

/* The same distance from 0 up to the lap's length. */
float track_wrap(const Track *track, float distance_m);

/* The shorter way round from one distance to another; negative is backwards. */
float track_gap(const Track *track, float from_m, float to_m);

/* The sample with any index, taken round the lap. */
static inline const RoadSample *track_sample(const Track *track, int index) {
    index %= track->sample_count;
    return &track->samples[index < 0 ? index + track->sample_count : index];
}

/* The run-off's and the kerb's limits, and the road's edge, on the side of an offset. */
static inline const RoadSide *road_side(const RoadSample *sample, float offset_m) {
    return &sample->sides[offset_m < 0 ? SIDE_RIGHT : SIDE_LEFT];
}

/* The place in plan at an offset from a sample. */
static inline Vec2 road_beside(const RoadSample *sample, float offset_m) {
    return vec2_add_scaled(vec3_xy(sample->position), vec2_left(sample->direction), offset_m);
}

/* The height of the height map alone, which under and beside the road is not the ground's. */
float terrain_height(const Terrain *terrain, Vec2 position);

enum { NEARBY_MAX = 24 };

typedef struct {
    int barrier_count, collider_count;
    const Barrier *barriers[NEARBY_MAX];
    const Collider *colliders[NEARBY_MAX];
} Nearby;

/* Finds, in a fixed order, the barriers and colliders that may reach into a sphere. A barrier
 * counts from 1 m below its foot to 1 m above its top, so those of the other level at a bridge do
 * not. Returns whether there are any, in a few nanoseconds where the hint's `clear_m` says no. */
bool track_nearby(const Track *track, Vec3 centre, float radius_m, int hint, Nearby *nearby);
