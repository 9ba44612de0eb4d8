/* The packed track: its size, then a zlib stream of a MessagePack header, the tables, and the
 * scene's text. Every track in use has been read from this form, so all copies of one are equal. */
#include <string.h>
#include <zlib.h>

#include "common/base/schema.h"
#include "common/track/columns.h"
#include "common/track/index.h"

#define REACH_M 65536 /* from the origin, along any axis */

enum {
    MAX_PROP_MODELS = 128,
    MAX_SAMPLES = 16000,
    MAX_TERRAIN_NODES = 1 << 17,
    MAX_STORED_BYTES = LIMIT_SCENE_BYTES + (8 << 20)
};

typedef struct {
    char name[NAME_BYTES];
    float spacing_m;
    int samples, barriers, gates, colliders, props, cameras;
    int sector_gates[TRACK_SECTORS];
    float terrain_x_m, terrain_y_m, terrain_spacing_m;
    int terrain_columns, terrain_rows;
    Theme theme;
    uint32_t seed;
    bool has_water;
    float water_level_m;
    PropModel models[MAX_PROP_MODELS];
    int model_count;
} Header;

static const Field model_fields[] = {
    {FIELD(PropModel, name, FIELD_TEXT)},
    {FIELD(PropModel, solid_m.x, FIELD_FLOAT), .min = 0, .max = 200},
    {FIELD(PropModel, solid_m.y, FIELD_FLOAT), .min = 0, .max = 200},
    {FIELD(PropModel, solid_m.z, FIELD_FLOAT), .min = 0, .max = 200},
    {FIELD(PropModel, legs_m, FIELD_FLOAT), .min = 0, .max = 200, .optional = true},
};
static const Schema model_schema = SCHEMA(PropModel, model_fields);

static const Field header_fields[] = {
    {FIELD(Header, name, FIELD_TEXT), .max = LIMIT_NAME_CHARS},
    {FIELD(Header, spacing_m, FIELD_FLOAT), .min = 1.9, .max = 2.1},
    {FIELD(Header, samples, FIELD_INT), .min = 150, .max = MAX_SAMPLES},
    {FIELD(Header, barriers, FIELD_INT), .min = 6, .max = SIDE_COUNT * MAX_SAMPLES},
    {FIELD(Header, gates, FIELD_INT), .min = TRACK_SECTORS, .max = TRACK_MAX_GATES},
    {FIELD(Header, colliders, FIELD_INT), .min = 0, .max = LIMIT_SCENE_ENTITIES},
    {FIELD(Header, props, FIELD_INT), .min = 0, .max = TRACK_MAX_PROPS},
    {FIELD(Header, cameras, FIELD_INT), .min = 1, .max = TRACK_MAX_CAMERAS},
    {FIELD_ARRAY(Header, sector_gates, FIELD_INT), .min = 0, .max = TRACK_MAX_GATES},
    {FIELD(Header, terrain_x_m, FIELD_FLOAT), .min = -REACH_M, .max = REACH_M},
    {FIELD(Header, terrain_y_m, FIELD_FLOAT), .min = -REACH_M, .max = REACH_M},
    {FIELD(Header, terrain_spacing_m, FIELD_FLOAT), .min = 1, .max = 100},
    {FIELD(Header, terrain_columns, FIELD_INT), .min = 2, .max = 1200},
    {FIELD(Header, terrain_rows, FIELD_INT), .min = 2, .max = 1200},
    {FIELD(Header, theme, FIELD_INT), .min = 0, .max = THEME_COUNT - 1},
    {FIELD(Header, seed, FIELD_UINT)},
    {FIELD(Header, has_water, FIELD_BOOL)},
    {FIELD(Header, water_level_m, FIELD_FLOAT), .min = -REACH_M, .max = REACH_M},
    {FIELD_LIST(Header, models, model_count, FIELD_STRUCT), .schema = &model_schema},
};
static const Schema header_schema = SCHEMA(Header, header_fields);

// clang-format off
#define REAL(Type, member, steps, low, high, order) \
    {offsetof(Type, member), COLUMN_FLOAT, steps, low, high, order}
#define WHOLE(Type, member, count, order) {offsetof(Type, member), COLUMN_INT, 1, 0, (count) - 1, order}
#define PLACE(Type, member, steps, order) \
    REAL(Type, member, steps, -REACH_M, REACH_M, order)
#define SIDE_COLUMNS(side) \
    REAL(RoadSample, sides[side].edge_m, 128, 1, 256, 1), \
    REAL(RoadSample, sides[side].kerb_m, 128, 1, 256, 1), \
    REAL(RoadSample, sides[side].runoff_m, 128, 1, 256, 2), \
    WHOLE(RoadSample, sides[side].runoff, SURFACE_COUNT, 1)
