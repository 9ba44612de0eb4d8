/* The things that make a road a circuit. Each is tried in its usual place, and left out where there
 * is no room. */
#include "common/track/site.h"

#define GANTRY_LEG_M 12.0f
#define FOOTBRIDGE_LEG_M 15.2f /* to the near side of each tower */
#define LAMP_GAP_M 44.0f
#define STAND_VIEW_M 21.0f /* from its middle, kept free of billboards */

static bool try_facing_road(Site *site, PropKind kind, int sample, int side, float gap_m) {
    return site_try(site,
                    site_prop_beside(site, kind, sample, side, gap_m + prop_footprint(kind).x / 2));
}

static float heading_against_traffic(const RoadSample *road) {
    return det_atan2(-road->direction.y, -road->direction.x);
}

/* Puts something across the road, scaled so that its legs stand just outside the barriers. */
static bool try_spanning(Site *site, PropKind kind, int sample, float leg_m, float max_scale) {
    const RoadSample *road = track_sample(site->track, sample);
    float left_m = road->sides[SIDE_LEFT].runoff_m, right_m = road->sides[SIDE_RIGHT].runoff_m;
    float scale = maxf(0.85f, ((left_m + right_m) / 2 + 1.4f) / leg_m);
    Vec2 middle = road_beside(road, (left_m - right_m) / 2);
    float foot_m = road->position.z;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Vec2 leg =
            vec2_add_scaled(middle, vec2_left(road->direction), side_sign(side) * leg_m * scale);
        Vec2 outer =
            vec2_add_scaled(leg, vec2_left(road->direction),
                            side_sign(side) * (prop_footprint(kind).y / 2 - leg_m) * scale);
        if (minf(site_room(site, leg, 1), site_room(site, outer, 1)) < 1)
            return false;
        foot_m = minf(foot_m, terrain_height(&site->track->terrain, leg));
    }
    if (scale > max_scale || road->bridge || foot_m < road->position.z - 1.2f)
        return false;
    site_put(site,
             (Prop){(int)kind, vec3_from_xy(middle, foot_m), heading_against_traffic(road), scale});
    return true;
}

/* The side of the start line that has more open ground. */
static Side roomier_side(const Site *site) {
    float room_m[SIDE_COUNT] = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        for (int i = -40; i <= 40; i += 20) {
            Vec2 place = site_beside(site, i, side, 30);
            bool flooded = site->track->has_water && terrain_height(&site->track->terrain, place) <
                                                         site->track->water_level_m;
            room_m[side] += flooded ? 0 : site_room(site, place, 29);
        }
    }
    return room_m[SIDE_LEFT] > room_m[SIDE_RIGHT] ? SIDE_LEFT : SIDE_RIGHT;
}

static void dress_start(Site *site) {
    for (int sample = 4; sample < 20 && !try_spanning(site, PROP_GANTRY, sample, GANTRY_LEG_M, 2);)
        sample++;
    Side pits = roomier_side(site);
    try_facing_road(site, PROP_TOWER, samples_in(44), pits, 5);
    for (int i = 0; i < 4; i++) {
        try_facing_road(site, PROP_PITS, samples_in(18 - 36 * (float)i), pits, 7);
        try_facing_road(site, PROP_TENT, samples_in(10 - 27 * (float)i), pits, 27);
    }
    /* A gap in the stands gives the front of the grid a view. */
    static const float stands_m[] = {42, 74, 106, -78, -110};
    for (int i = 0; i < COUNT_OF(stands_m); i++)
        try_facing_road(site, PROP_GRANDSTAND, samples_in(stands_m[i]), !pits, 4);
    site_reserve(site, site_beside(site, samples_in(-40), !pits, 20),
                 site_beside(site, samples_in(26), !pits, 20), 16);
    for (int i = -1; i <= 1; i += 2)
        for (int side = 0; side < SIDE_COUNT; side++)
            try_facing_road(site, PROP_FLOODLIGHT, samples_in(130 * (float)i), side, 3);
}

