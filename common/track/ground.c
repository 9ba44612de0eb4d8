/* Finding a position on the road, and the ground there. A position belongs to the strip between the
 * last cross-section that it has passed and the next. Run-off is built so that strips never overlap
 * on one level, which makes the answer unique inside it. */
#include "common/track/index.h"

#define UNDER_DECK_M 2.5f /* farther than this below a bridge is not on it */
#define WORLD_LIMIT_M 1e5f

typedef struct {
    const RoadSample *from; /* and from + 1 */
    int sample;
    float t;       /* 0 on the first cross-section, 1 on the second */
    float t_per_m; /* at this offset */
    float offset_m;
} Strip;

static inline Vec2 from_sample(const RoadSample *sample, Vec3 position) {
    return (Vec2){position.x - sample->position.x, position.y - sample->position.y};
}

static inline float past(const RoadSample *sample, Vec3 position) {
    return vec2_dot(sample->direction, from_sample(sample, position));
}

static inline float beside(const RoadSample *sample, Vec3 position) {
    return vec2_cross(sample->direction, from_sample(sample, position));
}

/* Walks from `sample` to the strip that holds the position. If there is none nearby, gives false
 * and the last one tried. */
static inline __attribute__((always_inline)) bool follow(const Track *track, Vec3 position,
                                                         int sample, Strip *strip) {
    enum { MAX_STEPS = 48 };
    for (int steps = 0;; steps++) {
        const RoadSample *from = &track->samples[sample];
        float behind = past(from, position), ahead = past(from + 1, position);
        bool found = behind >= 0 && ahead < 0;
        if (found || steps == MAX_STEPS) {
            float t_per_m = 1 / maxf(behind - ahead, 1e-3f), t = found ? behind * t_per_m : 0;
            /* Measured from the two tangents, less how far they stand off the arc between them. */
            float bulge_m = (behind - ahead) * t * (1 - t) * from->curvature * track->spacing_m / 2;
            *strip =
                (Strip){from, sample, t, t_per_m,
                        lerpf(beside(from, position), beside(from + 1, position), t) - bulge_m};
            return found;
        }
        if (behind < 0)
            sample = (sample ? sample : track->sample_count) - 1;
        else
            sample = sample + 1 < track->sample_count ? sample + 1 : 0;
    }
}

/* One of a RoadSide's limits, between the strip's two samples. */
#define STRIP_LIMIT(strip, member)                                                                 \
    lerpf(road_side((strip)->from, (strip)->offset_m)->member,                                     \
          road_side((strip)->from + 1, (strip)->offset_m)->member, (strip)->t)

static inline bool is_under_deck(const RoadSample *sample, Vec3 position, float offset_m) {
    return sample->bridge &&
           position.z < sample->position.z + sample->bank * offset_m - UNDER_DECK_M;
}

static inline bool strip_holds(const Strip *strip, Vec3 position) {
    return fabsf(strip->offset_m) <= STRIP_LIMIT(strip, runoff_m) &&
           !is_under_deck(strip->from, position, strip->offset_m);
}

/* The distance to the road's edge; less if the position is on a deck, and more if it is under. */
static float remoteness(const RoadSample *sample, Vec3 position) {
    const float level_m = 20;
    float offset_m = beside(sample, position), apart_m = vec2_length(from_sample(sample, position));
    const RoadSide *side = road_side(sample, offset_m);
    if (is_under_deck(sample, position, clampf(offset_m, -side->edge_m, side->edge_m)))
        return apart_m - side->edge_m + level_m;
    return apart_m - side->edge_m - (sample->bridge && apart_m < side->runoff_m ? level_m : 0);
}

static int nearest_sample(const Track *track, Vec3 position) {
    int nearest = 0;
    float least = INFINITY;
    for (int radius_m = 32; radius_m < 8 * WORLD_LIMIT_M; radius_m *= 2) {
        CellSearch search = road_search(track, vec3_xy(position), (float)radius_m);
        for (int i; cell_search_next(&search, &i);) {
            float distance = remoteness(&track->samples[i], position);
            if (distance < least) {
                least = distance;
                nearest = i;
            }
        }
        if (maxf(least, 0) + 16 < (float)radius_m)
            break;
    }
    return nearest;
}

/* Finds the strip with no hint. Returns whether its road or run-off holds the position. */
static bool search_strip(const Track *track, Vec3 position, Strip *strip) {
    position.x = clampf(position.x, -WORLD_LIMIT_M, WORLD_LIMIT_M);
    position.y = clampf(position.y, -WORLD_LIMIT_M, WORLD_LIMIT_M);
    return follow(track, position, nearest_sample(track, position), strip) &&
           strip_holds(strip, position);
}

