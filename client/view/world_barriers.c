/* Guard rails, tyre walls and concrete walls with their banners and fences. Each one's face to the
 * road lies exactly where cars hit it. */
#include "client/view/world_parts.h"

#define BURIED_M 0.35f /* below the foot, to meet ground that is drawn a little low */
#define RAIL_PANEL_M 3.0f
#define TYRE_STACKS_M 2.8f
#define BANNER_M 7.0f
#define FENCE_M 2.6f
#define FENCE_TILE_M 1.3f
#define FENCE_POST_GAP_M 7.8f

enum { BANNER_ROWS = 8, BANNERS_IN_RUN = 4 };

/* A barrier, with its ends in the order that a viewer on the road sees from left to right. */
typedef struct {
    Batch *batch;
    const Barrier *barrier;
    Vec3 feet[2];
    Vec2 backs[2]; /* away from the road, shared with the neighbours so that thick ones join */
    bool is_open[2];
    float from_m, length_m; /* along the chain, rising to the viewer's right */
} Panel;

static Vec3 panel_point(const Panel *panel, float t, Vec2 profile) {
    Vec3 foot = vec3_lerp(panel->feet[0], panel->feet[1], t);
    Vec2 back = vec2_lerp(panel->backs[0], panel->backs[1], t);
    return vec3_from_xy(vec2_add_scaled(vec3_xy(foot), back, profile.x), foot.z + profile.y);
}

/* A face along the panel between two points of its profile, each being depth and height. The
 * image's y runs along the barrier, and its x from `low_u` to `high_u`. */
static void sweep(const Panel *panel, Finish finish, Vec2 low, Vec2 high, float low_u, float high_u,
                  float tile_m) {
    const Vec3 corners[] = {panel_point(panel, 1, low), panel_point(panel, 1, high),
                            panel_point(panel, 0, high), panel_point(panel, 0, low)};
    float end = fmodf(panel->from_m + panel->length_m, tile_m) / tile_m;
    batch_face(panel->batch, finish, corners,
               (Rect){low_u, end, high_u - low_u, -panel->length_m / tile_m}, RGBA_WHITE);
}

/* Closes a thick barrier at each end where the next is of another kind. */
static void add_ends(const Panel *panel, Finish finish, float depth_m) {
    for (int end = 0; end < 2; end++) {
        float left_m = end ? 0 : depth_m, right_m = depth_m - left_m,
              top_m = panel->barrier->height_m;
        const Vec3 corners[] = {panel_point(panel, end, (Vec2){right_m, -BURIED_M}),
                                panel_point(panel, end, (Vec2){right_m, top_m}),
                                panel_point(panel, end, (Vec2){left_m, top_m}),
                                panel_point(panel, end, (Vec2){left_m, -BURIED_M})};
        if (panel->is_open[end])
            batch_face(panel->batch, finish, corners, (Rect){-BURIED_M, 0, 1 + BURIED_M, 0.25f},
                       RGBA_WHITE);
    }
}

static void add_rail(const Panel *panel) {
    float height_m = panel->barrier->height_m;
    sweep(panel, FINISH_RAIL, (Vec2){0, -height_m / 3}, (Vec2){0, height_m}, -1.0f / 3, 1,
          RAIL_PANEL_M);
}

static void add_tyres(const Panel *panel) {
    const float depth_m = 0.6f;
    float height_m = panel->barrier->height_m;
    sweep(panel, FINISH_TYRES, (Vec2){0, -height_m / 4}, (Vec2){0, height_m}, -0.25f, 1,
          TYRE_STACKS_M);
    sweep(panel, FINISH_TYRES, (Vec2){0, height_m}, (Vec2){depth_m, height_m}, 0.02f, 0.23f,
          TYRE_STACKS_M);
    sweep(panel, FINISH_TYRES, (Vec2){depth_m, height_m}, (Vec2){depth_m, -height_m / 4}, 1, -0.25f,
          TYRE_STACKS_M);
    add_ends(panel, FINISH_TYRES, depth_m);
}

