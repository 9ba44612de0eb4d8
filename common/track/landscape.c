/* Builds the height map: open country that follows the road's general height, shaped by noise,
 * hills and lakes, and cut or banked up to meet the road. */
#include "common/base/random.h"
#include "common/track/draft.h"

#define MARGIN_M 320.0f
#define MIN_SPACING_M 8.0f
#define EARTHWORKS_M 70.0f /* from the run-off to untouched country */
#define PADDOCK_M 24.0f    /* of level ground for the pits and the main stands */
#define DECK_DEPTH_M 1.6f
/* Shallow, as the run-off before a bridge leans on the same nodes. */
#define ABUTMENT_DEPTH_M 0.25f

enum { MAX_NODES = 44000, MAX_LANDFORMS = 256, TREND_NODES = 20, TREND_SAMPLES = 160 };

static Vec2 node_position(const Terrain *terrain, int column, int row) {
    return vec2_add_scaled(terrain->origin, (Vec2){(float)column, (float)row}, terrain->spacing_m);
}

static Terrain terrain_over(Box2 bounds, float spacing_m) {
    Terrain terrain = {{floorf(bounds.low.x), floorf(bounds.low.y)}, spacing_m};
    terrain.columns = 2 + (int)((bounds.high.x - bounds.low.x) / spacing_m);
    terrain.rows = 2 + (int)((bounds.high.y - bounds.low.y) / spacing_m);
    terrain.heights = memory_alloc((size_t)terrain.columns * (size_t)terrain.rows, sizeof(float));
    return terrain;
}

/* The road's height, spread over the whole map by inverse distance. */
static Terrain road_trend(const Track *track, Box2 bounds) {
    Vec2 size = vec2_sub(bounds.high, bounds.low);
    Terrain trend = terrain_over(bounds, maxf(size.x, size.y) / TREND_NODES);
    for (int node = 0; node < trend.columns * trend.rows; node++) {
        Vec2 position = node_position(&trend, node % trend.columns, node / trend.columns);
        float sum = 0, total = 0;
        for (int i = 0; i < TREND_SAMPLES; i++) {
            Vec3 road = track->samples[i * track->sample_count / TREND_SAMPLES].position;
            Vec2 apart = vec2_scale(vec2_sub(vec3_xy(road), position), 1 / trend.spacing_m);
            float square = vec2_dot(apart, apart) + 0.5f, weight = 1 / (square * square);
            sum += weight * road.z;
            total += weight;
        }
        trend.heights[node] = sum / total;
    }
    return trend;
}

/* The nodes of a terrain, and for each the nearest sample of road that lies on the ground. */
typedef struct {
    const Track *track;
    Terrain *terrain;
    int *nearest; /* -1 while there is none */
    float *square_m2;
} Survey;

static bool is_mid_span(const Track *track, int sample) {
    int reach = samples_in(track->terrain.spacing_m) + 1;
    return track->samples[sample].bridge && track_sample(track, sample - reach)->bridge &&
           track_sample(track, sample + reach)->bridge;
}

static void offer_sample(Survey *survey, int column, int row, int sample) {
    int node = row * survey->terrain->columns + column;
    if (sample < 0 || sample == survey->nearest[node])
        return;
    Vec2 apart = vec2_sub(vec3_xy(survey->track->samples[sample].position),
                          node_position(survey->terrain, column, row));
    if (survey->nearest[node] < 0 || vec2_dot(apart, apart) < survey->square_m2[node]) {
        survey->nearest[node] = sample;
        survey->square_m2[node] = vec2_dot(apart, apart);
    }
}

static CellRange nodes_near(const Terrain *terrain, Vec2 centre, float radius_m) {
    Vec2 node = vec2_scale(vec2_sub(centre, terrain->origin), 1 / terrain->spacing_m);
    float reach = radius_m / terrain->spacing_m;
    return (CellRange){
        maxi(0, (int)(node.x - reach) + 1), mini(terrain->columns - 1, (int)(node.x + reach)),
        maxi(0, (int)(node.y - reach) + 1), mini(terrain->rows - 1, (int)(node.y + reach))};
}

/* Each node takes the best of its neighbours' samples, in one sweep up the map and one down. */
static void survey_nearest(Survey *survey) {
    int columns = survey->terrain->columns, rows = survey->terrain->rows;
    for (int node = 0; node < columns * rows; node++)
        survey->nearest[node] = -1;
    for (int i = 0; i < survey->track->sample_count; i++) {
        const RoadSample *sample = &survey->track->samples[i];
        CellRange near = nodes_near(survey->terrain, vec3_xy(sample->position),
                                    1.5f * survey->terrain->spacing_m);
        for (int row = near.first_row; row <= near.last_row && !is_mid_span(survey->track, i);
             row++)
            for (int column = near.first_column; column <= near.last_column; column++)
                offer_sample(survey, column, row, i);
    }
    for (int step = 1; step >= -1; step -= 2) {
        for (int row = step > 0 ? 1 : rows - 2; row >= 0 && row < rows; row += step) {
            const int *done = &survey->nearest[(row - step) * columns];
            const int *current = &survey->nearest[row * columns];
            for (int column = 0; column < columns; column++) {
                offer_sample(survey, column, row, done[column]);
                offer_sample(survey, column, row, current[maxi(column - 1, 0)]);
            }
            for (int column = columns - 2; column >= 0; column--)
                offer_sample(survey, column, row, current[column + 1]);
        }
    }
}

