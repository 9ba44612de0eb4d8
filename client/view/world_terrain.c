/* The land as one triangulation that has the road cut out of it. Points are added only where they
 * change its shape by enough to be seen from the road, so it is fine nearby and coarse far off, and
 * needs no levels of detail that could pop. */
#include "client/view/world_land.h"
#include "client/view/world_parts.h"
#include "client/view/world_triangulation.h"

#define FAR_STEP_M 70.0f
#define TEXTURED_M 230.0f /* from the road; farther off no grain could be seen */
#define FRAME_M 1e6f      /* stands for the distance of the triangulation's corners */
#define PAVED_M 150.0f
#define BROAD_M 10.5f
#define WATER_TILE_M 40.0f

typedef struct {
    float height_m;
    float road_m; /* an estimate of its distance from the run-off */
} Spot;

typedef struct {
    const Track *track;
    Triangulation mesh;
    ARRAY(Spot) spots; /* one for each point */
} Land;

static int add_spot(Land *land, Vec3 position, float road_m) {
    int point = triangulation_add(&land->mesh, vec3_xy(position));
    if (point == land->spots.count)
        *ARRAY_PUSH(land->spots) = (Spot){position.z, road_m};
    return point;
}

static void cut_out_road(Land *land, const Ribs *ribs) {
    const Track *track = land->track;
    int(*ends)[SIDE_COUNT] = memory_alloc((size_t)ribs->count, sizeof *ends);
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int rib = 0; rib < ribs->count; rib++) {
            int sample = ribs->items[rib];
            ends[rib][side] = track->samples[sample].bridge
                                  ? -1
                                  : add_spot(land, world_runoff_limit(track, sample, side), 0);
        }
    }
    for (int rib = 0; rib + 1 < ribs->count; rib++) {
        for (int side = 0; side < SIDE_COUNT; side++)
            triangulation_keep_edge(&land->mesh, ends[rib][side], ends[rib + 1][side]);
        triangulation_keep_edge(&land->mesh, ends[rib][SIDE_LEFT], ends[rib][SIDE_RIGHT]);
    }
    /* Between two ribs lie just two triangles, one on each side's edge. */
    for (int rib = 0; rib + 1 < ribs->count; rib++) {
        triangulation_cut_left(&land->mesh, ends[rib][SIDE_RIGHT], ends[rib + 1][SIDE_RIGHT]);
        triangulation_cut_left(&land->mesh, ends[rib + 1][SIDE_LEFT], ends[rib][SIDE_LEFT]);
    }
    free(ends);
}

static bool is_submerged(const Track *track, float height_m) {
    return track->has_water && height_m < track->water_level_m - 0.4f;
}

static float drawn_height(const Land *land, int triangle, const float weights[3]) {
    float height_m = 0;
    for (int i = 0; i < 3; i++)
        height_m += weights[i] *
                    land->spots.items[land->mesh.triangles.items[triangle].corners[i]].height_m;
    return height_m;
}

/* Trees, rocks and signs rise and sink with the land as drawn. What is broad stays, on its plinth,
 * as does what floats or stands on a bridge. */
static float footing(Land *land, const Prop *prop) {
    const Track *track = land->track;
    Vec2 place = vec3_xy(prop->position);
    float weights[3], ground_m = terrain_height(&track->terrain, place);
    const PropModel *model = &track->prop_models[prop->model];
    if (model->solid_m.y > BROAD_M || model->legs_m > 0 || prop->position.z > ground_m + 0.1f)
        return prop->position.z;
    int triangle = triangulation_find(&land->mesh, place, weights);
    if (triangle < 0 || land->mesh.triangles.items[triangle].hole)
        return prop->position.z;
    return prop->position.z + drawn_height(land, triangle, weights) - ground_m;
}

