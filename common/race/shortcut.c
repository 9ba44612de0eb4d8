#include "common/race/shortcut.h"

#define LEAST_SHORTCUT_M 1.f

static float time_between_s(const Par *par, float from_m, float to_m) {
    int steps = mini((int)((to_m - from_m) / par->track->spacing_m) + 1, par->track->sample_count);
    float step_m = (to_m - from_m) / (float)steps, time_s = 0;
    for (int i = 0; i < steps; i++)
        time_s += step_m / par_point(par, from_m + step_m * ((float)i + 0.5f))->speed_mps;
    return time_s;
}

/* A car that leaves the road faster than par saved time beforehand by braking less, and one that
 * rejoins faster goes on gaining down the next straight. This follows such a car, backwards or
 * forwards, until it is on par. */
static float surplus_speed_s(const Par *par, float distance_m, float speed, bool forwards) {
    enum { FURTHEST_SAMPLES = 500 };
    float gain_s = 0;
    for (int i = 0; i < FURTHEST_SAMPLES; i++) {
        float moved_m = (float)(forwards ? i : -i) * par->track->spacing_m;
        const PacePoint *point = par_point(par, distance_m + moved_m);
        if (forwards)
            speed = minf(speed, point->limit_mps);
        /* Before par's braking point, nobody was going any faster than par. */
        if (speed <= point->speed_mps || (!forwards && point->speed_mps < point->limit_mps))
            break;
        gain_s += point->step_m / point->speed_mps - point->step_m / speed;
        speed = forwards ? pace_accelerate(&par->envelope, PAR_GRIP, point, speed)
                         : pace_before_braking(&par->envelope, PAR_GRIP, point, speed);
    }
    return gain_s;
}

int32_t shortcut_gain_ms(const Par *par, const Excursion *excursion, float to_m, float speed_mps) {
    if (excursion->shortcut_m < LEAST_SHORTCUT_M || to_m <= excursion->from_m)
        return 0;
    float taken_s = (float)excursion->ticks * TICK_S;
    float par_s = time_between_s(par, excursion->from_m, to_m);
    float gain_s = par_s - taken_s +
                   surplus_speed_s(par, excursion->from_m, excursion->speed_mps, false) +
                   surplus_speed_s(par, to_m, speed_mps, true);
    /* A slow driver who never nears par still saves the distance. Far slower is an accident. */
    if (taken_s < 2.5f * par_s) {
        float own_speed = maxf(minf(excursion->speed_mps, speed_mps), 8);
        gain_s = maxf(gain_s, excursion->shortcut_m / own_speed);
    }
    return round_to_int(clampf(gain_s, 0, 3600) * 1000);
}
