#include "common/track/loop.h"

#include "common/base/memory.h"
#include "common/base/scalar.h"

/* Written as a change to each value, so that level runs stay exactly level. */
void loop_blur(float *values, int count, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        float first = values[0], before = values[count - 1];
        for (int i = 0; i < count; i++) {
            float here = values[i], after = i + 1 < count ? values[i + 1] : first;
            values[i] = here + ((before - here) + (after - here)) / 4;
            before = here;
        }
    }
}

void loop_denoise(float *values, int count, int passes) {
    float *removed = memory_alloc((size_t)count, sizeof(float));
    for (int i = 0; i < count; i++)
        removed[i] = values[i];
    loop_blur(values, count, passes);
    for (int i = 0; i < count; i++)
        removed[i] -= values[i];
    loop_blur(removed, count, passes);
    for (int i = 0; i < count; i++)
        values[i] += removed[i];
    free(removed);
}

void loop_limit_step(float *values, int count, float step) {
    int lowest = 0;
    for (int i = 1; i < count; i++)
        if (values[i] < values[lowest])
            lowest = i;
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = lowest, done = 1; done < count; done++) {
            int next = (i + direction + count) % count;
            values[next] = minf(values[next], values[i] + step);
            i = next;
        }
    }
}
