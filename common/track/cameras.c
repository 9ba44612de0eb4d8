/* Trackside TV cameras. Each takes over where the last leaves off, from the place that sees cars
 * on the longest stretch of the road ahead. */
#include "common/track/site.h"

#define HEIGHT_M 6.0f
#define DOOR_M 0.45f         /* the height of the lowest part of a car that should be seen */
#define SIGHT_REACH_M 140.0f /* from a stretch's middle to all that could hide it */
#define CLOSE_POLE_M 20.0f   /* from the lens; farther off, a pole flicks past and hides nothing */

/* In samples: the step between the places looked at, and a stretch's least and greatest length. */
enum { SIGHT_STEP = 4, MIN_COVER = 10 * SIGHT_STEP, MAX_COVER = 20 * SIGHT_STEP };
/* A hidden place costs this many that are seen. */
enum { HIDDEN_COST = 6 };

/* What stands near a stretch of road. */
typedef struct {
    ARRAY(const Prop *) props;
    ARRAY(const Barrier *) barriers;
} Obstacles;

typedef struct {
    Vec3 eye;
    int last; /* the sample at which it hands on */
    float score;
} Shot;

static bool prop_hides(const Prop *prop, Vec3 eye, Vec3 target) {
    const float margin_m = 3;
    Vec2 size_m = vec2_scale(prop_footprint((PropKind)prop->model), prop->scale);
    Vec2 along = vec3_xy(vec3_sub(target, eye)), apart = vec3_xy(vec3_sub(prop->position, eye));
    if ((prop->model == PROP_GANTRY || size_m.y < 2) && vec2_length(apart) > CLOSE_POLE_M)
        return false;
    Vec2 facing = vec2_from_angle(prop->heading_rad);
    /* The line's nearest approach to the prop's middle, with the prop squashed to a unit disc. */
    Vec2 line = {vec2_dot(facing, along) / (size_m.x + margin_m),
                 vec2_cross(facing, along) / (size_m.y + margin_m)};
    Vec2 middle = {vec2_dot(facing, apart) / (size_m.x + margin_m),
                   vec2_cross(facing, apart) / (size_m.y + margin_m)};
    float t = clampf(vec2_dot(middle, line) / vec2_dot(line, line), 0, 1);
    return vec2_distance(vec2_scale(line, t), middle) < 0.56f;
}

static bool barrier_hides(const Barrier *barrier, Vec3 eye, Vec3 target) {
    Vec2 along = vec3_xy(vec3_sub(target, eye));
    float from = vec2_cross(along, vec3_xy(vec3_sub(barrier->from, eye)));
    float to = vec2_cross(along, vec3_xy(vec3_sub(barrier->to, eye)));
    if ((from < 0) == (to < 0))
        return false;
    Vec3 foot = vec3_lerp(barrier->from, barrier->to, from / (from - to));
    float t = vec2_dot(along, vec3_xy(vec3_sub(foot, eye))) / vec2_dot(along, along);
    return t > 0 && t < 1 && lerpf(eye.z, target.z, t) < foot.z + barrier->height_m;
}

static bool can_see(const Site *site, const Obstacles *obstacles, Vec3 eye, Vec3 target) {
    enum { GROUND_PROBES = 8 };
    for (int i = 0; i < obstacles->barriers.count; i++)
        if (barrier_hides(obstacles->barriers.items[i], eye, target))
            return false;
    for (int i = 0; i < obstacles->props.count; i++)
        if (prop_hides(obstacles->props.items[i], eye, target))
            return false;
    for (int i = 1; i <= GROUND_PROBES; i++) {
        Vec3 point = vec3_lerp(eye, target, (float)i / (GROUND_PROBES + 1));
        if (terrain_height(&site->track->terrain, vec3_xy(point)) > point.z)
            return false;
    }
    return true;
}

/* Where a car is hardest to see: by the inside of a bend, and so by the barrier there. */
static Vec3 sight_point(const Track *track, int sample) {
    const RoadSample *road = track_sample(track, sample);
    float inwards = clampf(road->curvature * 150, -1, 1);
    float offset_m = inwards * (road_side(road, inwards)->edge_m - 1);
    return vec3_from_xy(road_beside(road, offset_m),
                        road->position.z + road->bank * offset_m + DOOR_M);
}

static void gather_obstacles(const Site *site, Vec3 middle, Obstacles *obstacles) {
    const Track *track = site->track;
    obstacles->props.count = obstacles->barriers.count = 0;
    for (int i = 0; i < site->props.count; i++)
        if (vec3_distance(site->props.items[i].position, middle) < SIGHT_REACH_M)
            *ARRAY_PUSH(obstacles->props) = &site->props.items[i];
    for (int i = 0; i < track->barrier_count; i++)
        if (vec3_distance(track->barriers[i].from, middle) < SIGHT_REACH_M)
            *ARRAY_PUSH(obstacles->barriers) = &track->barriers[i];
}

