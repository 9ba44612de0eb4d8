#include "client/render/shadow_map.h"

#include "client/render/surface.h"

#define CASTER_REACH_M 500 /* toward the sun */
#define CABIN_M 1.6f       /* from the road beneath a car to its driver's eyes, at most */

typedef struct {
    float ahead_m, radius_m;
} Cascade;

/* Their sizes never change, and they move by whole texels, so that edges do not crawl. */
static const Cascade single[] = {{11, 20}};
static const Cascade nested[SHADOW_CASCADES] = {{2, 9}, {24, 38}, {115, 150}};
/* From within a car, its own cabin is close enough to show every texel, and hides the near road. */
static const Cascade from_within[SHADOW_CASCADES] = {{0.3f, 2.5f}, {22, 30}, {115, 150}};

float sun_lens_depth_m(float radius_m) {
    return CASTER_REACH_M + radius_m;
}

Lens sun_lens(const Stage *stage, Vec3 centre, float radius_m) {
    return lens_create(
        &(LensOptions){.eye = vec3_add_scaled(centre, stage->sun_direction, CASTER_REACH_M),
                       .forward = vec3_scale(stage->sun_direction, -1),
                       .half_size_m = radius_m,
                       .far_m = sun_lens_depth_m(radius_m)});
}

static float snap(float value, float step) {
    return step * floorf(value / step + 0.5f);
}

static void draw_cascade(const Pass *pass, Lens lens, bool with_scenery, int best_level) {
    Pass casters = *pass;
    casters.lens = lens;
    casters.gather.casters_only = true;
    casters.gather.scenery = with_scenery;
    casters.gather.best_level = best_level;
    casters.gather.skipped_kinds = 1u << MATERIAL_WATER | 1u << MATERIAL_ROAD;
    pass_begin(&casters);
    casters_draw(&casters, false);
}

void shadow_map_draw(Target *atlas, Pass *pass) {
    /* Through rain clouds the sun is too faint for the scenery to need more than the light map. */
    bool with_scenery =
        (pass->graphics.quality == QUALITY_HIGH && !pass->stage->wet) || !pass->light_map;
    bool is_within = vec3_distance(pass->lens.eye, pass->focus) < CABIN_M;
    const Cascade *cascades = !with_scenery ? single : is_within ? from_within : nested;
    int count = with_scenery ? SHADOW_CASCADES : 1, size = pass->height_px > 900 ? 2048 : 1024;
    if (target_prepare(atlas, (TargetFormat){count * size, size, .depth = GL_DEPTH_COMPONENT32F})) {
        texture_bind(UNIT_IMAGE, atlas->depth);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    target_bind(atlas);
    target_clear_depth();
    device_set_state(MIX_NONE, DEPTH_WRITE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.2f, 200);

    /* All share one range of depth, which must hold the widest. */
    float behind_m = cascades[count - 1].ahead_m + cascades[count - 1].radius_m;
    float depth_m = sun_lens_depth_m(behind_m);
    Lens axes = sun_lens(pass->stage, pass->focus, behind_m);
    ViewUniforms *uniforms = &pass->uniforms;
    uniforms->shadow_axes[0] = vec4_from(axes.right, 0);
    uniforms->shadow_axes[1] = vec4_from(axes.up, 0);
    uniforms->shadow_axes[2] =
        glms_vec4_scale(vec4_from(axes.forward, -vec3_dot(axes.forward, axes.eye)), 1 / depth_m);
    uniforms->shadow_texel = (vec4s){{1.0f / (count * size), 1.0f / size}};
    Vec3 ahead = vec3_from_xy(vec3_xy(pass->lens.forward), 0);
    for (int i = 0; i < count; i++) {
        float texel_m = 2 * cascades[i].radius_m / size;
        Vec3 centre = vec3_add_scaled(pass->focus, ahead, cascades[i].ahead_m);
        Vec2 seen = {snap(vec3_dot(centre, axes.right), texel_m),
                     snap(vec3_dot(centre, axes.up), texel_m)};
        uniforms->cascades[i] = (vec4s){{seen.x, seen.y, 1 / cascades[i].radius_m, texel_m}};
        Vec3 eye = vec3_add_scaled(axes.eye, axes.right, seen.x - vec3_dot(axes.eye, axes.right));
        eye = vec3_add_scaled(eye, axes.up, seen.y - vec3_dot(axes.eye, axes.up));
        pass->shadow_lens = lens_create(&(LensOptions){.eye = eye,
                                                       .forward = axes.forward,
                                                       .half_size_m = cascades[i].radius_m,
                                                       .far_m = depth_m});
        glViewport(i * size, 0, size, size);
        draw_cascade(pass, pass->shadow_lens, with_scenery,
                     cascades == from_within ? i : maxi(i, 1));
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    pass->shadow_map = atlas->depth;
    pass->cascade_count = count;
}
