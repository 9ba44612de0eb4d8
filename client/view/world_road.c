/* The road and its sides, as strips that meet edge to edge: nothing is drawn over anything else. */
#include "client/view/world_land.h"
#include "client/view/world_parts.h"
#include "common/base/random.h"
#include "common/track/loop.h"

#define LINE_M 0.22f  /* the painted edge */
#define RUBBER_M 2.4f /* half the width of the line that cars leave */
#define KERB_STRIPES_M 2.4f

enum { BLOCK = 8, RUBBER_STRIDE = 4, RUNOFF_STRIPS = 4, VERGE_STRIPS = 2 };

static Vec3 plane_point(const RoadSample *sample, float offset_m) {
    return vec3_from_xy(road_beside(sample, offset_m),
                        sample->position.z + sample->bank * offset_m);
}

Vec3 world_runoff_limit(const Track *track, int sample, int side) {
    const RoadSample *road = &track->samples[sample];
    Vec3 limit = plane_point(road, side_sign(side) * road->sides[side].runoff_m);
    if (!road->bridge)
        limit.z = terrain_height(&track->terrain, vec3_xy(limit));
    return limit;
}

static bool has_kerb(const RoadSide *side) {
    return side->kerb_m > side->edge_m + 0.05f;
}

static bool is_near_chord(Vec3 from, Vec3 to, Vec3 point, float aside_m, float above_m) {
    Vec2 along = vec3_xy(vec3_sub(to, from)), apart = vec3_xy(vec3_sub(point, from));
    Vec3 nearest =
        vec3_lerp(from, to, vec2_dot(apart, along) / maxf(vec2_dot(along, along), 1e-6f));
    return vec2_distance(vec3_xy(nearest), vec3_xy(point)) <= aside_m &&
           fabsf(nearest.z - point.z) <= above_m;
}

static bool keeps_trap_shape(const RoadSample *from, const RoadSample *to, const RoadSample *at,
                             int side) {
    float sign = side_sign(side);
    return from->sides[side].runoff != SURFACE_GRAVEL ||
           is_near_chord(plane_point(from, sign * from->sides[side].gravel_m),
                         plane_point(to, sign * to->sides[side].gravel_m),
                         plane_point(at, sign * at->sides[side].gravel_m), 0.3f, INFINITY);
}

/* Whether flat strips from one sample to another are close enough to those between. */
static bool may_span(const Track *track, int first, int last) {
    const RoadSample *from = &track->samples[first], *to = &track->samples[last];
    /* A twisted strip's two triangles miss its middle by a quarter of the twist. */
    if (fabsf(to->bank - from->bank) * from->sides[SIDE_LEFT].edge_m / 4 > 0.015f)
        return false;
    for (int i = first + 1; i <= last; i++) {
        const RoadSample *at = &track->samples[i];
        for (int side = 0; side < SIDE_COUNT; side++) {
            float sign = side_sign(side);
            if (at->bridge != from->bridge ||
                has_kerb(&at->sides[side]) != has_kerb(&from->sides[side]) ||
                (i < last && at->sides[side].runoff != from->sides[side].runoff) ||
                !keeps_trap_shape(from, to, at, side) ||
                !is_near_chord(plane_point(from, sign * from->sides[side].edge_m),
                               plane_point(to, sign * to->sides[side].edge_m),
                               plane_point(at, sign * at->sides[side].edge_m), 0.06f, 0.012f) ||
                !is_near_chord(world_runoff_limit(track, first, side),
                               world_runoff_limit(track, last, side),
                               world_runoff_limit(track, i, side), 0.25f, 0.1f))
                return false;
        }
    }
    return true;
}

/* Every block of samples starts with a rib, so that the verges can be mown in even stripes. */
Ribs world_choose_ribs(const Track *track) {
    Ribs ribs = {0};
    for (int first = 0, last; first < track->sample_count; first = last) {
        *ARRAY_PUSH(ribs) = first;
        last = first + 1;
        while (last % BLOCK && last < track->sample_count && may_span(track, first, last + 1))
            last++;
    }
    *ARRAY_PUSH(ribs) = track->sample_count;
    return ribs;
}

/* Where cars leave rubber: inside where the road turns more than it does nearby, and so outside
 * before and after. */
typedef struct {
    float *swing; /* from -1 at the right edge to 1 at the left */
    float *wear;  /* from 0 to 1 */
    int count;
} Rubber;

