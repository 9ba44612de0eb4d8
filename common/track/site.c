#include "common/track/site.h"

#include <stdio.h>

#define BARRIER_BACK_M 0.7f

enum { MAX_MAP_CELLS = 2 << 20 };

typedef struct {
    Vec2 footprint_m;
    Vec3 solid_m; /* all zero: the footprint, `height_m` tall */
    float height_m, legs_m;
    float max_fall_m; /* across the footprint; 0 is 2.5 */
    bool floats;
    bool in_rows; /* the next may touch it */
} PropFacts;

// clang-format off
#define TREE(crown) {{crown, crown}, {0.7f, 0.7f, 8}, .max_fall_m = 4}
#define BOARD {{0.6f, 1.8f}, {0.2f, 1.8f, 1.7f}}
#define BILLBOARD {{1, 10}, {0.4f, 10, 5}}
#define CONTAINER {{2.4f, 12}, .height_m = 2.6f, .max_fall_m = 0.6f}
// clang-format on

static const PropFacts facts[PROP_KIND_COUNT] = {
    [PROP_PINE] = TREE(3.5f),
    [PROP_SPRUCE] = TREE(3.5f),
    [PROP_OAK] = TREE(5),
    [PROP_BIRCH] = TREE(3.5f),
    [PROP_POPLAR] = TREE(2.5f),
    [PROP_PALM] = TREE(1.5f),
    [PROP_BUSH] = {{2, 2}},
    [PROP_ROCK] = {{2, 2}, {1.6f, 1.6f, 1.4f}},
    [PROP_GRANDSTAND] = {{12, 29}, .height_m = 11, .in_rows = true},
    [PROP_PITS] = {{12, 35}, .height_m = 8, .in_rows = true},
    [PROP_TOWER] = {{8, 8}, .height_m = 18},
    [PROP_GANTRY] = {{2, 26}, {0.8f, 0.8f, 8}, .legs_m = 12},
    [PROP_FOOTBRIDGE] = {{4, 36.4f}, {3.2f, 3, 9}, .legs_m = 16.5f},
    [PROP_LAMP] = {{0.5f, 0.5f}, {0.3f, 0.3f, 9}},
    [PROP_FLOODLIGHT] = {{1.5f, 1.5f}, {0.6f, 0.6f, 20}},
    [PROP_BOARD_50] = BOARD,
    [PROP_BOARD_100] = BOARD,
    [PROP_BOARD_150] = BOARD,
    [PROP_BILLBOARD_A] = BILLBOARD,
    [PROP_BILLBOARD_B] = BILLBOARD,
    [PROP_BILLBOARD_C] = BILLBOARD,
    [PROP_MARSHAL] = {{2.5f, 2.5f}, .height_m = 4, .max_fall_m = 0.6f},
    [PROP_TENT] = {{6, 6}, .height_m = 3, .max_fall_m = 0.8f},
    [PROP_CHALET] = {{10, 12}, .height_m = 8, .max_fall_m = 2},
    [PROP_HOUSE] = {{9, 11}, .height_m = 7, .max_fall_m = 1.5f},
    [PROP_BUILDING_A] = {{20, 20}, .height_m = 18},
    [PROP_BUILDING_B] = {{16, 24}, .height_m = 30},
    [PROP_BUILDING_C] = {{22, 22}, .height_m = 55},
    [PROP_WAREHOUSE] = {{20, 40}, .height_m = 10},
    [PROP_CONTAINER_A] = CONTAINER,
    [PROP_CONTAINER_B] = CONTAINER,
    [PROP_CONTAINER_C] = CONTAINER,
    [PROP_CRANE] = {{18, 20}, {16, 1.6f, 30}, .legs_m = 9},
    [PROP_BOAT] = {{9, 3}, .height_m = 1.5f, .floats = true},
    [PROP_SHIP] = {{120, 20}, .height_m = 12, .floats = true},
    [PROP_LIGHTHOUSE] = {{7, 7}, {5, 5, 22}},
    [PROP_TURBINE] = {{6, 6}, {3, 3, 60}},
};