static inline bool is_hint(const Track *track, int hint) {
    return hint >= 0 && hint < track->sample_count;
}

static bool find_strip(const Track *track, Vec3 position, int hint, Strip *strip) {
    return (is_hint(track, hint) && follow(track, position, hint, strip) &&
            strip_holds(strip, position)) ||
           search_strip(track, position, strip);
}

TrackPlace track_locate(const Track *track, Vec3 position, int hint) {
    Strip strip;
    find_strip(track, position, hint, &strip);
    float distance_m = ((float)strip.sample + strip.t) * track->spacing_m;
    /* Rounding must not carry a place just before the line over it. */
    return (TrackPlace){strip.sample, minf(distance_m, track->length_m * (1 - 0x1p-23f)),
                        strip.offset_m};
}

static inline Vec3 normal_of(Vec2 slope) {
    float scale = 1 / sqrtf(1 + vec2_dot(slope, slope));
    return (Vec3){-slope.x * scale, -slope.y * scale, scale};
}

/* The road's surface, continued sideways without end. */
static inline float road_slope(const Strip *strip, Vec2 *slope) {
    const RoadSample *from = strip->from, *to = from + 1;
    float near_m = from->position.z + from->bank * strip->offset_m;
    float rise_m = to->position.z + to->bank * strip->offset_m - near_m;
    Vec2 direction = vec2_lerp(from->direction, to->direction, strip->t);
    *slope = vec2_add_scaled(vec2_scale(direction, rise_m * strip->t_per_m), vec2_left(direction),
                             lerpf(from->bank, to->bank, strip->t));
    return near_m + rise_m * strip->t;
}

/* Across the run-off, the road's surface gives way to the terrain, except on a bridge. */
static float runoff_slope(const Track *track, const Strip *strip, Vec3 position, Vec2 *slope) {
    Vec2 land_slope;
    float road_m = road_slope(strip, slope);
    float land_m = terrain_slope(&track->terrain, vec3_xy(position), &land_slope);
    float inner_m = STRIP_LIMIT(strip, kerb_m);
    float width_m = maxf(STRIP_LIMIT(strip, runoff_m) - inner_m, 1e-3f);
    float u = clampf((fabsf(strip->offset_m) - inner_m) / width_m, 0, 1);
    float grounded = lerpf(!strip->from[0].bridge, !strip->from[1].bridge, strip->t);
    float share = grounded * u * u * (3 - 2 * u);
    float share_per_m = copysignf(grounded * 6 * u * (1 - u) / width_m, strip->offset_m);
    *slope = vec2_add_scaled(vec2_lerp(*slope, land_slope, share),
                             vec2_left(strip->from->direction), (land_m - road_m) * share_per_m);
    return lerpf(road_m, land_m, share);
}

static __attribute__((noinline)) Ground any_ground(const Track *track, Vec3 position, int hint) {
    Strip strip;
    Vec2 slope;
    Ground ground = {.surface = track->theme == THEME_CITY ? SURFACE_ASPHALT : SURFACE_GRASS};
    if (!find_strip(track, position, hint, &strip)) {
        ground.height_m = terrain_slope(&track->terrain, vec3_xy(position), &slope);
    } else if (fabsf(strip.offset_m) > STRIP_LIMIT(&strip, kerb_m)) {
        ground.height_m = runoff_slope(track, &strip, position, &slope);
        ground.surface = road_side(strip.from, strip.offset_m)->runoff;
        if (ground.surface == SURFACE_GRAVEL &&
            fabsf(strip.offset_m) < STRIP_LIMIT(&strip, gravel_m))
            ground.surface = SURFACE_GRASS;
    } else {
        ground.height_m = road_slope(&strip, &slope);
        ground.surface =
            fabsf(strip.offset_m) > STRIP_LIMIT(&strip, edge_m) ? SURFACE_KERB : SURFACE_ASPHALT;
        ground.on_track = true;
    }
    ground.normal = normal_of(slope);
    ground.sample = strip.sample;
    return ground;
}

Ground track_ground(const Track *track, Vec3 position, int hint) {
    Strip strip;
    if (!is_hint(track, hint) || !follow(track, position, hint, &strip) ||
        !(fabsf(strip.offset_m) <= STRIP_LIMIT(&strip, edge_m)) ||
        is_under_deck(strip.from, position, strip.offset_m))
        return any_ground(track, position, hint);
    Vec2 slope;
    float height_m = road_slope(&strip, &slope);
    return (Ground){height_m, normal_of(slope), SURFACE_ASPHALT, true, strip.sample};
}