#define TABLE(Type, columns) {columns, COUNT_OF(columns), sizeof(Type)}

static const Column sample_columns[] = {
    PLACE(RoadSample, position.x, 1024, 3),
    PLACE(RoadSample, position.y, 1024, 3),
    PLACE(RoadSample, position.z, 4096, 2),
    REAL(RoadSample, bank, 16384, -1, 1, 2),
    {offsetof(RoadSample, bridge), COLUMN_BOOL, 1, 0, 1, 1},
    SIDE_COLUMNS(SIDE_LEFT),
    SIDE_COLUMNS(SIDE_RIGHT),
};
static const Column height_columns[] = {{0, COLUMN_FLOAT, 32, -REACH_M, REACH_M, 1}};
static const Column barrier_columns[] = {
    PLACE(Barrier, from.x, 64, 2),
    PLACE(Barrier, from.y, 64, 2),
    PLACE(Barrier, from.z, 64, 1),
    REAL(Barrier, height_m, 64, 0.25f, 16, 1),
    WHOLE(Barrier, kind, BARRIER_KIND_COUNT, 1),
    WHOLE(Barrier, side, SIDE_COUNT, 1),
};
static const Column gate_columns[] = {WHOLE(Gate, sample, MAX_SAMPLES, 1)};
static const Column collider_columns[] = {
    WHOLE(Collider, shape, COLLIDER_SHAPE_COUNT, 0),
    PLACE(Collider, centre.x, 256, 1),
    PLACE(Collider, centre.y, 256, 1),
    PLACE(Collider, centre.z, 256, 1),
    REAL(Collider, orientation.x, 16384, -1, 1, 0),
    REAL(Collider, orientation.y, 16384, -1, 1, 0),
    REAL(Collider, orientation.z, 16384, -1, 1, 0),
    REAL(Collider, orientation.w, 16384, -1, 1, 0),
    REAL(Collider, half_size_m.x, 256, 1.0f / 64, 4096, 1),
    REAL(Collider, half_size_m.y, 256, 1.0f / 64, 4096, 1),
    REAL(Collider, half_size_m.z, 256, 1.0f / 64, 4096, 1),
};
static const Column prop_columns[] = {
    WHOLE(Prop, model, MAX_PROP_MODELS, 0),
    PLACE(Prop, position.x, 8, 1),
    PLACE(Prop, position.y, 8, 1),
    PLACE(Prop, position.z, 16, 1),
    REAL(Prop, heading_rad, 128, -8, 8, 0),
    REAL(Prop, scale, 32, 0.125f, 16, 0),
};
static const Column camera_columns[] = {
    PLACE(TrackCamera, position.x, 8, 1),
    PLACE(TrackCamera, position.y, 8, 1),
    PLACE(TrackCamera, position.z, 8, 1),
    REAL(TrackCamera, from_m, 1, 0, REACH_M, 1),
};
// clang-format on

static const Table sample_table = TABLE(RoadSample, sample_columns);
static const Table height_table = TABLE(float, height_columns);
static const Table barrier_table = TABLE(Barrier, barrier_columns);
static const Table gate_table = TABLE(Gate, gate_columns);
static const Table collider_table = TABLE(Collider, collider_columns);
static const Table prop_table = TABLE(Prop, prop_columns);
static const Table camera_table = TABLE(TrackCamera, camera_columns);

void track_store(const Track *track, const Scene *scene, Buffer *out) {
    const Terrain *terrain = &track->terrain;
    Header header = {.spacing_m = track->spacing_m,
                     .samples = track->sample_count,
                     .barriers = track->barrier_count,
                     .gates = track->gate_count,
                     .colliders = track->collider_count,
                     .props = track->prop_count,
                     .cameras = track->camera_count,
                     .terrain_x_m = terrain->origin.x,
                     .terrain_y_m = terrain->origin.y,
                     .terrain_spacing_m = terrain->spacing_m,
                     .terrain_columns = terrain->columns,
                     .terrain_rows = terrain->rows,
                     .theme = track->theme,
                     .seed = track->seed,
                     .has_water = track->has_water,
                     .water_level_m = track->water_level_m,
                     .model_count = track->prop_model_count};
    memcpy(header.name, track->name, sizeof header.name);
    memcpy(header.sector_gates, track->sector_gates, sizeof header.sector_gates);
    for (int i = 0; i < track->prop_model_count; i++)
        header.models[i] = track->prop_models[i];
    schema_pack(&header_schema, &header, out);
    table_write(&sample_table, track->samples, track->sample_count, 0, out);
    table_write(&height_table, terrain->heights, terrain->columns * terrain->rows, terrain->columns,
                out);
    table_write(&barrier_table, track->barriers, track->barrier_count, 0, out);
    table_write(&gate_table, track->gates, track->gate_count, 0, out);
    table_write(&collider_table, track->colliders, track->collider_count, 0, out);
    table_write(&prop_table, track->props, track->prop_count, 0, out);
    table_write(&camera_table, track->cameras, track->camera_count, 0, out);
    scene_pack(scene, &track_type, out);
}

