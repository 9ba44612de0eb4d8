/* Checkpoints, sectors and the starting grid. */
#include "common/track/draft.h"

#define GATE_GAP_M 160.0f
#define POLE_SETBACK_M 6.0f
#define SLOT_GAP_M 4.0f
/* Room for one car on the grid. */
#define SLOT_LENGTH_M 5.8f
#define SLOT_WIDTH_M 2.6f

/* The sample nearest to `wanted` that is well clear of a tight corner, which cars may cut. */
static int calm_sample(const Track *track, int wanted, int reach) {
    int best = wanted;
    float least = INFINITY;
    for (int i = wanted - reach; i <= wanted + reach; i++) {
        float sharpest = 1.0f / 60;
        for (int near = -12; near <= 12; near += 2)
            sharpest = maxf(sharpest, fabsf(track_sample(track, i + near)->curvature));
        float cost = sharpest + 1e-5f * (float)abs(i - wanted);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void space_gates(Track *track) {
    int in_sector = maxi(2, round_to_int(track->length_m / (TRACK_SECTORS * GATE_GAP_M)));
    track->gate_count = TRACK_SECTORS * in_sector;
    track->gates = memory_alloc((size_t)track->gate_count, sizeof(Gate));
    for (int i = 1; i < track->gate_count; i++)
        track->gates[i].sample = calm_sample(track, i * track->sample_count / track->gate_count,
                                             track->sample_count / track->gate_count / 3);
}

static int compare_gates(const void *a, const void *b) {
    return ((const Gate *)a)->sample - ((const Gate *)b)->sample;
}

static bool take_gates(Track *track, const Rows *distances, Error *error) {
    if (distances->count < TRACK_SECTORS - 1 || distances->count >= TRACK_MAX_GATES)
        return error_set(error, "give from %d to %d checkpoints, or none", TRACK_SECTORS - 1,
                         TRACK_MAX_GATES - 1);
    track->gate_count = distances->count + 1;
    track->gates = memory_alloc((size_t)track->gate_count, sizeof(Gate));
    for (int i = 0; i < distances->count; i++)
        track->gates[i + 1].sample = round_to_int(distances->numbers[i] / track->spacing_m);
    qsort(track->gates, (size_t)track->gate_count, sizeof(Gate), compare_gates);
    for (int i = 1; i < track->gate_count; i++) {
        int sample = track->gates[i].sample, room = samples_in(10);
        if (sample > track->sample_count - room || sample - track->gates[i - 1].sample < room)
            return error_set(error,
                             "the checkpoint at %.0f m must be on the %.0f m lap, and 10 m from "
                             "the line and from other checkpoints",
                             (float)sample * track->spacing_m, track->length_m);
    }
    return true;
}

bool gates_choose(Draft *draft, Error *error) {
    Track *track = draft->track;
    if (!draft->spec->checkpoints.count)
        space_gates(track);
    else if (!take_gates(track, &draft->spec->checkpoints, error))
        return false;
    for (int sector = 1; sector < TRACK_SECTORS; sector++) {
        int wanted = sector * track->sample_count / TRACK_SECTORS;
        int gate = track->sector_gates[sector - 1] + 1;
        while (gate < track->gate_count - (TRACK_SECTORS - sector) &&
               abs(track->gates[gate + 1].sample - wanted) <
                   abs(track->gates[gate].sample - wanted))
            gate++;
        track->sector_gates[sector] = gate;
    }
    return true;
}

static GridSlot slot_at(const Track *track, float behind_m, int side) {
    float distance_m = track->length_m - behind_m;
    RoadSample road = track_section(track, distance_m);
    float left_m = road.sides[SIDE_LEFT].edge_m, right_m = road.sides[SIDE_RIGHT].edge_m;
    float spread_m = clampf((left_m + right_m) / 2 - 2, 0, 2.8f);
    float offset_m = (left_m - right_m) / 2 + side_sign(side) * spread_m;
    return (GridSlot){track_point(track, distance_m, offset_m),
                      det_atan2(road.direction.y, road.direction.x), distance_m, offset_m,
                      (int)(distance_m / track->spacing_m)};
}

static bool slot_is_free(const Track *track, int index) {
    const GridSlot *slot = &track->grid[index];
    for (const GridSlot *other = track->grid + maxi(0, index - 2); other < slot; other++) {
        Vec2 apart = vec3_xy(vec3_sub(slot->position, other->position));
        Vec2 heading = vec2_from_angle(other->heading_rad);
        /* In a bend the two are at an angle, and so need more room. */
        float skew_m = fabsf(det_sin(slot->heading_rad - other->heading_rad)) * SLOT_LENGTH_M / 2;
        if (fabsf(vec2_dot(heading, apart)) < SLOT_LENGTH_M &&
            fabsf(vec2_cross(heading, apart)) < SLOT_WIDTH_M + skew_m)
            return false;
    }
    return true;
}

/* Pole position is on the inside of the first corner. */
static Side pole_side(const Track *track) {
    for (int i = 0; i < track->sample_count; i++)
        if (fabsf(track->samples[i].curvature) > 1.0f / 200)
            return track->samples[i].curvature > 0 ? SIDE_LEFT : SIDE_RIGHT;
    return SIDE_LEFT;
}

static bool lay_grid(Track *track, Error *error) {
    float behind_m = POLE_SETBACK_M;
    int pole = (int)pole_side(track);
    for (int i = 0; i < LIMIT_CARS;) {
        if (behind_m > track->length_m - 2 * POLE_SETBACK_M)
            return error_set(error, "the lap is too short and narrow for a grid of %d", LIMIT_CARS);
        track->grid[i] = slot_at(track, behind_m, (pole + i) % SIDE_COUNT);
        bool placed = slot_is_free(track, i);
        behind_m += placed ? SLOT_GAP_M : 0.5f;
        i += placed;
    }
    return true;
}

bool gates_derive(Track *track, Error *error) {
    for (Gate *gate = track->gates; gate < track->gates + track->gate_count; gate++) {
        const RoadSample *road = &track->samples[gate->sample];
        gate->distance_m = (float)gate->sample * track->spacing_m;
        gate->position = road->position;
        gate->direction = road->direction;
        for (int side = 0; side < SIDE_COUNT; side++)
            gate->reach_m[side] = road->sides[side].runoff_m + 0.5f;
    }
    return lay_grid(track, error);
}
