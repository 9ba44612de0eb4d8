/* The surfaces of a car's body and cabin: cross-sections that follow the style's curves. */
#include "assets/generator/models/car.h"

#define END_PART 0.2f /* of u, for each of the nose and the tail */

/* Catmull-Rom, with t from 0 to 1. */
static float curve_at(const Curve curve, float t) {
    float place = clampf(t, 0, 1) * (CURVE_KEYS - 1);
    int i = mini((int)place, CURVE_KEYS - 2);
    float f = place - i, b = curve[i], c = curve[i + 1];
    float a = i > 0 ? curve[i - 1] : 2 * b - c, d = i + 2 < CURVE_KEYS ? curve[i + 2] : 2 * c - b;
    return b + 0.5f * f * (c - a + f * (2 * a - 5 * b + 4 * c - d + f * (3 * (b - c) + d - a)));
}

float car_curve_at(const Car *car, const Curve curve, float x) {
    return curve_at(curve, 0.5f - x / car->spec->size.x);
}

/* A quadratic B-spline through (y, z) points, which never overshoots, and arrives level at the
 * last. */
static Vec2 section_at(const Vec2 *points, int count, float v) {
    int i = round_to_int(v * (count - 1));
    float f = v * (count - 1) - i + 0.5f;
    Vec2 before = i > 0 ? points[i - 1] : vec2_lerp(points[1], points[0], 2);
    Vec2 after = i + 1 < count ? points[i + 1] : (Vec2){-points[i - 1].x, points[i - 1].y};
    return vec2_lerp(vec2_lerp(before, points[i], 0.5f + f / 2), vec2_lerp(points[i], after, f / 2),
                     f);
}

static Vec2 body_section(const Car *car, float x, float v) {
    const CarStyle *style = car->style;
    float w = car_curve_at(car, style->width, x) * car->spec->size.y / 2;
    float floor = car_curve_at(car, style->floor, x), top = car_curve_at(car, style->shoulder, x);
    float spine = car_curve_at(car, style->spine, x);
    float hollow = style->scallop * smoothstepf(0.95f, 0.4f, fabsf(x));
    return section_at(POINTS(Vec2, {0, floor}, {0.97f * w, floor}, {0.99f * w, floor + 0.05f},
                             {0.99f * w - hollow, lerpf(floor, top, 0.4f)},
                             {1.01f * w, lerpf(floor, top, 0.8f)}, {0.94f * w, top - 0.025f},
                             {0.76f * w, top + 0.012f}, {0.5f * w, lerpf(spine, top, 0.1f)},
                             {0, spine + 0.012f}),
                      v);
}

float car_side_y(const Car *car, float x, float z) {
    float low = 0.2f, high = 0.72f;
    for (int i = 0; i < 16; i++)
        *(body_section(car, x, (low + high) / 2).y < z ? &low : &high) = (low + high) / 2;
    return body_section(car, x, low).x;
}

Vertex car_body_point(float u, float v, const void *context) {
    const Car *car = context;
    const float nose_m = 0.2f, tail_m = 0.13f, squareness = 3;
    float half = car->spec->size.x / 2, scale = 1;
    float x =
        lerpf(half - nose_m, tail_m - half, clampf((u - END_PART) / (1 - 2 * END_PART), 0, 1));
    /* At each end the section shrinks to a point along a superellipse. */
    if (minf(u, 1 - u) < END_PART) {
        Vec2 way = vec2_from_angle(PI / 2 * minf(u, 1 - u) / END_PART);
        way = vec2_scale(way, powf(powf(fabsf(way.x), squareness) + powf(fabsf(way.y), squareness),
                                   -1 / squareness));
        x += way.x * (u < 0.5f ? nose_m : -tail_m);
        scale = way.y;
    }
    Vec2 section = body_section(car, x, v);
    float tip_z = lerpf(car_curve_at(car, car->style->floor, x),
                        car_curve_at(car, car->style->spine, x), x > 0 ? 0.42f : 0.6f);
    float y = section.x * scale, outwards = y / (car->spec->size.y / 2);
    float beyond_arch = maxf(0, (fabsf(x) - half + 0.62f) / 0.62f);
    float sweep = (x > 0 ? -car->style->nose_sweep : car->style->tail_sweep) * outwards * outwards *
                  beyond_arch * beyond_arch;
    return (Vertex){{x + sweep, y, lerpf(tip_z, section.y, scale)}};
}

Vertex car_cabin_point(float u, float v, const void *context) {
    const Car *car = context;
    const CarStyle *style = car->style;
    float x = lerpf(style->cabin_front_x, style->cabin_back_x, u), rise = curve_at(style->roof, u);
    float base = car_curve_at(car, style->shoulder, x) - 0.045f;
    float top = lerpf(car_curve_at(car, style->spine, x) - 0.03f, car->spec->size.z, rise);
    float low = style->cabin_half_width * (1 - 0.45f * (u - 0.4f) * (u - 0.4f));
    float high = lerpf(0.97f, style->roof_half_width / style->cabin_half_width, rise) * low;
    Vec2 section =
        section_at(POINTS(Vec2, {low, base}, {lerpf(low, high, 0.42f), lerpf(base, top, 0.5f)},
                          {high, lerpf(base, top, 0.9f)}, {0.84f * high, lerpf(base, top, 0.96f)},
                          {0.45f * high, top}, {0, top + 0.01f}),
                   v);
    float outwards = section.x / low;
    float sweep = 0.14f * smoothstepf(0.6f, 1, u) - 0.3f * smoothstepf(0.55f, 0, u);
    return (Vertex){{x + sweep * outwards * outwards, section.x, section.y}};
}