static void consider(Land *land, Vec2 place) {
    const Track *track = land->track;
    float weights[3], road_m = INFINITY, nearest_m = INFINITY;
    int index = triangulation_find(&land->mesh, place, weights);
    if (index < 0 || land->mesh.triangles.items[index].hole)
        return;
    for (int i = 0; i < 3; i++) {
        int corner = land->mesh.triangles.items[index].corners[i];
        float apart_m = vec2_distance(land->mesh.points.items[corner].position, place);
        road_m = minf(road_m, land->spots.items[corner].road_m + 0.9f * apart_m);
        nearest_m = minf(nearest_m, apart_m);
    }
    float drawn_m = drawn_height(land, index, weights);
    float height_m = land_height(track, place), tolerance_m = 0.22f + 0.011f * road_m;
    if (track->has_water && (height_m < track->water_level_m) != (drawn_m < track->water_level_m))
        tolerance_m = 0.2f + 0.002f * road_m;
    /* Colour is carried by the points, so even flat land needs some. */
    bool wanted = fabsf(height_m - drawn_m) > tolerance_m || nearest_m > 16 + 0.17f * road_m;
    if (wanted && nearest_m > 2 && !(is_submerged(track, height_m) && is_submerged(track, drawn_m)))
        add_spot(land, vec3_from_xy(place, height_m), road_m);
}

/* Offers a lattice's nodes, coarse to fine, so that points end up evenly spread. */
static void refine(Land *land, Vec2 origin, float step_m, int columns, int rows, bool outside) {
    static const int strides[] = {16, 8, 4, 2, 1, 1};
    for (int pass = 0; pass < COUNT_OF(strides); pass++) {
        int stride = strides[pass];
        for (int row = 0; row < rows; row += stride) {
            for (int i = 0; i < columns; i += stride) {
                /* To and fro, as each search starts from the last. */
                int column = row / stride % 2 ? (columns - 1) / stride * stride - i : i;
                Vec2 place = vec2_add_scaled(origin, (Vec2){(float)column, (float)row}, step_m);
                if (!outside || land_outside_m(land->track, place) > step_m / 2)
                    consider(land, place);
            }
        }
    }
}

/* Steep land is shaded facet by facet, which gives it crags at no cost in triangles. */
static void roughen(const Track *track, Vertex corners[3], float road_m) {
    Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(corners[1].position, corners[0].position),
                                            vec3_sub(corners[2].position, corners[0].position)));
    Vec3 middle = vec3_lerp(vec3_lerp(corners[0].position, corners[1].position, 0.5f),
                            corners[2].position, 1.0f / 3);
    float crag = 0.8f * smoothstepf(0.97f, 0.82f, normal.z) * smoothstepf(5, 40, road_m);
    for (Vertex *corner = corners; crag > 0 && corner < corners + 3; corner++) {
        corner->normal = vec3_normalize(vec3_lerp(corner->normal, normal, crag));
        corner->color = rgba_from(
            land_color(track, vec3_lerp(corner->position, middle, crag), corner->normal, road_m),
            1);
    }
}

static void add_triangle(Batch *batch, const Land *land, const Triangle *triangle,
                         const Vertex *vertices) {
    Vertex corners[3];
    float nearest_m = INFINITY, farthest_m = 0, highest_m = -INFINITY;
    for (int i = 0; i < 3; i++) {
        corners[i] = vertices[triangle->corners[i]];
        nearest_m = minf(nearest_m, land->spots.items[triangle->corners[i]].road_m);
        farthest_m = maxf(farthest_m, land->spots.items[triangle->corners[i]].road_m);
        highest_m = maxf(highest_m, corners[i].position.z);
    }
    /* The rectangle's own corners make slivers kilometres long. */
    if (triangle->hole || farthest_m == FRAME_M || is_submerged(land->track, highest_m))
        return;
    Finish finish = nearest_m < TEXTURED_M ? FINISH_TURF : FINISH_FAR_LAND;
    if (land->track->theme == THEME_CITY && farthest_m < PAVED_M) {
        finish = FINISH_PAVING;
        corners[0].color = corners[1].color = corners[2].color = RGBA_WHITE;
    } else {
        roughen(land->track, corners, nearest_m);
    }
    batch_triangle(batch, finish, corners[0], corners[1], corners[2]);
}

static void add_triangles(Batch *batch, const Land *land) {
    const Track *track = land->track;
    Vertex *vertices = memory_alloc((size_t)land->spots.count, sizeof(Vertex));
    for (int i = 0; i < land->spots.count; i++) {
        Spot spot = land->spots.items[i];
        Vec2 place = land->mesh.points.items[i].position;
        Vec3 position = vec3_from_xy(place, spot.height_m);
        Vec3 normal = land_normal(track, place, 3 + 0.025f * spot.road_m);
        vertices[i] = (Vertex){position, normal, place,
                               rgba_from(land_color(track, position, normal, spot.road_m), 1)};
    }
    for (int i = 0; i < land->mesh.triangles.count; i++)
        add_triangle(batch, land, &land->mesh.triangles.items[i], vertices);
    free(vertices);
}

