#include "client/editor/eye.h"

#define SIGHT_M 12000.0f
#define FAR_OUTSIDE 20.0f /* in half widths of the picture */

Eye eye_create(const Viewpoint *viewpoint, Rect area) {
    Vec3 up = vec3_length(viewpoint->up) > 0 ? viewpoint->up : (Vec3){0, 0, 1};
    return (Eye){
        lens_create(&(LensOptions){viewpoint->eye, viewpoint->forward, up, viewpoint->fov_y_deg,
                                   area.width / area.height, .near_m = 0.3f, .far_m = SIGHT_M}),
        area};
}

bool eye_project(const Eye *eye, Vec3 point, Vec2 *spot) {
    Vec2 at;
    if (!lens_project(&eye->lens, point, &at) || !(vec2_length(at) < FAR_OUTSIDE))
        return false;
    *spot = (Vec2){eye->area.x + (1 + at.x) / 2 * eye->area.width,
                   eye->area.y + (1 - at.y) / 2 * eye->area.height};
    return true;
}

Vec3 eye_ray(const Eye *eye, Vec2 spot) {
    Vec2 at = {2 * (spot.x - eye->area.x) / eye->area.width - 1,
               1 - 2 * (spot.y - eye->area.y) / eye->area.height};
    return vec3_normalize(lens_ray(&eye->lens, at));
}

float eye_unit_m(const Eye *eye, Vec3 point) {
    float depth_m = maxf(vec3_dot(vec3_sub(point, eye->lens.eye), eye->lens.forward), 0.1f);
    return 2 * depth_m * eye->lens.tan_half_fov / eye->area.height;
}

bool eye_hit_plane(const Eye *eye, Vec2 spot, Vec3 origin, Vec3 normal, Vec3 *point) {
    Vec3 ray = eye_ray(eye, spot);
    float along_m = vec3_dot(vec3_sub(origin, eye->lens.eye), normal) / vec3_dot(ray, normal);
    if (!(along_m > 0 && along_m < SIGHT_M))
        return false;
    *point = vec3_add_scaled(eye->lens.eye, ray, along_m);
    return true;
}

Vec3 ground_below(const Track *track, Vec3 position) {
    position.z = track_ground(track, position, TRACK_NO_HINT).height_m;
    return position;
}

/* Steps along the ray by a part of its height, and then halves the step that went under. */
bool eye_hit_ground(const Eye *eye, Vec2 spot, const Track *track, Vec3 *point) {
    Vec3 ray = eye_ray(eye, spot);
    float above_m = 0, below_m = INFINITY;
    for (float along_m = 0; below_m - above_m > 0.01f && along_m < SIGHT_M;) {
        Vec3 reached = vec3_add_scaled(eye->lens.eye, ray, along_m);
        *point = ground_below(track, reached);
        float height_m = reached.z - point->z;
        *(height_m > 0 ? &above_m : &below_m) = along_m;
        along_m = isinf(below_m) ? along_m + height_m / 2 + 0.5f + along_m / 200
                                 : (above_m + below_m) / 2;
    }
    return below_m > 0 && !isinf(below_m);
}