/* The panel is cut where one run of a banner gives way to the next. */
static void add_banners(const Panel *panel, float low_m, float high_m) {
    const float run_m = BANNERS_IN_RUN * BANNER_M, inset = 0.06f;
    float end_m = panel->from_m + panel->length_m;
    for (int run = (int)floorf(panel->from_m / run_m); (float)run * run_m < end_m; run++) {
        float start_m = (float)run * run_m, from_m = maxf(panel->from_m, start_m);
        float to_m = minf(end_m, start_m + run_m);
        float from = (from_m - panel->from_m) / panel->length_m,
              to = (to_m - panel->from_m) / panel->length_m;
        const Vec3 corners[] = {
            panel_point(panel, from, (Vec2){0, low_m}), panel_point(panel, to, (Vec2){0, low_m}),
            panel_point(panel, to, (Vec2){0, high_m}), panel_point(panel, from, (Vec2){0, high_m})};
        float row = (float)(abs(run) * 3 % BANNER_ROWS);
        batch_face(panel->batch, FINISH_BANNER, corners,
                   (Rect){(from_m - start_m) / BANNER_M, (row + 1 - inset) / BANNER_ROWS,
                          (to_m - from_m) / BANNER_M, (2 * inset - 1) / BANNER_ROWS},
                   RGBA_WHITE);
    }
}

static void add_fence(const Panel *panel, float depth_m) {
    Vec2 low = {depth_m, panel->barrier->height_m}, high = {depth_m, low.y + FENCE_M};
    sweep(panel, FINISH_FENCE, low, high, 0, FENCE_M / FENCE_TILE_M, FENCE_TILE_M);
    Vec2 half = vec2_scale(panel->barrier->normal, 0.05f);
    int post = (int)floorf(panel->from_m / FENCE_POST_GAP_M) + 1;
    for (; (float)post * FENCE_POST_GAP_M <= panel->from_m + panel->length_m; post++) {
        float t = ((float)post * FENCE_POST_GAP_M - panel->from_m) / panel->length_m;
        batch_post(panel->batch, FINISH_STEEL, panel_point(panel, t, low), FENCE_M + 0.1f, half,
                   vec2_left(half));
    }
}

static void add_wall(const Panel *panel, bool fenced) {
    const float depth_m = 0.4f, plinth_m = 0.16f;
    float height_m = panel->barrier->height_m;
    sweep(panel, FINISH_CONCRETE, (Vec2){0, -BURIED_M}, (Vec2){0, plinth_m}, 0, 0.5f, 1);
    add_banners(panel, plinth_m, height_m);
    sweep(panel, FINISH_CONCRETE, (Vec2){0, height_m}, (Vec2){depth_m, height_m}, 0, depth_m, 1);
    sweep(panel, FINISH_CONCRETE, (Vec2){depth_m, height_m}, (Vec2){depth_m, -BURIED_M}, 0,
          height_m, 1);
    add_ends(panel, FINISH_CONCRETE, depth_m);
    if (fenced)
        add_fence(panel, depth_m / 2);
}

static Vec2 back_between(const Barrier *a, const Barrier *b) {
    return vec2_scale(vec2_normalize(vec2_add(a->normal, b->normal)), -1);
}

/* Fences guard the stands by the start: the tall solids just behind the wall there. */
static bool is_fenced(const Track *track, const Barrier *barrier) {
    Vec3 behind = vec3_add_scaled(vec3_lerp(barrier->from, barrier->to, 0.5f),
                                  vec3_from_xy(barrier->normal, -1), -9);
    Nearby nearby;
    return vec3_distance(barrier->from, track->samples[0].position) < 130 &&
           track_nearby(track, behind, 0.5f, TRACK_NO_HINT, &nearby) && nearby.collider_count &&
           nearby.colliders[0]->half_size_m.y > 10;
}

static void add_chain(Batch *batch, const Track *track, const Barrier *chain, int count) {
    float along_m = 0;
    for (int i = 0; i < count; i++) {
        const Barrier *barrier = &chain[i];
        int first = barrier->side == SIDE_LEFT ? 0 : 1;
        Panel panel = {batch, barrier, .length_m = vec3_distance(barrier->from, barrier->to)};
        for (int end = 0; end < 2; end++) {
            const Barrier *neighbour = &chain[(i + (end == first ? count - 1 : 1)) % count];
            panel.feet[end] = end == first ? barrier->from : barrier->to;
            panel.backs[end] = back_between(barrier, neighbour);
            panel.is_open[end] = neighbour->kind != barrier->kind;
        }
        panel.from_m = barrier->side == SIDE_LEFT ? along_m : -along_m - panel.length_m;
        along_m += panel.length_m;
        if (barrier->kind == BARRIER_RAIL)
            add_rail(&panel);
        else if (barrier->kind == BARRIER_TYRES)
            add_tyres(&panel);
        else
            add_wall(&panel, is_fenced(track, barrier));
    }
}

void world_build_barriers(Batch *batch, const Track *track) {
    int left = 0;
    while (track->barriers[left].side == SIDE_LEFT)
        left++;
    add_chain(batch, track, track->barriers, left);
    add_chain(batch, track, track->barriers + left, track->barrier_count - left);
}