static Rubber lay_rubber(const Track *track) {
    int count = track->sample_count / RUBBER_STRIDE;
    Rubber rubber = {memory_alloc(2 * (size_t)count, sizeof(float)), .count = count};
    rubber.wear = rubber.swing + count;
    float *broad = memory_alloc((size_t)count, sizeof(float));
    for (int i = 0; i < count; i++)
        rubber.swing[i] = broad[i] = track->samples[i * track->sample_count / count].curvature;
    loop_blur(rubber.swing, count, 6);
    loop_blur(broad, count, 130);
    for (int i = 0; i < count; i++) {
        float excess = rubber.swing[i] - broad[i];
        rubber.swing[i] = excess / (fabsf(excess) + 0.0004f + 0.3f * fabsf(broad[i]));
        rubber.wear[i] = smoothstepf(0, 0.008f, fabsf(excess) + fabsf(broad[i]));
    }
    loop_blur(rubber.swing, count, 8);
    loop_blur(rubber.wear, count, 20);
    free(broad);
    return rubber;
}

static float rubber_at(const Track *track, const Rubber *rubber, const float *values, int sample) {
    float place = (float)sample * (float)rubber->count / (float)track->sample_count;
    int index = (int)place;
    return lerpf(values[index % rubber->count], values[(index + 1) % rubber->count],
                 place - (float)index);
}

/* A cross-section's vertices on one side, from the middle outwards. */
typedef struct {
    Vertex road[3]; /* the rubber's middle, its edge, and the painted line */
    Vertex edge, kerb;
    Vertex runoff[RUNOFF_STRIPS + 1];
} HalfRib;

static Vertex road_vertex(const RoadSample *sample, float offset_m, float shade) {
    Vec2 slope = vec2_add_scaled(vec2_scale(sample->direction, sample->grade),
                                 vec2_left(sample->direction), sample->bank);
    Vec3 position = plane_point(sample, offset_m);
    return (Vertex){position, vec3_normalize((Vec3){-slope.x, -slope.y, 1}), vec3_xy(position),
                    world_grey(shade)};
}

/* The first strips lie before any gravel trap, and the rest in it. */
static void lay_runoff(const Track *track, int index, int side, HalfRib *rib) {
    const RoadSample *sample = &track->samples[index];
    const RoadSide *limits = &sample->sides[side];
    bool trap = limits->runoff == SURFACE_GRAVEL ||
                track_sample(track, index - 1)->sides[side].runoff == SURFACE_GRAVEL;
    float width_m = maxf(limits->runoff_m - limits->kerb_m, 1e-3f);
    float verge = trap ? (limits->gravel_m - limits->kerb_m) / width_m : 0.62f;
    const float shares[RUNOFF_STRIPS] = {0, 0.35f * verge, verge, trap ? (1 + verge) / 2 : 1};
    Vec3 limit = world_runoff_limit(track, index, side);
    for (int i = RUNOFF_STRIPS; i > 0; i--) {
        Vec3 place = i < RUNOFF_STRIPS ? vec3_lerp(rib->kerb.position, limit, shares[i]) : limit;
        Ground ground = track_ground(track, place, index % track->sample_count);
        /* Where a strip would add nothing to the shape or the shading, it has no width. */
        bool needed = i == RUNOFF_STRIPS ||
                      (shares[i] < 1 &&
                       (fabsf(ground.height_m - place.z) > 0.05f ||
                        (trap ? i == VERGE_STRIPS : i == 1 && limits->runoff == SURFACE_GRASS)));
        place.z = i < RUNOFF_STRIPS ? ground.height_m : limit.z;
        Vertex vertex = {place, sample->bridge ? rib->kerb.normal : ground.normal, vec3_xy(place)};
        rib->runoff[i] = needed ? vertex : rib->runoff[i + 1];
    }
    for (int i = 0; i < RUNOFF_STRIPS && shares[i] * width_m < 0.01f; i++)
        rib->runoff[i] = rib->kerb;
}

static HalfRib half_rib(const Track *track, const Rubber *rubber, int index, int side) {
    const RoadSample *sample = &track->samples[index];
    const RoadSide *limits = &sample->sides[side];
    float sign = side_sign(side), left_m = sample->sides[SIDE_LEFT].edge_m - LINE_M;
    float right_m = sample->sides[SIDE_RIGHT].edge_m - LINE_M, half_m = (left_m + right_m) / 2;
    float rubber_m = minf(RUBBER_M, 0.6f * half_m);
    float line_m =
        left_m - half_m + (half_m - rubber_m) * rubber_at(track, rubber, rubber->swing, index);
    float shade = 0.95f + 0.05f * noise_at(track->seed, sample->position.x / 45,
                                           sample->position.y / 45, 0, 2);
    float worn = 0.83f - 0.17f * rubber_at(track, rubber, rubber->wear, index);

    HalfRib rib = {{road_vertex(sample, line_m, shade * worn),
                    road_vertex(sample, line_m + sign * rubber_m, shade * 0.95f),
                    road_vertex(sample, sign * (limits->edge_m - LINE_M), shade)},
                   road_vertex(sample, sign * limits->edge_m, 1),
                   road_vertex(sample, sign * limits->kerb_m, 1)};
    lay_runoff(track, index, side, &rib);
    return rib;
}

