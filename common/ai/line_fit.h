/* The smoothest closed line through a corridor along the track. */
#pragma once

#include "common/track/track.h"

/* Offsets at one road sample: the line must pass between `low_m` and `high_m`, which differ. */
typedef struct {
    float low_m, high_m;
    float aim_m, pull; /* it is drawn towards `aim_m`, over a distance of pull^(-1/4) metres */
} Corridor;

/* Sets the line's offset at each road sample. */
void line_fit(const Track *track, const Corridor *corridor, float *offsets_m);

/* The straight piece from such a line's point at one sample to its point at the next. Taken from
 * differences, it keeps its precision however far the track is from the origin. */
static inline Vec2 line_segment(const RoadSample *from, float from_offset_m, float to_offset_m) {
    const RoadSample *to = from + 1;
    Vec2 sideways = vec2_sub(vec2_scale(vec2_left(to->direction), to_offset_m),
                             vec2_scale(vec2_left(from->direction), from_offset_m));
    return vec2_add(vec2_sub(vec3_xy(to->position), vec3_xy(from->position)), sideways);
}
