#include "tests/support/track_checks.h"

#include "tests/support/test.h"

#define EXPECT(condition, place)                                                                   \
    ((condition) ? (void)0                                                                         \
                 : test_fail(__FILE__, __LINE__, "%s near %.1f, %.1f: %s", track->name, (place).x, \
                             (place).y, #condition))

static bool straddles(const Barrier *line, const Barrier *other) {
    Vec2 along = vec3_xy(vec3_sub(line->to, line->from));
    return vec2_cross(along, vec3_xy(vec3_sub(other->from, line->from))) *
               vec2_cross(along, vec3_xy(vec3_sub(other->to, line->from))) <
           -1e-4f;
}

static void check_barrier(const Track *track, const Barrier *barrier, const Barrier *next) {
    EXPECT(vec3_distance(barrier->to, next->from) == 0, barrier->to);
    Vec2 onward = vec2_normalize(vec3_xy(vec3_sub(next->to, next->from)));
    EXPECT(vec2_dot(onward, barrier->normal) < det_sin(35 * DEGREE), barrier->to);

    Vec3 middle = vec3_lerp(barrier->from, barrier->to, 0.5f);
    Ground ground = track_ground(track, middle, TRACK_NO_HINT);
    EXPECT(!ground.on_track || ground.height_m < middle.z - 4, middle);
    Nearby nearby;
    track_nearby(track, middle, 0.5f, TRACK_NO_HINT, &nearby);
    EXPECT(nearby.barrier_count > 0, middle);
    for (int i = 0; i < nearby.barrier_count; i++)
        EXPECT(!straddles(barrier, nearby.barriers[i]) || !straddles(nearby.barriers[i], barrier),
               middle);
}

/* Barriers are closed, stay off the road, never cross on one level, and turn gently where a car
 * slides along them. */
static void assert_barriers_are_sound(const Track *track) {
    const Barrier *first = track->barriers, *end = first + track->barrier_count;
    for (const Barrier *barrier = first; barrier < end; barrier++) {
        bool last = barrier + 1 == end || barrier[1].side != barrier->side;
        check_barrier(track, barrier, last ? first : barrier + 1);
        first = last ? barrier + 1 : first;
    }
}

static void check_across(const Track *track, float distance_m) {
    const float step_m = 0.5f;
    RoadSample road = track_section(track, distance_m);
    int hint = (int)(distance_m / track->spacing_m);
    /* The section is on the chord between two samples, and offsets count from the arc. */
    float along_m = distance_m - (float)hint * track->spacing_m;
    float sagitta_m = road.curvature * along_m * (track->spacing_m - along_m) / 2;
    for (int side = 0; side < SIDE_COUNT; side++) {
        float height_m = road.position.z;
        float reach_m = road.sides[side].runoff_m +
                        (road.bridge || track->samples[hint + 1].bridge ? -0.2f : 0.4f);
        for (int step = 0; (float)step * step_m < reach_m; step++) {
            float offset_m = side_sign(side) * (float)step * step_m;
            Vec3 point = vec3_from_xy(road_beside(&road, offset_m), height_m + 0.3f);
            Ground ground = track_ground(track, point, hint);
            EXPECT(fabsf(ground.height_m - height_m) < 0.7f * step_m, point);
            height_m = ground.height_m;
            if (fabsf(offset_m) > road.sides[side].edge_m - 0.3f)
                continue;
            TrackPlace place = track_locate(track, point, step % 8 ? hint : TRACK_NO_HINT);
            EXPECT(ground.on_track && fabsf(place.offset_m - offset_m - sagitta_m) < 0.05f, point);
            EXPECT(fabsf(track_gap(track, place.distance_m, distance_m)) < 0.3f, point);
        }
    }
}

/* Places on the road are found again, and the ground has no step from barrier to barrier. */
static void assert_ground_is_sound(const Track *track) {
    for (int i = 0; (float)i * 5.3f < track->length_m - 1; i++)
        check_across(track, (float)i * 5.3f);
}

/* The grid is on the road behind the line, with room for every car; gates are in order. */
static void assert_start_is_sound(const Track *track) {
    for (const GridSlot *slot = track->grid; slot < track->grid + LIMIT_CARS; slot++) {
        Ground ground = track_ground(track, slot->position, slot->sample);
        EXPECT(ground.surface == SURFACE_ASPHALT && ground.on_track, slot->position);
        float ahead_m = slot == track->grid ? track->length_m - 2 : slot[-1].distance_m;
        EXPECT(slot->distance_m > 0 && slot->distance_m < ahead_m - 2, slot->position);
        for (const GridSlot *other = track->grid; other < slot; other++)
            EXPECT(vec3_distance(slot->position, other->position) > 3.5f, slot->position);
    }
    EXPECT(track->gates[0].distance_m == 0, track->gates[0].position);
    for (int i = 1; i < track->gate_count; i++)
        EXPECT(track->gates[i].distance_m > track->gates[i - 1].distance_m,
               track->gates[i].position);
}

/* No scenery stands inside the barriers. */
static void assert_road_is_clear(const Track *track) {
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *road = &track->samples[i];
        for (int part = 0; part <= 6; part++) {
            float offset_m = lerpf(0.4f - road->sides[SIDE_RIGHT].runoff_m,
                                   road->sides[SIDE_LEFT].runoff_m - 0.4f, (float)part / 6);
            Vec3 point = track_point(track, (float)i * track->spacing_m, offset_m);
            point.z += 0.7f;
            Nearby nearby;
            track_nearby(track, point, 0.5f, i, &nearby);
            EXPECT(nearby.collider_count == 0, point);
        }
    }
}

void assert_track_is_sound(const Track *track) {
    assert_barriers_are_sound(track);
    assert_ground_is_sound(track);
    assert_start_is_sound(track);
    assert_road_is_clear(track);
}
