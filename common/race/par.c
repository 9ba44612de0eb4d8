#include "common/race/par.h"

void par_init(Par *par, const RaceSetup *setup, const CarModel *model) {
    const Track *track = setup->track;
    par->track = track;
    envelope_init(&par->envelope, model, setup->weather);
    par->points = memory_alloc(track->sample_count, sizeof *par->points);
    for (int i = 0; i < track->sample_count; i++)
        par->points[i] = pace_point(track, i, track->spacing_m, track->samples[i].curvature);
    pace_plan(&par->envelope, PAR_GRIP, par->points, track->sample_count);
}

void par_free(Par *par) {
    free(par->points);
}

const PacePoint *par_point(const Par *par, float distance_m) {
    int sample = (int)(track_wrap(par->track, distance_m) / par->track->spacing_m);
    return &par->points[mini(sample, par->track->sample_count - 1)];
}
