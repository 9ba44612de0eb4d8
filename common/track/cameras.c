/* Trackside TV cameras. Each covers a stretch of the lap, from the place that sees most of it. */
#include "common/track/site.h"

#define COVER_M 150.0f

enum { SIGHT_POINTS = 7 };

static Vec3 sight_point(const Track *track, int first, int last, int index) {
    Vec3 road = track_sample(track, first + (last - first) * index / (SIGHT_POINTS - 1))->position;
    return (Vec3){road.x, road.y, road.z + 0.7f};
}

static bool hides(const Prop *prop, Vec3 eye, Vec3 target) {
    Vec2 size_m = vec2_scale(prop_footprint((PropKind)prop->model), prop->scale);
    /* A pole hides nothing unless it is close to the lens. */
    if (prop->model == PROP_GANTRY || (size_m.y < 2 && vec3_distance(prop->position, eye) > 15))
        return false;
    Vec2 along = vec3_xy(vec3_sub(target, eye)), apart = vec3_xy(vec3_sub(prop->position, eye));
    Vec2 facing = vec2_from_angle(prop->heading_rad);
    /* The line's nearest approach to the prop's middle, with the prop squashed to a unit disc. */
    Vec2 line = {vec2_dot(facing, along) / (size_m.x + 3),
                 vec2_cross(facing, along) / (size_m.y + 3)};
    Vec2 middle = {vec2_dot(facing, apart) / (size_m.x + 3),
                   vec2_cross(facing, apart) / (size_m.y + 3)};
    float t = clampf(vec2_dot(middle, line) / vec2_dot(line, line), 0, 1);
    return vec2_distance(vec2_scale(line, t), middle) < 0.62f;
}

typedef ARRAY(const Prop *) Obstacles;

static bool can_see(const Site *site, const Obstacles *obstacles, Vec3 eye, Vec3 target) {
    for (int i = 1; i < 10; i++) {
        Vec3 point = vec3_lerp(eye, target, (float)i / 10);
        if (terrain_height(&site->track->terrain, vec3_xy(point)) > point.z)
            return false;
    }
    for (int i = 0; i < obstacles->count; i++)
        if (hides(obstacles->items[i], eye, target))
            return false;
    return true;
}

static Vec3 best_place(const Site *site, const Obstacles *obstacles, int first, int last) {
    const Track *track = site->track;
    Vec3 best = vec3_add(track_sample(track, (first + last) / 2)->position, (Vec3){0, 0, 14});
    float best_score = 0;
    for (int candidate = 0; candidate < 10; candidate++) {
        /* Cars look best coming towards the camera, so it stands late in its stretch. */
        int sample = first + (last - first) * (8 - candidate / 2) / 10, side = candidate % 2;
        const RoadSample *road = track_sample(track, sample);
        Vec3 eye = site_beside(site, PROP_LAMP, sample, side, 1.5f).position;
        eye.z = maxf(road->position.z, terrain_height(&track->terrain, vec3_xy(eye))) + 5.5f;
        if (site_room(site, vec3_xy(eye), 0.5f) < 0.5f)
            continue;
        float score = clampf(-side_sign(side) * road->curvature * 40, 0, 0.9f);
        for (int i = 0; i < SIGHT_POINTS; i++)
            score += can_see(site, obstacles, eye, sight_point(track, first, last, i));
        if (score > best_score) {
            best_score = score;
            best = eye;
        }
    }
    return best;
}

static void add_camera(Site *site, Vec3 eye, int first, int last) {
    *ARRAY_PUSH(site->cameras) = (TrackCamera){eye, floorf((float)first * site->track->spacing_m)};
    for (int i = 0; i < SIGHT_POINTS; i++)
        site_reserve(site, vec3_xy(eye), vec3_xy(sight_point(site->track, first, last, i)), 3);
}

static void space_cameras(Site *site) {
    const Track *track = site->track;
    int count = round_to_int(track->length_m / COVER_M);
    Obstacles obstacles = {0};
    for (int i = 0; i < count; i++) {
        int first = i * track->sample_count / count, last = (i + 1) * track->sample_count / count;
        Vec3 middle = track_sample(track, (first + last) / 2)->position;
        obstacles.count = 0;
        for (int prop = 0; prop < site->props.count; prop++)
            if (vec3_distance(site->props.items[prop].position, middle) < COVER_M)
                *ARRAY_PUSH(obstacles) = &site->props.items[prop];
        add_camera(site, best_place(site, &obstacles, first, last), first, last);
    }
    free(obstacles.items);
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
