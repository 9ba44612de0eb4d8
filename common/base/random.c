#include "common/base/random.h"

static float lattice_value(uint64_t seed, int x, int y, int period) {
    if (period) {
        x = (x % period + period) % period;
        y = (y % period + period) % period;
    }
    Random random = {seed * UINT64_C(0xd1342543de82ef95) + ((uint64_t)(uint32_t)x << 32) +
                     (uint32_t)y};
    return random_between(&random, -1, 1);
}

static float value_noise(uint64_t seed, float x, float y, int period) {
    int i = (int)floorf(x), j = (int)floorf(y);
    float u = smoothstepf(0, 1, x - (float)i), v = smoothstepf(0, 1, y - (float)j);
    float south =
        lerpf(lattice_value(seed, i, j, period), lattice_value(seed, i + 1, j, period), u);
    float north =
        lerpf(lattice_value(seed, i, j + 1, period), lattice_value(seed, i + 1, j + 1, period), u);
    return lerpf(south, north, v);
}

float noise_at(uint64_t seed, float x, float y, int period, int octaves) {
    float sum = 0, total = 0;
    for (int octave = 0; octave < octaves; octave++) {
        float scale = (float)(1 << octave);
        sum += value_noise(seed * 32 + (uint64_t)octave, x * scale, y * scale, period << octave) /
               scale;
        total += 1 / scale;
    }
    return sum / total;
}
