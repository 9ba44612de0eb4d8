#include "server/pace.h"

#include "common/base/scalar.h"

enum { BINS_PER_DOUBLING = 32 };

void pace_note(Pace *pace, double took_s, bool late) {
    pace->ticks++;
    pace->late_ticks += late;
    int bin = round_to_int(BINS_PER_DOUBLING * log2f(maxf((float)took_s * 1e6f, 1)));
    pace->bins[mini(bin, PACE_BINS - 1)]++;
}

int pace_percentile_us(const Pace *pace, double fraction) {
    int bin = 0;
    for (int seen = pace->bins[0]; seen < fraction * pace->ticks; seen += pace->bins[bin])
        bin++;
    return (int)fmin(round(exp2((double)bin / BINS_PER_DOUBLING)), INT32_MAX);
}
