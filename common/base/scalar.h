/* Scalar maths that gives the same bits on every compiler and processor. Of <math.h>, only sqrtf,
 * fabsf, floorf, fmodf and copysignf are exact, and so safe in the simulation. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PI 3.14159265358979f
#define DEGREE (PI / 180)
#define GRAVITY 9.80665f /* m/s^2 */
#define KMH_PER_MPS 3.6f
#define MPH_PER_MPS 2.23694f

/* Unlike fminf and fmaxf, these treat the two zeros alike on every processor. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}

static inline int mini(int a, int b) {
    return a < b ? a : b;
}

static inline int maxi(int a, int b) {
    return a > b ? a : b;
}

static inline int clampi(int value, int low, int high) {
    return mini(maxi(value, low), high);
}

static inline float lerpf(float a, float b, float t) {
    return a + (b - a) * t;
}

/* 0 at `from`, 1 at `to`, and flat at both. */
static inline float smoothstepf(float from, float to, float value) {
    float t = clampf((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The nearest integer, halves away from zero. `value` must fit. */
static inline int32_t round_to_int(float value) {
    return (int32_t)(value + copysignf(0.5f, value));
}

/* The same angle within -PI to PI. */
static inline float wrap_angle(float radians) {
    return radians - 2 * PI * (float)round_to_int(radians * (1 / (2 * PI)));
}

/* Good to 1e-6 within a few turns of zero: Taylor's series on the quarter turn about it. */
static inline float det_sin(float radians) {
    float x = wrap_angle(radians);
    if (fabsf(x) > PI / 2)
        x = copysignf(PI, x) - x;
    float s = x * x;
    float high = 1.0f / 362880 - s * (1.0f / 39916800);
    return x + x * s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * high)));
}

static inline float det_cos(float radians) {
    return det_sin(radians + PI / 2);
}

/* Good to 1e-6; 0 at the origin. The series is used only below tan(PI/8), by way of
 * atan(t) = PI/4 + atan((t - 1) / (t + 1)). */
static inline float det_atan2(float y, float x) {
    float small = minf(fabsf(x), fabsf(y)), large = maxf(fabsf(x), fabsf(y));
    if (large == 0)
        return 0;
    bool shifted = small > 0.41421356f * large;
    float t = shifted ? (small - large) / (small + large) : small / large, s = t * t;
    float high = 1.0f / 9 + s * (-1.0f / 11 + s * (1.0f / 13));
    float angle = t + t * s * (-1.0f / 3 + s * (1.0f / 5 + s * (-1.0f / 7 + s * high)));
    if (shifted)
        angle += PI / 4;
    if (fabsf(y) > fabsf(x))
        angle = PI / 2 - angle;
    return copysignf(x < 0 ? PI - angle : angle, y);
}