/* 0 along a landform's spine, and 1 at its rim. */
static float landform_distance(const Landform *form, Vec2 position) {
    Vec2 apart = vec2_sub(position, form->centre);
    float t = vec2_dot(apart, form->extent) / maxf(vec2_dot(form->extent, form->extent), 1);
    return vec2_length(vec2_add_scaled(apart, form->extent, -clampf(t, 0, 1))) /
           maxf(form->radius_m, 1);
}

static float country_height(const TrackSpec *spec, const Terrain *base, Vec2 position) {
    const TerrainSpec *land = &spec->terrain;
    Vec2 at = vec2_scale(position, 1 / land->feature_m);
    float noise = noise_at((uint64_t)spec->seed, at.x, at.y, 0, 3);
    float height_m = terrain_height(base, position) + land->relief_m * (noise + 0.25f);
    const Landform *hills = (const Landform *)land->hills.numbers;
    for (int i = 0; i < land->hills.count; i++)
        height_m += hills[i].height_m * (1 + 0.3f * noise) *
                    smoothstepf(1, 0, landform_distance(&hills[i], position));
    return land->lakes.count ? maxf(height_m, land->water_level_m + 1.5f) : height_m;
}

/* The highest that the ground may be, for the lakes' beds and shores to lie where they should. */
static float shore_ceiling(const TrackSpec *spec, Vec2 position) {
    const TerrainSpec *land = &spec->terrain;
    const Landform *lakes = (const Landform *)land->lakes.numbers;
    bool quay = spec->theme == THEME_CITY;
    float ceiling_m = INFINITY, wander_m = 0;
    if (land->lakes.count && !quay)
        wander_m = 12 * noise_at((uint64_t)spec->seed + 1, position.x / 60, position.y / 60, 0, 1);
    for (int i = 0; i < land->lakes.count; i++) {
        float inland_m =
            (landform_distance(&lakes[i], position) - 1) * lakes[i].radius_m + wander_m;
        float rise_m = inland_m * (quay ? 0.5f : 0.14f + maxf(inland_m, 0) * 0.003f);
        ceiling_m = minf(ceiling_m, land->water_level_m + maxf(rise_m, -lakes[i].height_m));
    }
    return ceiling_m;
}

/* The height of the road's nearer edge, carried out level to a place beside it. `beyond_m` is how
 * far that place is outside the run-off. */
static float verge_height(const RoadSample *sample, Vec2 position, float *beyond_m) {
    Vec2 apart = vec2_sub(position, vec3_xy(sample->position));
    float offset_m = vec2_cross(sample->direction, apart);
    const RoadSide *side = road_side(sample, offset_m);
    *beyond_m = vec2_length(apart) - side->runoff_m;
    return sample->position.z + sample->bank * clampf(offset_m, -side->edge_m, side->edge_m) +
           sample->grade * clampf(vec2_dot(sample->direction, apart), -4, 4);
}

/* Rounds off the steps that form where the nearest road changes from one stretch to another. */
static void relax(Terrain *terrain, const float *beyond_m) {
    int columns = terrain->columns;
    for (int pass = 0; pass < 4; pass++) {
        for (int node = columns; node < columns * (terrain->rows - 1); node++) {
            float *at = &terrain->heights[node];
            if (beyond_m[node] > 0 && beyond_m[node] < EARTHWORKS_M)
                *at = lerpf(*at, (at[-1] + at[1] + at[-columns] + at[columns]) / 4, 0.6f);
        }
    }
}

static void dig_under_bridges(const Track *track, Terrain *terrain) {
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *sample = &track->samples[i];
        if (!sample->bridge)
            continue;
        float half_m = maxf(sample->sides[SIDE_LEFT].runoff_m, sample->sides[SIDE_RIGHT].runoff_m);
        float ceiling_m = sample->position.z - fabsf(sample->bank) * half_m -
                          (is_mid_span(track, i) ? DECK_DEPTH_M : ABUTMENT_DEPTH_M);
        CellRange near =
            nodes_near(terrain, vec3_xy(sample->position), half_m + terrain->spacing_m);
        for (int row = near.first_row; row <= near.last_row; row++) {
            for (int column = near.first_column; column <= near.last_column; column++) {
                Vec2 apart =
                    vec2_sub(node_position(terrain, column, row), vec3_xy(sample->position));
                float *height_m = &terrain->heights[row * terrain->columns + column];
                if (fabsf(vec2_dot(apart, sample->direction)) < track->spacing_m)
                    *height_m = minf(*height_m, ceiling_m);
            }
        }
    }
}

