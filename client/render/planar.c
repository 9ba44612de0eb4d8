#include "client/render/planar.h"

#include "client/render/surface.h"

/* The plane of the nearest water in view; false if there is none. */
static bool find_water(const Pass *pass, Plane *plane) {
    float nearest_m = INFINITY;
    for (int kept = 0; kept < KEPT_FRAME; kept++)
        for (int i = 0; i < pass->stage->objects[kept].count; i++) {
            const Object *object = &pass->stage->objects[kept].items[i];
            if (!object->material || object->material->values.kind != MATERIAL_WATER ||
                !(pass->gather.everything || lens_sees(&pass->lens, object->bounds)))
                continue;
            float distance_m = bounds_distance(object->bounds, pass->lens.eye);
            if (distance_m < nearest_m)
                *plane = (Plane){{0, 0, 1}, -object->bounds.high.z};
            nearest_m = minf(nearest_m, distance_m);
        }
    return nearest_m < INFINITY;
}

/* Marks the pixels of one kind of surface, and leaves the stencil test passing only there. */
static void draw_mask(const Pass *view, MaterialKind kind) {
    Pass pass = *view;
    pass.gather.moving = false;
    pass.gather.skipped_kinds = ~(1u << kind);
    pass_begin(&pass);
    device_set_state(MIX_NONE, DEPTH_NONE);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glColorMask(false, false, false, false);
    casters_draw(&pass, false);
    casters_draw(&pass, true);
    glColorMask(true, true, true, true);
    glStencilFunc(GL_EQUAL, 1, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
}

static void draw_mirrored(Target *target, const Pass *view, MaterialKind kind, Plane plane,
                          TargetFormat format) {
    target_prepare(target, format);
    target_bind(target);
    /* Ripples look a little outside the mask, and should find the colour of the distance. */
    vec4s haze = glms_vec4_scale(view->uniforms.horizon, 0.6f);
    glClearColor(haze.x, haze.y, haze.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    target_clear_depth();
    draw_mask(view, kind);
    Pass pass = pass_secondary(view, lens_reflect(&view->lens, plane), format.height);
    pass.gather.skipped_kinds = 1u << MATERIAL_WATER | 1u << MATERIAL_ROAD;
    pass_draw(&pass);
    glDisable(GL_STENCIL_TEST);
}

/* Water is often within the lens's view and yet wholly behind the land. */
static void check_water(Planar *planar, Pass *pass, bool follows_on) {
    GLuint samples;
    if (!follows_on || vec3_dot(pass->lens.forward, planar->last_forward) < 0.95f)
        planar->is_water_hidden = planar->water_count.is_pending = false;
    else if (sample_count_take(&planar->water_count, false, &samples))
        planar->is_water_hidden = samples == 0;
    planar->last_forward = pass->lens.forward;
    if (!planar->water_count.is_pending)
        pass->water_count = &planar->water_count;
}

void planar_draw(Planar *planar, Pass *pass, int width, int height, bool follows_on) {
    TargetFormat format = {maxi(width / 2, 1), maxi(height / 2, 1), GL_RGBA8, GL_DEPTH24_STENCIL8};
    Plane water;
    check_water(planar, pass, follows_on);
    if (find_water(pass, &water) && plane_distance(water, pass->lens.eye) > 0) {
        if (!planar->is_water_hidden)
            draw_mirrored(&planar->mirrored[PLANAR_WATER], pass, MATERIAL_WATER, water, format);
        pass->planar[PLANAR_WATER] = planar->mirrored[PLANAR_WATER].color;
    }
    if (!pass->stage->wet || plane_distance(pass->road, pass->lens.eye) <= 0)
        return;
    draw_mirrored(&planar->mirrored[PLANAR_ROAD], pass, MATERIAL_ROAD, pass->road, format);
    /* A wet road is rough, and draws every light out into a streak. */
    format.depth = 0;
    target_prepare(&planar->smeared, format);
    target_bind(&planar->smeared);
    device_set_state(MIX_NONE, DEPTH_NONE);
    device_draw_post(pass->device, FEATURE_BLUR, planar->mirrored[PLANAR_ROAD].color,
                     (vec4s){{0, 0.0045f}});
    pass->planar[PLANAR_ROAD] = planar->smeared.color;
}

void planar_free(Planar *planar) {
    for (int i = 0; i < PLANAR_KINDS; i++)
        target_free(&planar->mirrored[i]);
    target_free(&planar->smeared);
    sample_count_free(&planar->water_count);
}