/* The best stretch from `first` for a camera over the barrier beside a sample. */
static Shot try_place(const Site *site, const Obstacles *obstacles, int first, int sample,
                      int side) {
    const Track *track = site->track;
    const RoadSample *road = track_sample(track, sample);
    Shot best = {vec3_from_xy(site_beside(site, sample, side, 0), 0), .score = -INFINITY};
    best.eye.z =
        maxf(road->position.z, terrain_height(&track->terrain, vec3_xy(best.eye))) + HEIGHT_M;
    /* Cars look best from outside a bend and coming towards the camera. */
    float score = clampf(-side_sign(side) * road->curvature * 40, 0, 0.9f);
    for (int at = first; at <= first + MAX_COVER; at += SIGHT_STEP) {
        bool seen = can_see(site, obstacles, best.eye, sight_point(track, at));
        score += !seen ? -HIDDEN_COST : at <= sample + 4 * SIGHT_STEP ? 1.0f : 0.3f;
        if (at >= first + MIN_COVER && at > sample && score > best.score)
            best = (Shot){best.eye, at, score};
    }
    return best;
}

static Shot best_shot(const Site *site, const Obstacles *obstacles, int first) {
    Shot best = {.score = -INFINITY};
    for (int ahead = 4 * SIGHT_STEP; ahead < MAX_COVER - 3 * SIGHT_STEP; ahead += 2 * SIGHT_STEP) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Shot shot = try_place(site, obstacles, first, first + ahead, side);
            if (shot.score > best.score)
                best = shot;
        }
    }
    return best;
}

/* Also keeps trees and buildings out of its view. */
static void add_camera(Site *site, Vec3 eye, int first, int last) {
    enum { SIGHT_LINES = 12 };
    *ARRAY_PUSH(site->cameras) = (TrackCamera){eye, floorf((float)first * site->track->spacing_m)};
    for (int i = 0; i < SIGHT_LINES; i++) {
        int sample = first + (last - first) * i / (SIGHT_LINES - 1);
        site_reserve(site, vec3_xy(eye), vec3_xy(sight_point(site->track, sample)), 3);
    }
}

static void space_cameras(Site *site) {
    const Track *track = site->track;
    Obstacles obstacles = {0};
    for (int first = 0; first < track->sample_count;) {
        gather_obstacles(site, track_sample(track, first + MAX_COVER / 2)->position, &obstacles);
        Shot shot = best_shot(site, &obstacles, first);
        /* Rather than leave a scrap of the lap, the last camera runs on to the line. */
        if (shot.last > track->sample_count - MIN_COVER / 2)
            shot.last = track->sample_count;
        add_camera(site, shot.eye, first, shot.last);
        first = shot.last;
    }
    free(obstacles.props.items);
    free(obstacles.barriers.items);
}

static int compare_cameras(const void *a, const void *b) {
    const TrackCamera *first = a, *second = b;
    const float keys[][2] = {{first->from_m, second->from_m},
                             {first->position.x, second->position.x},
                             {first->position.y, second->position.y},
                             {first->position.z, second->position.z}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* A camera placed by hand takes over halfway from the one before it; the first, at the line. */
static void take_cameras(Site *site, const Rows *rows) {
    const Track *track = site->track;
    TrackCamera *placed = memory_alloc((size_t)rows->count, sizeof(TrackCamera));
    for (int i = 0; i < rows->count; i++) {
        Vec3 eye = ((const Vec3 *)rows->numbers)[i];
        eye.z += terrain_height(&track->terrain, vec3_xy(eye));
        placed[i] = (TrackCamera){eye, track_locate(track, eye, TRACK_NO_HINT).distance_m};
    }
    qsort(placed, (size_t)rows->count, sizeof(TrackCamera), compare_cameras);
    for (int i = 0, first = 0; i < rows->count; i++) {
        float to_m =
            i + 1 < rows->count ? (placed[i].from_m + placed[i + 1].from_m) / 2 : track->length_m;
        int last = (int)(to_m / track->spacing_m);
        add_camera(site, placed[i].position, first, last);
        first = last;
    }
    free(placed);
}

bool place_cameras(Site *site, Error *error) {
    const Rows *rows = &site->draft->spec->cameras;
    if (rows->count > TRACK_MAX_CAMERAS)
        return error_set(error, "a track may have at most %d TV cameras", TRACK_MAX_CAMERAS);
    if (rows->count)
        take_cameras(site, rows);
    else
        space_cameras(site);
    return true;
}