/* One piece of a strip: `near` and `far` each hold its inner vertex, then its outer. */
static void add_strip(Batch *batch, Finish finish, int side, const Vertex near[2],
                      const Vertex far[2]) {
    if (side == SIDE_LEFT)
        batch_quad(batch, finish, near[0], far[0], far[1], near[1]);
    else
        batch_quad(batch, finish, near[0], near[1], far[1], far[0]);
}

static Rgba runoff_color(const Track *track, Vec3 position, Surface surface, bool worn,
                         bool striped) {
    float patch = noise_at(track->seed + 1, position.x / 14, position.y / 14, 0, 1);
    if (surface != SURFACE_GRASS)
        return world_grey((surface == SURFACE_GRAVEL && worn ? 0.84f : 0.95f) + 0.05f * patch);
    Vec3 color = land_color(track, position, (Vec3){0, 0, 1}, 0);
    if (worn)
        color = vec3_lerp(color, (Vec3){0.56f, 0.52f, 0.32f}, 0.4f + 0.3f * patch);
    return rgba_from(vec3_scale(color, striped ? 1.04f : 0.94f), 1);
}

/* The strips from `first` up to `last`, which wheels have worn along their inner edge. */
static void add_surface(Batch *batch, const Track *track, int sample, int side,
                        const HalfRib ribs[2], Surface surface, int first, int last) {
    static const Finish finishes[SURFACE_COUNT] = {[SURFACE_ASPHALT] = FINISH_ROAD,
                                                   [SURFACE_KERB] = FINISH_ROAD,
                                                   [SURFACE_GRASS] = FINISH_TURF,
                                                   [SURFACE_GRAVEL] = FINISH_GRAVEL};
    Vertex ends[2][RUNOFF_STRIPS + 1];
    for (int end = 0; end < 2; end++) {
        for (int i = first; i <= last; i++) {
            ends[end][i] = ribs[end].runoff[i];
            ends[end][i].color =
                runoff_color(track, ends[end][i].position, surface, i == first, sample / BLOCK % 2);
        }
    }
    for (int i = first; i < last; i++)
        add_strip(batch, finishes[surface], side, &ends[0][i], &ends[1][i]);
}

static void add_runoff(Batch *batch, const Track *track, int sample, int side,
                       const HalfRib ribs[2]) {
    Surface surface = track->samples[sample].sides[side].runoff;
    int verge = surface == SURFACE_GRAVEL ? VERGE_STRIPS : 0;
    add_surface(batch, track, sample, side, ribs, SURFACE_GRASS, 0, verge);
    add_surface(batch, track, sample, side, ribs, surface, verge, RUNOFF_STRIPS);
}

static void add_edges(Batch *batch, int side, const HalfRib ribs[2], const float along_m[2]) {
    Vertex line[2][2], kerb[2][2];
    for (int end = 0; end < 2; end++) {
        line[end][0] = ribs[end].road[2];
        line[end][0].color = RGBA_WHITE;
        line[end][1] = kerb[end][0] = ribs[end].edge;
        kerb[end][1] = ribs[end].kerb;
        kerb[end][0].uv = (Vec2){0, along_m[end] / KERB_STRIPES_M};
        kerb[end][1].uv = (Vec2){1, along_m[end] / KERB_STRIPES_M};
    }
    add_strip(batch, FINISH_PAINT, side, line[0], line[1]);
    add_strip(batch, FINISH_KERB, side, kerb[0], kerb[1]);
}

void world_build_road(Batch *batch, const Track *track, const Ribs *ribs) {
    Rubber rubber = lay_rubber(track);
    for (int side = 0; side < SIDE_COUNT; side++) {
        HalfRib pair[2] = {[1] = half_rib(track, &rubber, 0, side)};
        float along_m[2] = {0};
        for (int i = 1; i < ribs->count; i++) {
            pair[0] = pair[1];
            pair[1] = half_rib(track, &rubber, ribs->items[i], side);
            along_m[0] = fmodf(along_m[1], KERB_STRIPES_M);
            along_m[1] = along_m[0] + vec3_distance(pair[0].edge.position, pair[1].edge.position);
            for (int strip = 0; strip < 2; strip++)
                add_strip(batch, FINISH_ROAD, side, &pair[0].road[strip], &pair[1].road[strip]);
            add_edges(batch, side, pair, along_m);
            add_runoff(batch, track, ribs->items[i - 1], side, pair);
        }
    }
    free(rubber.swing);
}
