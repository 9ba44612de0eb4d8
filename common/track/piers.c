/* The piers that hold bridges up. */
#include "common/track/index.h"

#define GAP_M 25.0f
#define HALF_THICKNESS_M 1.4f
#define WIDTH_SHARE 0.55f /* of the deck's */
#define BURIED_M 3.0f     /* to meet ground that slopes, or is drawn coarsely */
#define UNDER_ROAD_M 1.4f /* from the deck's surface down to a pier's top, inside the girder */

static bool is_on_lower_road(const Track *track, Vec2 place) {
    Vec3 ground = vec3_from_xy(place, terrain_height(&track->terrain, place));
    TrackPlace at = track_locate(track, ground, TRACK_NO_HINT);
    const RoadSample *road = &track->samples[at.sample];
    return !road->bridge &&
           fabsf(at.offset_m) < road_side(road, at.offset_m)->runoff_m + 1.5f * HALF_THICKNESS_M;
}

static bool plan_pier(const Track *track, int sample, Pier *pier) {
    const RoadSample *deck = &track->samples[sample];
    float half_m =
        WIDTH_SHARE * minf(deck->sides[SIDE_LEFT].runoff_m, deck->sides[SIDE_RIGHT].runoff_m);
    /* The level top reaches up to a banked deck's high side, unless it would pierce the low. */
    float tilt_m = fabsf(deck->bank) * half_m + fabsf(deck->grade) * HALF_THICKNESS_M;
    float top_m = deck->position.z + minf(tilt_m - UNDER_ROAD_M, -tilt_m - UNDER_ROAD_M / 2);
    *pier = (Pier){sample, half_m, HALF_THICKNESS_M, top_m - BURIED_M, top_m};
    for (int end = -1; end <= 1; end++) {
        Vec2 place = road_beside(deck, (float)end * half_m);
        if (is_on_lower_road(track, place))
            return false;
        pier->foot_m = minf(pier->foot_m, terrain_height(&track->terrain, place) - BURIED_M);
    }
    return true;
}

void piers_derive(Track *track) {
    ARRAY(Pier) piers = {0};
    for (int i = 0; i < track->sample_count; i++) {
        Pier pier;
        if (track->samples[i].bridge && plan_pier(track, i, &pier)) {
            *ARRAY_PUSH(piers) = pier;
            i += (int)(GAP_M / SAMPLE_SPACING_M) - 1;
        }
    }
    track->piers = piers.items;
    track->pier_count = piers.count;
}