static void take_header(Track *track, const Header *header) {
    memcpy(track->name, header->name, sizeof track->name);
    memcpy(track->sector_gates, header->sector_gates, sizeof track->sector_gates);
    track->spacing_m = header->spacing_m;
    track->sample_count = header->samples;
    track->barrier_count = header->barriers;
    track->gate_count = header->gates;
    track->collider_count = header->colliders;
    track->prop_count = header->props;
    track->camera_count = header->cameras;
    track->terrain = (Terrain){{header->terrain_x_m, header->terrain_y_m},
                               header->terrain_spacing_m,
                               header->terrain_columns,
                               header->terrain_rows};
    track->theme = header->theme;
    track->seed = header->seed;
    track->has_water = header->has_water;
    track->water_level_m = header->water_level_m;
    track->prop_model_count = header->model_count;
    track->prop_models = memory_alloc((size_t)header->model_count, sizeof(PropModel));
    memcpy(track->prop_models, header->models, (size_t)header->model_count * sizeof(PropModel));
}

static bool read_stored(Track *track, Bytes stored, Error *error) {
    Header header;
    if (stored.size > MAX_STORED_BYTES)
        return error_set(error, "with its scenery it comes to more than the limit of %d MiB",
                         MAX_STORED_BYTES >> 20);
    if (!schema_unpack(&header_schema, &stored, &header, error))
        return false;
    if (header.terrain_columns * header.terrain_rows > MAX_TERRAIN_NODES)
        return error_set(error, "its terrain has more than %d heights", MAX_TERRAIN_NODES);
    take_header(track, &header);
    Reader reader = {stored};
    Terrain *terrain = &track->terrain;
    track->samples = table_read(&sample_table, track->sample_count, 0, &reader);
    terrain->heights =
        table_read(&height_table, terrain->columns * terrain->rows, terrain->columns, &reader);
    track->barriers = table_read(&barrier_table, track->barrier_count, 0, &reader);
    track->gates = table_read(&gate_table, track->gate_count, 0, &reader);
    track->colliders = table_read(&collider_table, track->collider_count, 0, &reader);
    track->hash = hash_bytes(HASH_START, stored.data, stored.size - reader.rest.size);
    track->props = table_read(&prop_table, track->prop_count, 0, &reader);
    track->cameras = table_read(&camera_table, track->camera_count, 0, &reader);
    if (reader.failed)
        return error_set(error, "its tables are incomplete or out of range");
    track->scene = scene_create_content();
    return scene_load_packed(track->scene, reader.rest, "scenery", error);
}

Track *track_restore(Buffer stored, Error *error) {
    Track *track = track_allocate();
    track->index->stored = stored;
    if (read_stored(track, buffer_bytes(&stored), error) && track_complete(track, error))
        return track;
    track_free(track);
    return NULL;
}

void track_pack(const Track *track, Buffer *out) {
    const Buffer *stored = &track->index->stored;
    buffer_put_varint(out, stored->size);
    uLongf room = compressBound(stored->size), size = room;
    compress2(buffer_extend(out, room), &size, stored->data, stored->size, 5);
    out->size -= room - size;
}

Track *track_unpack(Bytes packed, Error *error) {
    enum { BEST_DEFLATE_RATIO = 1032 };
    Reader reader = {packed};
    uint64_t size = reader_varint(&reader);
    if (size > MAX_STORED_BYTES || size > reader.rest.size * BEST_DEFLATE_RATIO) {
        error_format(error, "damaged track: it claims an impossible size");
        return NULL;
    }
    Buffer stored = {0};
    uLongf inflated = size;
    if (uncompress(buffer_extend(&stored, size), &inflated, reader.rest.data, reader.rest.size) !=
            Z_OK ||
        inflated != size) {
        buffer_free(&stored);
        error_format(error, "damaged track: it does not decompress");
        return NULL;
    }
    Track *track = track_restore(stored, error);
    if (!track)
        error_add_context(error, "damaged track");
    return track;
}
