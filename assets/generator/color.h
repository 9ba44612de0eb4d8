/* Colours for the generators, as sRGB from 0 to 1. */
#pragma once

#include "common/base/vector.h"

static inline Vec3 rgb(uint32_t hex) {
    return vec3_scale((Vec3){(float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)},
                      1.0f / 255);
}

static inline Vec3 grey(float level) {
    return (Vec3){level, level, level};
}
