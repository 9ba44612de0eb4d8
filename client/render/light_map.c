#include "client/render/light_map.h"

#include "client/render/bake.h"
#include "client/render/lamps.h"

enum { MAX_PIECES_ALONG = 16 };

#define URGENT_M 60
#define LONGEST_SHADOW_M 400

typedef enum { PIECE_BLANK, PIECE_STALE, PIECE_BAKED } PieceState;

struct LightMap {
    Bounds wanted_area;
    bool is_laid_out;
    Quality quality;
    Bounds area; /* of whole pieces, and as high as the ground in it */
    float piece_m;
    int piece_px, columns, rows;
    PieceState pieces[MAX_PIECES_ALONG * MAX_PIECES_ALONG];
    Target target;
    Oven oven;
    ShadeGrid grid; /* empty where it would not repay its cost */
};

LightMap *light_map_create(void) {
    LightMap *map = memory_alloc(1, sizeof *map);
    map->wanted_area = BOUNDS_EMPTY;
    return map;
}

void light_map_free(LightMap *map) {
    target_free(&map->target);
    oven_free(&map->oven);
    shade_grid_free(&map->grid);
    free(map);
}

void light_map_set_area(LightMap *map, Bounds area) {
    map->wanted_area = area;
    light_map_invalidate(map);
}

void light_map_invalidate(LightMap *map) {
    map->is_laid_out = false;
}