static void place_boards(Site *site, const Corner *corner, const Corner *before) {
    int turn_in = corner->turn_in;
    int count = site->track->sample_count, straight = (turn_in - before->last + 2 * count) % count;
    for (int i = 0; i < 3 && samples_in(50 * (float)(i + 1)) < straight; i++) {
        int sample = turn_in - samples_in(50 * (float)(i + 1));
        Prop board =
            site_prop_beside(site, (PropKind)(PROP_BOARD_50 + i), sample, !corner->inside, 2.2f);
        board.heading_rad = heading_against_traffic(track_sample(site->track, sample));
        board.scale = 1.25f;
        if (site_try(site, board))
            site_reserve(site, vec3_xy(board.position),
                         site_beside(site, sample - 12, !corner->inside, 1), 1);
    }
}

static void place_stands(Site *site, const Corner *corner) {
    try_facing_road(site, PROP_GRANDSTAND, corner->apex, !corner->inside, 5);
    try_facing_road(site, PROP_GRANDSTAND, corner->turn_in - samples_in(22), !corner->inside, 5);
    try_facing_road(site, PROP_FLOODLIGHT, corner->exit, !corner->inside, 4);
}

static bool would_hide_crowd(const Site *site, Vec3 place) {
    for (const Prop *prop = site->props.items; prop < site->props.items + site->props.count; prop++)
        if (prop->model == PROP_GRANDSTAND &&
            vec2_distance(vec3_xy(prop->position), vec3_xy(place)) < STAND_VIEW_M)
            return true;
    return false;
}

static void dress_corner(Site *site, const Corner *corner, int number) {
    int outside = !corner->inside, gap = samples_in(clampf(corner->radius_m / 4, 7, 12));
    try_facing_road(site, PROP_MARSHAL, corner->exit + samples_in(16), outside, 1.2f);
    for (int i = 0; i < 3; i++) {
        Prop billboard = site_prop_beside(site, (PropKind)(PROP_BILLBOARD_A + (number + i) % 3),
                                          corner->apex + (i - 1) * gap, outside, 3);
        if (!would_hide_crowd(site, billboard.position))
            site_try(site, billboard);
    }
}

static bool is_straight(const Track *track, int sample) {
    for (int i = sample - 20; i <= sample + 20; i += 4)
        if (fabsf(track_sample(track, i)->curvature) > 1.0f / 300 || track_sample(track, i)->bridge)
            return false;
    return true;
}

static void place_footbridges(Site *site) {
    int last = site->track->sample_count - samples_in(350);
    for (int i = samples_in(380); i < last; i += 5)
        if (is_straight(site->track, i) &&
            try_spanning(site, PROP_FOOTBRIDGE, i, FOOTBRIDGE_LEG_M, 1.25f))
            i += samples_in(900);
}

static void put_lamp_on_parapet(Site *site, int sample, int side) {
    const RoadSample *road = &site->track->samples[sample];
    Prop lamp = site_prop_beside(site, PROP_LAMP, sample, side, 0.35f);
    lamp.position.z = road->position.z + side_sign(side) * road->bank * road->sides[side].runoff_m;
    site_put(site, lamp);
}

/* Lamps stand on whichever side has the barrier nearer the road. */
static void place_lamps(Site *site) {
    float gap_m = site->track->theme == THEME_CITY ? 0.7f * LAMP_GAP_M : LAMP_GAP_M;
    int count = round_to_int(site->track->length_m / gap_m);
    for (int i = 0; i < count; i++) {
        int sample = (2 * i + 1) * site->track->sample_count / (2 * count);
        const RoadSample *road = &site->track->samples[sample];
        float wider_m = road->sides[SIDE_LEFT].runoff_m - road->sides[SIDE_RIGHT].runoff_m;
        int side = fabsf(wider_m) < 3 ? i % SIDE_COUNT : wider_m > 0;
        if (road->bridge)
            put_lamp_on_parapet(site, sample, side);
        else if (!try_facing_road(site, PROP_LAMP, sample, side, 0.9f))
            try_facing_road(site, PROP_LAMP, sample, !side, 0.9f);
    }
}

void dress_circuit(Site *site) {
    const Corner *corners = site->draft->corners.items;
    int count = site->draft->corners.count;
    dress_start(site);
    place_footbridges(site);
    for (int i = 0; i < count; i++)
        if (corner_needs_braking(&corners[i]))
            place_boards(site, &corners[i], &corners[(i + count - 1) % count]);
    for (int i = 0; i < count; i++)
        if (corner_needs_braking(&corners[i]) && i % 3 != 2)
            place_stands(site, &corners[i]);
    for (int i = 0; i < count; i++)
        dress_corner(site, &corners[i], i);
    place_lamps(site);
}
