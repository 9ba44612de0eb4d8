/* The track entities of a scene. docs/tracks.md shows them by example. */
#pragma once

#include "common/scene/group.h"

typedef enum { THEME_FOREST, THEME_ALPINE, THEME_CITY, THEME_COUNT } Theme;

/* One row of a Track's `Point` property. */
typedef struct {
    Vec3 position;
    float radius_m;    /* 0: the road passes through it; otherwise it is a corner, rounded off */
    float banking_deg; /* positive raises the right side, as for a left turn */
    float left_m, right_m; /* from the centre line to each edge; 0 is half the track's Width */
} TrackPoint;

/* One row of a `Hill` or a `Lake`: a rounded shape, stretched from `centre` along `extent`. */
typedef struct {
    Vec2 centre;
    float radius_m, height_m;
    Vec2 extent;
} Landform;

/* One row of a `Bridge`. */
typedef struct {
    float from_m, to_m;
} Stretch;

typedef struct {
    float relief_m, feature_m;
    Rows hills, lakes; /* of Landform */
    float water_level_m;
    const char *height_map;
    Vec2 height_map_origin;
    float height_map_spacing_m;
} TerrainSpec;

typedef struct {
    Rows points; /* of TrackPoint */
    const char *circuit;
    float width_m, runoff_m, start_m;
    Rows checkpoints; /* of float */
    Rows bridges;     /* of Stretch */
    Rows cameras;     /* of Vec3 */
    TerrainSpec terrain;
    Theme theme;
    bool dressing;
    int seed;
} TrackSpec;

/* The scenery that comes with the game: models/NAME.glb. */
// clang-format off
typedef enum {
    PROP_PINE, PROP_SPRUCE, PROP_OAK, PROP_BIRCH, PROP_POPLAR, PROP_PALM, PROP_BUSH, PROP_ROCK,
    PROP_GRANDSTAND, PROP_PITS, PROP_TOWER, PROP_GANTRY, PROP_FOOTBRIDGE, PROP_LAMP,
    PROP_FLOODLIGHT, PROP_BOARD_50, PROP_BOARD_100, PROP_BOARD_150, PROP_BILLBOARD_A,
    PROP_BILLBOARD_B, PROP_BILLBOARD_C, PROP_MARSHAL, PROP_TENT, PROP_CHALET, PROP_HOUSE,
    PROP_BUILDING_A, PROP_BUILDING_B, PROP_BUILDING_C, PROP_WAREHOUSE, PROP_CONTAINER_A,
    PROP_CONTAINER_B, PROP_CONTAINER_C, PROP_CRANE, PROP_BOAT, PROP_SHIP, PROP_LIGHTHOUSE,
    PROP_TURBINE, PROP_KIND_COUNT
} PropKind;
// clang-format on

/* By PropKind; ends with NULL. */
extern const char *const prop_names[];

typedef struct {
    PropKind kind;
    Vec2 position;
    float heading_deg, scale;
    int count;
    Vec2 step;
} Landmark;

extern const EntityType track_type, landmark_type;

/* Ends with NULL. */
extern const EntityType *const track_types[];