Vec2 prop_footprint(PropKind kind) {
    return facts[kind].footprint_m;
}

Site site_open(const Draft *draft) {
    const Terrain *terrain = &draft->track->terrain;
    Vec2 size =
        vec2_scale((Vec2){(float)terrain->columns, (float)terrain->rows}, terrain->spacing_m);
    Site site = {draft, draft->track, {draft->track->seed}};
    site.cell_m = maxf(1.5f, sqrtf(size.x * size.y / MAX_MAP_CELLS));
    site.columns = (int)(size.x / site.cell_m);
    site.rows = (int)(size.y / site.cell_m);
    site.taken = memory_alloc((size_t)site.columns * (size_t)site.rows, 1);
    return site;
}

static PropModel model_of(PropKind kind) {
    const PropFacts *fact = &facts[kind];
    PropModel model = {.solid_m = fact->solid_m, .legs_m = fact->legs_m};
    if (fact->height_m > 0)
        model.solid_m = vec3_from_xy(fact->footprint_m, fact->height_m);
    snprintf(model.name, sizeof model.name, "%s", prop_names[kind]);
    return model;
}

void site_close(Site *site, Track *track) {
    int models[PROP_KIND_COUNT] = {0}; /* each kind's index among the track's models, plus 1 */
    track->prop_models = memory_alloc(PROP_KIND_COUNT, sizeof(PropModel));
    for (int i = 0; i < site->props.count; i++) {
        int kind = site->props.items[i].model;
        if (!models[kind]) {
            track->prop_models[track->prop_model_count] = model_of((PropKind)kind);
            models[kind] = ++track->prop_model_count;
        }
        site->props.items[i].model = models[kind] - 1;
    }
    track->props = site->props.items;
    track->prop_count = site->props.count;
    track->cameras = site->cameras.items;
    track->camera_count = site->cameras.count;
    free(site->taken);
}

Vec2 site_beside(const Site *site, int sample, int side, float beyond_m) {
    const RoadSample *road = track_sample(site->track, sample);
    return road_beside(road, side_sign(side) * (road->sides[side].runoff_m + beyond_m));
}

Prop site_prop_beside(const Site *site, PropKind kind, int sample, int side, float beyond_m) {
    Vec2 facing =
        vec2_scale(vec2_left(track_sample(site->track, sample)->direction), -side_sign(side));
    return (Prop){(int)kind, vec3_from_xy(site_beside(site, sample, side, beyond_m), 0),
                  det_atan2(facing.y, facing.x), 1};
}

float site_room(const Site *site, Vec2 place, float enough_m) {
    const RoadSample *start = site->track->samples;
    float widest_m = maxf(start->sides[SIDE_LEFT].edge_m, 14) + 3 * site->draft->spec->runoff_m;
    CellSearch search = road_search(site->track, place, enough_m + widest_m);
    for (int i; cell_search_next(&search, &i);) {
        const RoadSample *sample = &site->track->samples[i];
        Vec2 apart = vec2_sub(place, vec3_xy(sample->position));
        float runoff_m = road_side(sample, vec2_cross(sample->direction, apart))->runoff_m;
        enough_m = minf(enough_m, vec2_length(apart) - runoff_m);
    }
    return enough_m;
}

/* A rectangle of ground, to be visited point by point. */
typedef struct {
    Vec2 corner, along, across; /* the last two are steps */
    int steps_along, points;
} Patch;

static Patch patch_of(Vec2 centre, Vec2 direction, Vec2 size_m, float step_m) {
    int along = 1 + (int)(size_m.x / step_m), across = 1 + (int)(size_m.y / step_m);
    Vec2 corner = vec2_add_scaled(centre, direction, -size_m.x / 2);
    return (Patch){vec2_add_scaled(corner, vec2_left(direction), -size_m.y / 2),
                   vec2_scale(direction, size_m.x / (float)along),
                   vec2_scale(vec2_left(direction), size_m.y / (float)across), along,
                   (along + 1) * (across + 1)};
}

