/* Deterministic vectors and rotations. The world's x is east, y north and z up; a car's or a
 * model's x is forward, y left and z up. Angles are radians, anticlockwise. */
#pragma once

#include "common/base/scalar.h"

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Quat;

/* The columns: where each of a body's axes points. */
typedef struct {
    Vec3 x, y, z;
} Mat3;

/* Takes a point p to basis * p + origin. */
typedef struct {
    Mat3 basis;
    Vec3 origin;
} Transform;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((Transform){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 a, float s) {
    return (Vec2){a.x * s, a.y * s};
}

/* a + b * s */
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float s) {
    return vec2_add(a, vec2_scale(b, s));
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, float t) {
    return vec2_add_scaled(a, vec2_sub(b, a), t);
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the left of a. */
static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(Vec2 a) {
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

/* Zero stays zero. */
static inline Vec2 vec2_normalize(Vec2 a) {
    float length = vec2_length(a);
    return length > 0 ? vec2_scale(a, 1 / length) : a;
}

/* A quarter turn to the left. */
static inline Vec2 vec2_left(Vec2 a) {
    return (Vec2){-a.y, a.x};
}

static inline Vec2 vec2_from_angle(float radians) {
    return (Vec2){det_cos(radians), det_sin(radians)};
}

static inline Vec2 vec3_xy(Vec3 a) {
    return (Vec2){a.x, a.y};
}

static inline Vec3 vec3_from_xy(Vec2 a, float z) {
    return (Vec3){a.x, a.y, z};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* Component by component. */
static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_scale(Vec3 a, float s) {
    return (Vec3){a.x * s, a.y * s, a.z * s};
}

/* a + b * s */
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float s) {
    return vec3_add(a, vec3_scale(b, s));
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(Vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* Zero stays zero. */
static inline Vec3 vec3_normalize(Vec3 a) {
    float length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

/* From the body's axes to the world's. */
static inline Vec3 mat3_apply(const Mat3 *m, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

/* From the world's axes to the body's, if `m` is a rotation. */
static inline Vec3 mat3_apply_transposed(const Mat3 *m, Vec3 v) {
    return (Vec3){vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v)};
}

static inline Vec3 transform_apply(const Transform *t, Vec3 point) {
    return vec3_add(mat3_apply(&t->basis, point), t->origin);
}

/* `child` first, then `parent`. */
static inline Transform transform_mul(const Transform *parent, const Transform *child) {
    const Mat3 *m = &parent->basis;
    return (Transform){{mat3_apply(m, child->basis.x), mat3_apply(m, child->basis.y),
                        mat3_apply(m, child->basis.z)},
                       transform_apply(parent, child->origin)};
}

/* Negative if it mirrors. */
static inline float mat3_determinant(const Mat3 *m) {
    return vec3_dot(m->x, vec3_cross(m->y, m->z));
}

/* One that flattens space has no inverse, and gives all zeros. */
static inline Transform transform_inverse(const Transform *t) {
    const Mat3 *m = &t->basis;
    float determinant = mat3_determinant(m), s = determinant != 0 ? 1 / determinant : 0;
    Vec3 a = vec3_scale(vec3_cross(m->y, m->z), s), b = vec3_scale(vec3_cross(m->z, m->x), s);
    Vec3 c = vec3_scale(vec3_cross(m->x, m->y), s);
    Mat3 inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    return (Transform){inverse, vec3_scale(mat3_apply(&inverse, t->origin), -1)};
}

/* `b` first, then `a`. */
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline Quat quat_normalize(Quat q) {
    float square = quat_dot(q, q);
    if (square == 0)
        return QUAT_IDENTITY;
    float s = 1 / sqrtf(square);
    return (Quat){q.x * s, q.y * s, q.z * s, q.w * s};
}

/* `axis` has length 1. */
static inline Quat quat_from_axis(Vec3 axis, float radians) {
    Vec3 v = vec3_scale(axis, det_sin(radians / 2));
    return (Quat){v.x, v.y, v.z, det_cos(radians / 2)};
}

/* Turns about x (roll), then y (pitch, nose down), then z (yaw). */
static inline Quat quat_from_euler(Vec3 radians) {
    Quat tilt = quat_mul(quat_from_axis((Vec3){0, 1, 0}, radians.y),
                         quat_from_axis((Vec3){1, 0, 0}, radians.x));
    return quat_mul(quat_from_axis((Vec3){0, 0, 1}, radians.z), tilt);
}

/* Blends the short way round. */
static inline Quat quat_lerp(Quat a, Quat b, float t) {
    float s = 1 - t, u = quat_dot(a, b) < 0 ? -t : t;
    return quat_normalize(
        (Quat){a.x * s + b.x * u, a.y * s + b.y * u, a.z * s + b.z * u, a.w * s + b.w * u});
}

/* Turns `q` by a small rotation vector in the world's axes: angular velocity times a step. */
static inline Quat quat_integrate(Quat q, Vec3 turn) {
    return quat_normalize(quat_mul((Quat){turn.x / 2, turn.y / 2, turn.z / 2, 1}, q));
}

static inline Mat3 mat3_from_quat(Quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, xy = q.x * q.y, xz = q.x * q.z;
    float yz = q.y * q.z, wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (Mat3){{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
                  {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
                  {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

static inline Vec3 quat_apply(Quat q, Vec3 v) {
    Vec3 axis = {q.x, q.y, q.z}, twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

/* The inverse of quat_from_euler. */
static inline Vec3 quat_to_euler(Quat q) {
    Mat3 m = mat3_from_quat(q);
    return (Vec3){det_atan2(m.y.z, m.z.z), det_atan2(-m.x.z, vec2_length(vec3_xy(m.x))),
                  det_atan2(m.x.y, m.x.x)};
}
