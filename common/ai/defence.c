#include "common/ai/defence.h"

#define THREAT_S 0.5f   /* a rival further back than this cannot pass into the next corner */
#define THREAT_MPS 1.f  /* nor one that closes more slowly */
#define FAIR_GAP_S 1.5f /* a move when it is nearer than this to arriving would be a block */
#define STRAIGHT 0.3f   /* the most of the cornering grip that may be in use */

/* A corner to defend is this near, this much slower than the car is going, and this tight. */
#define SOONEST_S 2.f
#define LATEST_S 4.f
#define CORNER_PACE 0.8f
#define CORNER_CURVATURE 0.01f

static bool is_threat(const Situation *situation, const Sighting *other) {
    return other->ahead_m < 0 && other->laps_ahead == 0 && !other->stranded &&
           other->closing_mps > THREAT_MPS && other->gap_m < THREAT_S * situation->speed_mps &&
           other->gap_m > FAIR_GAP_S * other->closing_mps &&
           fabsf(other->left_m) < other->span_m / 2;
}

Defence defence_consider(const Situation *situation, const Lookout *lookout) {
    bool threatened = false;
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++)
        threatened |= is_threat(situation, other);
    float speed = situation->speed_mps, distance_m = situation->on_road.place.distance_m;
    if (!threatened ||
        speed * speed * fabsf(racing_line_lane(situation->line, distance_m, 0).curvature) >
            STRAIGHT * situation->ability.cornering)
        return (Defence){0};
    for (int halves = 1; halves <= 2 * LATEST_S; halves++) {
        float ahead_s = (float)halves / 2;
        LinePoint point = racing_line_lane(situation->line, distance_m + ahead_s * speed, 0);
        if (point.speed_mps < CORNER_PACE * speed && fabsf(point.curvature) > CORNER_CURVATURE)
            return ahead_s < SOONEST_S ? (Defence){0}
                                       : (Defence){point.curvature > 0 ? 1 : -1, ahead_s};
    }
    return (Defence){0};
}
