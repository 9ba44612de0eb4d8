#include "common/ai/temperament.h"

#define TALENT_SPREAD 0.06f /* of the whole range of skill, either way */
#define NOVICE_PACE 0.68f
#define NOVICE_THROTTLE 0.55f
#define KEYS_CAUTION 0.96f

Temperament temperament_create(const RaceSetup *setup, DriverOptions options) {
    Temperament temperament = {{hash_bytes(setup->seed ^ HASH_START, &options.car, sizeof(int))}};
    float skill = (float)clampi(options.skill, 0, SKILL_MAX) / SKILL_MAX;
    /* The spread closes towards the top, where every driver is at the limit. */
    float spread = minf(TALENT_SPREAD, (1 - skill) / 2);
    temperament.ability = maxf(skill + random_between(&temperament.random, -spread, spread), 0);
    temperament.caution = options.keys ? KEYS_CAUTION : 1;
    return temperament;
}

/* Most corners are a little under the driver's best. A mistake is braking much too early, or
 * arriving too fast for the car and running wide. */
static float draw_form(Temperament *temperament, float pace) {
    Random *random = &temperament->random;
    float weakness = 1 - temperament->ability;
    if (random_between(random, 0, 1) > 0.01f + 0.12f * weakness)
        return random_between(random, -0.006f - 0.04f * weakness, 0);
    if (random_below(random, 3))
        return random_between(random, -0.14f, -0.07f);
    return minf(1.025f - pace, 0.12f);
}

void temperament_apply(Temperament *temperament, const Situation *situation, Plan *plan) {
    float weakness = 1 - temperament->ability;
    float pace = lerpf(1, NOVICE_PACE, weakness * (0.6f + 0.4f * weakness));
    /* The form changes as a corner ends, well before the next braking point. */
    const LinePoint *point = &situation->line->points[situation->on_road.place.sample];
    float spare = point->limit_mps / point->speed_mps;
    bool cornering = spare < (temperament->cornering ? 1.15f : 1.01f);
    if (temperament->cornering && !cornering)
        temperament->form = draw_form(temperament, pace);
    temperament->cornering = cornering;

    plan->pace = (pace + temperament->form) * temperament->caution;
    plan->most_throttle = lerpf(1, NOVICE_THROTTLE, smoothstepf(0.25f, 1, weakness));
}