static bool overlap_on_ground(Bounds a, Bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static bool is_ground(const Object *object) {
    return object->material && material_is_ground(&object->material->values);
}

/* The bounds of the ground that reaches into an area. */
static Bounds find_ground(const Stage *stage, Bounds area) {
    Bounds ground = BOUNDS_EMPTY;
    for (int kept = 0; kept < KEPT_FRAME; kept++)
        for (int i = 0; i < stage->objects[kept].count; i++) {
            const Object *object = &stage->objects[kept].items[i];
            if (overlap_on_ground(object->bounds, area) && is_ground(object))
                ground = bounds_union(ground, object->bounds);
        }
    return ground;
}

static Bounds piece_bounds(const LightMap *map, int piece) {
    int column = piece % map->columns, row = piece / map->columns;
    Vec3 low = vec3_add(map->area.low, (Vec3){column * map->piece_m, row * map->piece_m, 0});
    return (Bounds){low, {low.x + map->piece_m, low.y + map->piece_m, map->area.high.z}};
}

static void lay_out(LightMap *map, const Stage *stage, Quality quality) {
    const Bounds everywhere = {BOUNDS_EMPTY.high, BOUNDS_EMPTY.low};
    bool is_given = map->wanted_area.low.x <= map->wanted_area.high.x;
    Bounds ground = find_ground(stage, is_given ? map->wanted_area : everywhere);
    map->is_laid_out = true;
    map->quality = quality;
    map->columns = map->rows = 0;
    shade_grid_free(&map->grid);
    if (ground.low.x > ground.high.x)
        return;
    map->area = is_given ? map->wanted_area : ground;
    map->area.low.z = ground.low.z;
    map->area.high.z = ground.high.z;
    Vec3 size = vec3_sub(map->area.high, map->area.low);
    map->piece_px = quality == QUALITY_LOW ? 128 : 256;
    map->piece_m = maxf(maxf(size.x, size.y) / MAX_PIECES_ALONG, 32);
    map->columns = clampi((int)ceilf(size.x / map->piece_m), 1, MAX_PIECES_ALONG);
    map->rows = clampi((int)ceilf(size.y / map->piece_m), 1, MAX_PIECES_ALONG);
    for (int i = 0; i < map->columns * map->rows; i++)
        map->pieces[i] = PIECE_BLANK;
    target_prepare(&map->target, (TargetFormat){map->columns * map->piece_px,
                                                map->rows * map->piece_px, GL_RGBA8});
    target_bind(&map->target);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    /* A GPU minds the lookups less than the wait, and after dark little ground is plain. */
    if (stage->device->is_software && stage->time_of_day == SKY_DAY)
        shade_grid_lay_out(&map->grid, vec3_xy(map->area.low), map->piece_m, map->columns,
                           map->rows);
}

static void mark_stale(LightMap *map, Bounds area) {
    for (int i = 0; i < map->columns * map->rows; i++)
        if (map->pieces[i] == PIECE_BAKED && overlap_on_ground(piece_bounds(map, i), area))
            map->pieces[i] = PIECE_STALE;
}

static void mark_shadows_of(LightMap *map, const Stage *stage, const Object *object) {
    Vec3 sun = stage->sun_direction;
    float length_m = clampf((object->bounds.high.z - map->area.low.z) / sun.z, 0, LONGEST_SHADOW_M);
    Transform along = TRANSFORM_IDENTITY;
    along.origin = vec3_scale(sun, -length_m);
    mark_stale(map, bounds_union(object->bounds, bounds_transform(object->bounds, &along)));
    for (int kept = 0; kept < KEPT_FRAME; kept++)
        for (int i = 0; i < stage->lamps[kept].count; i++) {
            const Lamp *lamp = &stage->lamps[kept].items[i];
            if (lamp_is_baked(stage, lamp) && overlap_on_ground(lamp_bounds(lamp), object->bounds))
                mark_stale(map, lamp_bounds(lamp));
        }
    if (is_ground(object) && map->wanted_area.low.x > map->wanted_area.high.x)
        light_map_invalidate(map); /* the area follows the ground */
}

static int compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void mark_missing_objects(LightMap *map, const Stage *stage, const Objects *objects,
                                 const Objects *others) {
    uint64_t *hashes = memory_alloc(others->count, sizeof *hashes);
    for (int i = 0; i < others->count; i++)
        hashes[i] = others->items[i].hash;
    qsort(hashes, others->count, sizeof *hashes, compare_hashes);
    for (int i = 0; i < objects->count; i++)
        if (!bsearch(&objects->items[i].hash, hashes, others->count, sizeof *hashes,
                     compare_hashes))
            mark_shadows_of(map, stage, &objects->items[i]);
    free(hashes);
}

/* Zero for one that is not baked. */
static uint64_t hash_lamp(const Stage *stage, const Lamps *lamps, int index) {
    if (index >= lamps->count || !lamp_is_baked(stage, &lamps->items[index]))
        return 0;
    LampUniforms uniforms = lamp_uniforms(&lamps->items[index]);
    return hash_bytes(HASH_START, &uniforms, sizeof uniforms);
}

static void mark_missing_lamps(LightMap *map, const Stage *stage, const Lamps *lamps,
                               const Lamps *others) {
    for (int i = 0; i < lamps->count; i++) {
        uint64_t hash = hash_lamp(stage, lamps, i);
        if (hash && hash != hash_lamp(stage, others, i))
            mark_stale(map, lamp_bounds(&lamps->items[i]));
    }
}

void light_map_note_changes(LightMap *map, const Stage *stage, const Objects *objects,
                            const Lamps *lamps) {
    if (!map->is_laid_out)
        return;
    mark_missing_objects(map, stage, objects, &stage->objects[KEPT_SCENE]);
    mark_missing_objects(map, stage, &stage->objects[KEPT_SCENE], objects);
    mark_missing_lamps(map, stage, lamps, &stage->lamps[KEPT_SCENE]);
    mark_missing_lamps(map, stage, &stage->lamps[KEPT_SCENE], lamps);
}

static void bake_piece(LightMap *map, const Pass *pass, int piece) {
    Bounds area = piece_bounds(map, piece), ground = find_ground(pass->stage, area);
    map->pieces[piece] = PIECE_BAKED;
    if (ground.low.x > ground.high.x)
        return;
    area.low.z = ground.low.z;
    area.high.z = ground.high.z;
    GLuint baked = oven_bake(&map->oven, pass, area, map->piece_px);
    target_bind(&map->target);
    glViewport(piece % map->columns * map->piece_px, piece / map->columns * map->piece_px,
               map->piece_px, map->piece_px);
    device_set_state(MIX_NONE, DEPTH_NONE);
    device_draw_post(pass->device, FEATURE_ENCODE, baked,
                     (vec4s){{map->target.format.width, map->target.format.height}});
    if (map->grid.shaded)
        shade_grid_read(&map->grid, piece % map->columns, piece / map->columns, map->piece_px);
    pass->device->statistics.light_map_pieces++;
}

static void bake_some(LightMap *map, const Pass *pass, BakeEffort effort) {
    int nearest = -1;
    float nearest_m = INFINITY;
    for (int i = 0; i < map->columns * map->rows; i++) {
        if (map->pieces[i] == PIECE_BAKED)
            continue;
        float distance_m = bounds_distance(piece_bounds(map, i), pass->focus);
        if (effort == BAKE_ALL || (map->pieces[i] == PIECE_BLANK && distance_m < URGENT_M)) {
            bake_piece(map, pass, i);
        } else if (distance_m < nearest_m) {
            nearest = i;
            nearest_m = distance_m;
        }
    }
    if (nearest >= 0)
        bake_piece(map, pass, nearest);
}

void light_map_update(LightMap *map, Pass *pass, BakeEffort effort) {
    if (!map->is_laid_out || map->quality != pass->graphics.quality)
        lay_out(map, pass->stage, pass->graphics.quality);
    if (map->columns == 0)
        return;
    if (effort != BAKE_NOTHING)
        bake_some(map, pass, effort);
    Vec2 scale = {1 / (map->columns * map->piece_m), 1 / (map->rows * map->piece_m)};
    pass->light_map = map->target.color;
    pass->shade_grid = map->grid.shaded ? &map->grid : NULL;
    pass->uniforms.light_map_place =
        (vec4s){{scale.x, scale.y, -map->area.low.x * scale.x, -map->area.low.y * scale.y}};
}