/* Keeps a bridge's embankments off the run-off of the road that passes under it. */
static void clear_underpasses(const Track *track, Terrain *terrain) {
    bool *under = memory_alloc((size_t)track->sample_count, sizeof(bool));
    for (const RoadSample *deck = track->samples; deck < track->samples + track->sample_count;
         deck++) {
        CellSearch search = road_search(track, vec3_xy(deck->position), 30);
        for (int i; deck->bridge && cell_search_next(&search, &i);)
            under[i] = under[i] ||
                       (!track->samples[i].bridge && bridge_separates(deck, &track->samples[i]));
    }
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *sample = &track->samples[i];
        CellRange near = nodes_near(terrain, vec3_xy(sample->position), 50 + terrain->spacing_m);
        for (int row = near.first_row; under[i] && row <= near.last_row; row++) {
            for (int column = near.first_column; column <= near.last_column; column++) {
                float beyond_m, *height_m = &terrain->heights[row * terrain->columns + column];
                Vec2 position = node_position(terrain, column, row);
                float verge_m = verge_height(sample, position, &beyond_m);
                if (beyond_m < terrain->spacing_m &&
                    fabsf(vec2_dot(vec2_sub(position, vec3_xy(sample->position)),
                                   sample->direction)) < 4)
                    *height_m = minf(*height_m, verge_m);
            }
        }
    }
    free(under);
}

static void shape_land(const Draft *draft, const Survey *survey, const Terrain *base) {
    Terrain *terrain = survey->terrain;
    int nodes = terrain->columns * terrain->rows;
    float *beyond_m = memory_alloc((size_t)nodes, sizeof(float));
    for (int node = 0; node < nodes; node++) {
        Vec2 position = node_position(terrain, node % terrain->columns, node / terrain->columns);
        float height_m = country_height(draft->spec, base, position), verge_m = height_m,
              paddock_m = 0;
        beyond_m[node] = EARTHWORKS_M;
        if (survey->nearest[node] >= 0)
            verge_m = verge_height(&draft->track->samples[survey->nearest[node]], position,
                                   &beyond_m[node]);
        beyond_m[node] -= 0.8f * terrain->spacing_m;
        if (survey->nearest[node] >= 0 && draft_is_by_pits(draft, survey->nearest[node]))
            paddock_m = PADDOCK_M;
        height_m = lerpf(verge_m, height_m,
                         smoothstepf(paddock_m, EARTHWORKS_M + paddock_m, beyond_m[node]));
        terrain->heights[node] = height_m;
    }
    relax(terrain, beyond_m);
    for (int node = 0; node < nodes; node++) {
        Vec2 position = node_position(terrain, node % terrain->columns, node / terrain->columns);
        float *height_m = &terrain->heights[node];
        /* A lake may come close to the road, but only down a bank. */
        float floor_m = *height_m - 0.6f * maxf(beyond_m[node], 0);
        *height_m = clampf(shore_ceiling(draft->spec, position), floor_m, *height_m);
        *height_m = clampf(*height_m, -12000, 12000);
        if (beyond_m[node] > 20) /* coarse heights pack smaller, and no car drives there */
            *height_m = (float)round_to_int(*height_m * 4) / 4;
    }
    free(beyond_m);
}

bool landscape_build(Draft *draft, const Terrain *base, Error *error) {
    Track *track = draft->track;
    const TerrainSpec *land = &draft->spec->terrain;
    if (land->hills.count + land->lakes.count > MAX_LANDFORMS)
        return error_set(error, "a track may have at most %d hills and lakes", MAX_LANDFORMS);
    track->has_water = land->lakes.count > 0;
    track->water_level_m = land->water_level_m;

    Box2 bounds = BOX2_EMPTY;
    for (int i = 0; i < track->sample_count; i++)
        bounds = box2_including(bounds, vec3_xy(track->samples[i].position));
    bounds = (Box2){box2_around(bounds.low, MARGIN_M).low, box2_around(bounds.high, MARGIN_M).high};
    Vec2 size = vec2_sub(bounds.high, bounds.low);
    track->terrain =
        terrain_over(bounds, maxf(MIN_SPACING_M, floorf(sqrtf(size.x * size.y / MAX_NODES) + 1)));

    size_t nodes = (size_t)track->terrain.columns * (size_t)track->terrain.rows;
    Survey survey = {track, &track->terrain, memory_alloc(nodes, sizeof(int)),
                     memory_alloc(nodes, sizeof(float))};
    survey_nearest(&survey);
    Terrain trend = road_trend(track, bounds);
    shape_land(draft, &survey, base ? base : &trend);
    dig_under_bridges(track, &track->terrain);
    clear_underpasses(track, &track->terrain);
    free(trend.heights);
    free(survey.nearest);
    free(survey.square_m2);
    return true;
}
