/* Filters for values spaced evenly round a closed loop. */
#pragma once

/* Averages each value with its neighbours, `passes` times: close to a Gaussian blur whose standard
 * deviation is sqrt(passes / 2) places. */
void loop_blur(float *values, int count, int passes);

/* Removes the same ripples, but restores the broad shape that a blur would shrink. */
void loop_denoise(float *values, int count, int passes);

/* Lowers values until no two neighbours differ by more than `step`. */
void loop_limit_step(float *values, int count, float step);
