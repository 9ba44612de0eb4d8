#include "common/ai/courtesy.h"

#define NOTICE_S 0.3f    /* the gap at which a car that is not closing is let by */
#define WARNING_S 2.5f   /* for one that is, the time until it arrives */
#define FADING_MPS 3.f   /* one that drops back faster than this has no need */
#define PASSING_MPS 4.f  /* the difference in speed to give it */
#define EASING 1.5f      /* m/s^2: a lift, so that nobody behind is caught out */
#define SLOWEST_MPS 12.f /* below this, easing off would be parking */

const Sighting *courtesy_find_lapper(const Situation *situation, const Lookout *lookout) {
    const Sighting *nearest = NULL;
    for (const Sighting *other = lookout->cars; other < lookout_end(lookout); other++) {
        float reach_m =
            4 + NOTICE_S * situation->speed_mps + WARNING_S * maxf(other->closing_mps, 0);
        bool coming =
            other->ahead_m < 0 && other->gap_m < reach_m && other->closing_mps > -FADING_MPS;
        if (other->laps_ahead > 0 && !other->stranded && (coming || other->alongside))
            nearest = other;
    }
    return nearest;
}

void courtesy_ease_off(const Situation *situation, const Lookout *lookout, Plan *plan) {
    const Sighting *lapper = courtesy_find_lapper(situation, lookout);
    if (!lapper || fabsf(lapper->left_m) < lapper->span_m || situation->speed_mps < SLOWEST_MPS)
        return;
    float faster_mps = lapper->ahead_m < 0 ? lapper->closing_mps : -lapper->closing_mps;
    if (faster_mps < PASSING_MPS)
        plan_limit(plan, maxf(faster_mps - PASSING_MPS, -EASING));
}