/* Whether any triangle that dips below the water reaches into each tile. */
static void mark_wet_tiles(const Land *land, const float *lines[2], const int counts[2],
                           bool *wet) {
    for (int i = 0; i < land->mesh.triangles.count; i++) {
        const Triangle *triangle = &land->mesh.triangles.items[i];
        Bounds bounds = BOUNDS_EMPTY;
        for (const int *corner = triangle->corners; corner < triangle->corners + 3; corner++)
            bounds =
                bounds_add_point(bounds, vec3_from_xy(land->mesh.points.items[*corner].position,
                                                      land->spots.items[*corner].height_m));
        if (triangle->hole || bounds.low.z > land->track->water_level_m)
            continue;
        for (int row = 0; row + 1 < counts[1]; row++)
            for (int column = 0; column + 1 < counts[0] && lines[1][row] < bounds.high.y &&
                                 lines[1][row + 1] > bounds.low.y;
                 column++)
                if (lines[0][column] < bounds.high.x && lines[0][column + 1] > bounds.low.x)
                    wet[row * counts[0] + column] = true;
    }
}

/* Even across the height map, with one more line at each horizon. */
static float *water_lines(float from_m, float length_m, int *count) {
    int tiles = clampi((int)(length_m / WATER_TILE_M), 1, 48);
    *count = tiles + 3;
    float *lines = memory_alloc((size_t)*count, sizeof(float));
    for (int i = 0; i <= tiles; i++)
        lines[i + 1] = from_m + length_m * (float)i / (float)tiles;
    lines[0] = from_m - HORIZON_M;
    lines[tiles + 2] = from_m + length_m + HORIZON_M;
    return lines;
}

static void add_water(Batch *batch, const Land *land, Vec2 size) {
    const Track *track = land->track;
    int counts[2];
    float *x = water_lines(track->terrain.origin.x, size.x, &counts[0]);
    float *y = water_lines(track->terrain.origin.y, size.y, &counts[1]), z = track->water_level_m;
    bool *wet = memory_alloc((size_t)counts[0] * (size_t)counts[1], sizeof(bool));
    mark_wet_tiles(land, (const float *[]){x, y}, counts, wet);
    for (int tile = 0; tile < counts[0] * counts[1]; tile++) {
        int i = tile % counts[0], j = tile / counts[0];
        if (wet[tile])
            batch_face(batch, FINISH_WATER,
                       (Vec3[]){{x[i], y[j], z},
                                {x[i + 1], y[j], z},
                                {x[i + 1], y[j + 1], z},
                                {x[i], y[j + 1], z}},
                       (Rect){x[i], y[j], x[i + 1] - x[i], y[j + 1] - y[j]}, RGBA_WHITE);
    }
    free(wet);
    free(x);
    free(y);
}

void world_build_terrain(Batch *batch, const Track *track, const Ribs *ribs, float *footings_m) {
    const Terrain *terrain = &track->terrain;
    Vec2 size = vec2_scale((Vec2){(float)terrain->columns - 1, (float)terrain->rows - 1},
                           terrain->spacing_m);
    Vec2 reach = {HORIZON_M, HORIZON_M}, low = vec2_sub(terrain->origin, reach);
    Vec2 whole = vec2_add_scaled(size, reach, 2);
    Land land = {track, triangulation_create(low, vec2_add(low, whole))};
    for (int i = 0; i < land.mesh.points.count; i++)
        *ARRAY_PUSH(land.spots) =
            (Spot){land_height(track, land.mesh.points.items[i].position), FRAME_M};
    cut_out_road(&land, ribs);
    refine(&land, terrain->origin, terrain->spacing_m, terrain->columns, terrain->rows, false);
    float step_m = maxf(FAR_STEP_M, maxf(whole.x, whole.y) / 160);
    refine(&land, vec2_add(low, (Vec2){step_m, step_m}), step_m, (int)(whole.x / step_m) - 1,
           (int)(whole.y / step_m) - 1, true);
    add_triangles(batch, &land);
    for (int i = 0; i < track->prop_count; i++)
        footings_m[i] = footing(&land, &track->props[i]);
    if (track->has_water)
        add_water(batch, &land, size);
    triangulation_free(&land.mesh);
    free(land.spots.items);
}
