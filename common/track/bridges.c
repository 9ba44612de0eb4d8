/* Bridges: those that a track asks for, and those that it needs where it crosses itself. */
#include "common/track/draft.h"

#define CLEARANCE_M 7.0f     /* from road to road at a crossing */
#define MIN_CLEARANCE_M 4.6f /* anywhere under a deck */
#define ABUTMENT_M 20.0f     /* from the lower road's run-off to the end of the deck */
#define RAMP_M 260.0f        /* long enough that a car stays on the ground at the crest */
#define MIN_CROSSING_SINE 0.17f

enum { MAX_CROSSINGS = 64 };

bool bridge_separates(const RoadSample *a, const RoadSample *b) {
    const RoadSample *upper = a->position.z > b->position.z ? a : b;
    return upper->bridge && fabsf(a->position.z - b->position.z) >= MIN_CLEARANCE_M;
}

static bool straddles(const RoadSample *line, const RoadSample *other) {
    Vec2 from = vec3_xy(line->position), along = vec2_sub(vec3_xy(line[1].position), from);
    return (vec2_cross(along, vec2_sub(vec3_xy(other[0].position), from)) < 0) !=
           (vec2_cross(along, vec2_sub(vec3_xy(other[1].position), from)) < 0);
}

static float half_width(const RoadSample *sample) {
    return maxf(sample->sides[SIDE_LEFT].edge_m, sample->sides[SIDE_RIGHT].edge_m);
}

/* Moves the road up by `rise_m` for `level` samples each way, and eases back over `ramp` more. */
static void lift(Draft *draft, int centre, int level, int ramp, float rise_m) {
    for (int i = -level - ramp; i <= level + ramp; i++)
        draft_sample(draft, centre + i)->position.z +=
            rise_m * smoothstepf((float)(level + ramp), (float)level, (float)abs(i));
}

static bool part_levels(Draft *draft, int first, int second, Error *error) {
    const Track *track = draft->track;
    const RoadSample *a = &track->samples[first], *b = &track->samples[second];
    float sine = fabsf(vec2_cross(a->direction, b->direction));
    if (sine < MIN_CROSSING_SINE)
        return error_set(error, "the road runs along itself near x = %.0f, y = %.0f", a->position.x,
                         a->position.y);
    int upper = a->position.z > b->position.z ? first : second, lower = first + second - upper;
    float reach_m = half_width(a) + half_width(b) + draft->spec->runoff_m + ABUTMENT_M;
    int room = samples_apart(track, first, second) / 2;
    int level = mini(samples_in(reach_m / sine), room / 2);
    int ramp = clampi(room - level, 1, samples_in(RAMP_M));

    float missing_m = CLEARANCE_M - fabsf(a->position.z - b->position.z);
    if (missing_m > 0) {
        lift(draft, upper, level, ramp, missing_m / 2);
        lift(draft, lower, level, ramp, -missing_m / 2);
    }
    for (int i = -level; i <= level; i++)
        draft_sample(draft, upper + i)->bridge = true;
    return true;
}

static bool mark_asked_bridges(Draft *draft, Error *error) {
    const Stretch *bridges = (const Stretch *)draft->spec->bridges.numbers;
    const Track *track = draft->track;
    if (draft->spec->bridges.count > MAX_CROSSINGS)
        return error_set(error, "a track may have at most %d bridges", MAX_CROSSINGS);
    for (int i = 0; i < draft->spec->bridges.count; i++) {
        if (maxf(bridges[i].from_m, bridges[i].to_m) > track->length_m)
            return error_set(error, "bridge %d is past the end of the %.0f m lap", i + 1,
                             track->length_m);
        int first = (int)(bridges[i].from_m / track->spacing_m);
        int count =
            (int)(track_wrap(track, bridges[i].to_m - bridges[i].from_m) / track->spacing_m);
        for (int sample = first; sample <= first + count; sample++)
            draft_sample(draft, sample)->bridge = true;
    }
    return true;
}

bool bridges_build(Draft *draft, Error *error) {
    Track *track = draft->track;
    int crossings = 0;
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *here = &track->samples[i];
        CellSearch search = road_search(track, vec3_xy(here->position), 2 * track->spacing_m);
        for (int other; cell_search_next(&search, &other);) {
            const RoadSample *there = &track->samples[other];
            if (other < i || samples_apart(track, i, other) < 8 || !straddles(here, there) ||
                !straddles(there, here) ||
                vec2_distance(vec3_xy(here->position), vec3_xy(there->position)) >
                    2 * track->spacing_m)
                continue;
            if (++crossings > MAX_CROSSINGS)
                return error_set(error, "the road crosses itself more than %d times",
                                 MAX_CROSSINGS);
            if (!part_levels(draft, i, other, error))
                return false;
        }
    }
    if (!mark_asked_bridges(draft, error))
        return false;
    road_derive(track);
    return true;
}
