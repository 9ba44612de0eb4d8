/* The sky, with its sun or moon and stars, and the flare that the sun makes in a lens. */
#pragma once

#include "client/render/pass.h"

/* Fills every pixel that is still at the far plane. */
void sky_draw(const Pass *pass);

/* All zero is a fine start. */
typedef struct {
    SampleCount count;
    float expected_samples, visible;
} Flare;

/* Counts how much of the sun the picture shows, and draws its flare. Unless `wait` is set it uses
 * an earlier frame's count rather than stall. `samples` is the number in each pixel. */
void flare_draw(Flare *flare, const Pass *pass, int samples, bool wait);
void flare_free(Flare *flare);
