#include "common/scene/track_types.h"

#include <assert.h>

#include "common/base/limits.h"

#define COLUMNS(Row) ((int)(sizeof(Row) / sizeof(float)))

static const Property terrain_properties[] = {
    {"Relief", PROPERTY_FLOAT, offsetof(TerrainSpec, relief_m), "24",
     "Height of the rolling ground away from the road", .unit = "m", .min = 0, .max = 1000},
    {"FeatureSize", PROPERTY_FLOAT, offsetof(TerrainSpec, feature_m), "260",
     "Distance from one rise of that ground to the next", .unit = "m", .min = 20, .max = 5000},
    {"Hill", PROPERTY_ROWS, offsetof(TerrainSpec, hills), NULL,
     "x, y, radius, height (negative for a valley); then east and north to the end of a ridge",
     .unit = "m", .min = -40000, .max = 40000, .columns = COLUMNS(Landform), .min_columns = 4},
    {"Lake", PROPERTY_ROWS, offsetof(TerrainSpec, lakes), NULL,
     "x, y, radius, depth; then east and north to the end of a long one", .unit = "m",
     .min = -40000, .max = 40000, .columns = COLUMNS(Landform), .min_columns = 4},
    {"WaterLevel", PROPERTY_FLOAT, offsetof(TerrainSpec, water_level_m), "-2",
     "Height of the lakes' surface", .unit = "m", .min = -9000, .max = 9000},
    {"HeightMap", PROPERTY_PATH, offsetof(TerrainSpec, height_map), NULL,
     "A CSV grid of heights, north row first, on which relief, hills and lakes are laid"},
    {"HeightMapOrigin", PROPERTY_FLOAT, offsetof(TerrainSpec, height_map_origin), "0 0",
     "The height map's south-west corner", .unit = "m", .min = -40000, .max = 40000, .columns = 2},
    {"HeightMapSpacing", PROPERTY_FLOAT, offsetof(TerrainSpec, height_map_spacing_m), "30",
     "Distance between the height map's values", .unit = "m", .min = 1, .max = 5000},
};

static const EntityType terrain_type = {"Terrain", "The land round a track",
                                        ENTITY_TABLE(TerrainSpec, terrain_properties)};

static const char *const theme_names[] = {"forest", "alpine", "city", NULL};

static const Property track_properties[] = {
    {"Point", PROPERTY_ROWS, offsetof(TrackSpec, points), NULL,
     "The centre line in driving order: x, y; then height, corner radius, banking in degrees, "
     "and the widths to the left and right",
     .unit = "m", .min = -30000, .max = 30000, .columns = COLUMNS(TrackPoint), .min_columns = 2,
     .category = "Road"},
    {"Circuit", PROPERTY_PATH, offsetof(TrackSpec, circuit), NULL,
     "A circuit CSV to take the centre line from, instead of points"},
    {"Width", PROPERTY_FLOAT, offsetof(TrackSpec, width_m), "12",
     "Width of the road where a point gives none", .unit = "m", .min = 5, .max = 200},
    {"RunOff", PROPERTY_FLOAT, offsetof(TrackSpec, runoff_m), "7",
     "From the road's edge to the barrier along a straight; corners get more", .unit = "m",
     .min = 1, .max = 30},
    {"Start", PROPERTY_FLOAT, offsetof(TrackSpec, start_m), "0",
     "How far the start line is past the first point", .unit = "m", .min = -LIMIT_TRACK_M,
     .max = LIMIT_TRACK_M, .category = "Along the lap"},
    {"Checkpoint", PROPERTY_ROWS, offsetof(TrackSpec, checkpoints), NULL,
     "A checkpoint's distance from the start line; with none, they are placed automatically",
     .unit = "m", .min = 0, .max = LIMIT_TRACK_M, .columns = 1},
    {"Bridge", PROPERTY_ROWS, offsetof(TrackSpec, bridges), NULL,
     "From and to along the lap; a crossing gets a bridge without one", .unit = "m", .min = 0,
     .max = LIMIT_TRACK_M, .columns = COLUMNS(Stretch)},
    {"TvCamera", PROPERTY_ROWS, offsetof(TrackSpec, cameras), NULL,
     "x, y and height above the ground; with none, they are placed automatically", .unit = "m",
     .min = -30000, .max = 30000, .columns = COLUMNS(Vec3)},
    {"Terrain", PROPERTY_NESTED, offsetof(TrackSpec, terrain), NULL, "The land round the road",
     .type = &terrain_type, .category = "Surroundings"},
    {"Theme", PROPERTY_ENUM, offsetof(TrackSpec, theme), "forest",
     "The kind of ground, barriers and scenery", .choices = theme_names},
    {"Dressing", PROPERTY_BOOL, offsetof(TrackSpec, dressing), "on",
     "Whether pits, stands, signs, lamps and trees are placed automatically"},
    {"Seed", PROPERTY_INT, offsetof(TrackSpec, seed), "1", "Varies the terrain and the scenery",
     .min = 0, .max = 1000000},
};

const EntityType track_type = {"Track", "A circuit: its centre line, and the land round it",
                               ENTITY_TABLE(TrackSpec, track_properties)};

// clang-format off
const char *const prop_names[] = {
    "pine", "spruce", "oak", "birch", "poplar", "palm", "bush", "rock",
    "grandstand", "pits", "tower", "gantry", "footbridge", "lamp",
    "floodlight", "board_50", "board_100", "board_150", "billboard_a",
    "billboard_b", "billboard_c", "marshal", "tent", "chalet", "house",
    "building_a", "building_b", "building_c", "warehouse", "container_a",
    "container_b", "container_c", "crane", "boat", "ship", "lighthouse",
    "turbine", NULL};
// clang-format on
static_assert(COUNT_OF(prop_names) == PROP_KIND_COUNT + 1, "every prop has a name");

static const Property landmark_properties[] = {
    {"Kind", PROPERTY_ENUM, offsetof(Landmark, kind), "house", "What it is", .choices = prop_names},
    {"Position", PROPERTY_FLOAT, offsetof(Landmark, position), "0 0", "East and north", .unit = "m",
     .min = -30000, .max = 30000, .columns = 2},
    {"Heading", PROPERTY_FLOAT, offsetof(Landmark, heading_deg), "0",
     "The way it faces, anticlockwise from east", .unit = "degrees", .min = -360, .max = 360},
    {"Scale", PROPERTY_FLOAT, offsetof(Landmark, scale), "1", "Its size", .min = 0.25, .max = 8},
    {"Count", PROPERTY_INT, offsetof(Landmark, count), "1", "How many stand in a row", .min = 1,
     .max = 100},
    {"Step", PROPERTY_FLOAT, offsetof(Landmark, step), "0 0", "From each in the row to the next",
     .unit = "m", .min = -100, .max = 100, .columns = 2},
};

const EntityType landmark_type = {"Landmark",
                                  "Ready-made solid scenery, standing on the ground or the water",
                                  ENTITY_TABLE(Landmark, landmark_properties)};

const EntityType *const track_types[] = {&track_type, &landmark_type, NULL};