static Patch patch_under(const Prop *prop, float step_m) {
    return patch_of(vec3_xy(prop->position), vec2_from_angle(prop->heading_rad),
                    vec2_scale(facts[prop->model].footprint_m, prop->scale), step_m);
}

static Vec2 patch_point(const Patch *patch, int index) {
    int along = index % (patch->steps_along + 1), across = index / (patch->steps_along + 1);
    return vec2_add_scaled(vec2_add_scaled(patch->corner, patch->along, (float)along),
                           patch->across, (float)across);
}

static uint8_t *map_cell(const Site *site, Vec2 place) {
    Vec2 cell = vec2_scale(vec2_sub(place, site->track->terrain.origin), 1 / site->cell_m);
    return &site->taken[clampi((int)cell.y, 0, site->rows - 1) * site->columns +
                        clampi((int)cell.x, 0, site->columns - 1)];
}

static void take(Site *site, Patch patch) {
    for (int i = 0; i < patch.points; i++)
        *map_cell(site, patch_point(&patch, i)) = 1;
}

void site_reserve(Site *site, Vec2 from, Vec2 to, float half_width_m) {
    Vec2 size_m = {vec2_distance(from, to), 2 * half_width_m};
    take(site, patch_of(vec2_lerp(from, to, 0.5f), vec2_normalize(vec2_sub(to, from)), size_m,
                        0.7f * site->cell_m));
}

/* The lowest and the highest ground under a prop. */
static Vec2 height_range(const Site *site, const Prop *prop) {
    Patch patch = patch_under(prop, 8);
    Vec2 range = {INFINITY, -INFINITY};
    for (int i = 0; i < patch.points; i++) {
        float height_m = terrain_height(&site->track->terrain, patch_point(&patch, i));
        range = (Vec2){minf(range.x, height_m), maxf(range.y, height_m)};
    }
    return range;
}

float site_footing(const Site *site, const Prop *prop) {
    if (facts[prop->model].floats && site->track->has_water)
        return site->track->water_level_m;
    return height_range(site, prop).x;
}

void site_put(Site *site, Prop prop) {
    if (site->props.count == TRACK_MAX_PROPS)
        return;
    Vec2 size_m = vec2_scale(facts[prop.model].footprint_m, prop.scale);
    if (facts[prop.model].in_rows)
        size_m.y = maxf(size_m.y - 3 * site->cell_m, 1);
    take(site, patch_of(vec3_xy(prop.position), vec2_from_angle(prop.heading_rad), size_m,
                        0.7f * site->cell_m));
    *ARRAY_PUSH(site->props) = prop;
}

bool site_try(Site *site, Prop prop) {
    Patch patch = patch_under(&prop, maxf(site->cell_m, 2));
    for (int i = 0; i < patch.points; i++)
        if (*map_cell(site, patch_point(&patch, i)))
            return false;
    const PropFacts *fact = &facts[prop.model];
    Vec2 range = height_range(site, &prop);
    if (range.y - range.x > (fact->max_fall_m > 0 ? fact->max_fall_m : 2.5f) ||
        (site->track->has_water && range.x < site->track->water_level_m + 0.4f))
        return false;
    float radius_m = vec2_length(fact->footprint_m) * prop.scale / 2 + BARRIER_BACK_M;
    if (site_room(site, vec3_xy(prop.position), radius_m) < radius_m) {
        patch = patch_under(&prop, 4);
        for (int i = 0; i < patch.points; i++)
            if (site_room(site, patch_point(&patch, i), BARRIER_BACK_M) < BARRIER_BACK_M)
                return false;
    }
    prop.position.z = range.x;
    site_put(site, prop);
    return true;
}
