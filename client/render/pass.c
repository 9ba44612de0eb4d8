#include "client/render/pass.h"

#include "client/render/lamps.h"
#include "client/render/shadow_volume.h"
#include "client/render/sky.h"
#include "client/render/sprites.h"
#include "client/render/surface.h"

#define CUBE_MAP_REACH_M 40

Pass pass_secondary(const Pass *main, Lens lens, float height_px) {
    Pass pass = *main;
    Graphics *graphics = &pass.graphics;
    graphics->shadows = SHADOWS_OFF;
    graphics->pixel_lighting = graphics->detail_maps = graphics->bump_maps = SWITCH_OFF;
    graphics->skid_marks = graphics->particles = SWITCH_OFF;
    graphics->filter = FILTER_BILINEAR;
    graphics->ground_filter = mini(graphics->ground_filter, FILTER_BILINEAR);
    pass.lens = lens;
    pass.height_px = height_px;
    pass.gather.detail *= 0.3f;
    pass.gather.reach *= 0.5f;
    pass.gather.best_level = 1;
    pass.lamp_count = graphics->lights = 0;
    pass.water_count = NULL;
    pass.shade_grid = NULL;
    pass.shadow_map = pass.cube_map = pass.planar[PLANAR_ROAD] = pass.planar[PLANAR_WATER] = 0;
    return pass;
}

unsigned pass_all_marks(const Pass *pass) {
    return (pass->lamp_count > 0 ? MARK_LAMPS : 0) | (pass->shadow_map ? MARK_SHADOWS : 0) |
           (pass->cube_map ? MARK_CUBE_MAP : 0);
}

/* Whatever a lamp or the cube map reaches takes every mark, since each mixture of marks would be
 * one more program to compile for each kind of material. */
static unsigned mark_reach(const Pass *pass, Bounds bounds) {
    bool is_near = pass->cube_map && bounds_distance(bounds, pass->focus) < CUBE_MAP_REACH_M;
    for (int i = 0; i < pass->lamp_count && !is_near; i++)
        is_near = lamp_reaches(&pass->lamps[i], bounds);
    if (is_near)
        return pass_all_marks(pass);
    return pass->shadow_map && lens_sees(&pass->shadow_lens, bounds) ? MARK_SHADOWS : 0;
}

static unsigned mark_object(const Object *object, Bounds bounds, const void *context) {
    const Pass *pass = context;
    bool is_plain = pass->shade_grid && object->material &&
                    material_is_ground(&object->material->values) &&
                    shade_grid_is_plain(pass->shade_grid, bounds);
    return mark_reach(pass, bounds) | (is_plain ? MARK_PLAIN : 0);
}

void pass_begin(Pass *pass) {
    pass->uniforms.world_to_clip = pass->lens.matrix;
    pass->uniforms.eye = pass->lens.eye;
    device_set_view(pass->device, &pass->uniforms);
    pass->gather.lens = &pass->lens;
    pass->gather.context = pass;
    draw_list_fill(pass->list, pass->stage, &pass->gather);
}

static void draw_phase(const Pass *pass, Phase phase) {
    if (pass->graphics.wireframe)
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    surfaces_draw(pass, phase);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void pass_clear(const Pass *pass) {
    target_clear_depth();
    if (!pass->has_backdrop)
        return;
    vec4s color =
        pass->graphics.wireframe ? (vec4s){{0.03f, 0.04f, 0.07f}} : pass->uniforms.horizon;
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void pass_draw(Pass *pass) {
    pass->gather.mark = mark_object;
    pass_begin(pass);
    bool has_volumes = pass->graphics.shadows == SHADOWS_VOLUMES;
    if (has_volumes)
        shadow_volumes_exempt(true);
    draw_phase(pass, PHASE_MOVING);
    if (has_volumes)
        shadow_volumes_exempt(false);
    draw_phase(pass, PHASE_SCENERY);
    draw_phase(pass, PHASE_DECALS);
    sprites_draw_ground(pass);
    if (has_volumes)
        shadow_volumes_draw(pass);
    if (pass->has_backdrop && pass->graphics.sky == SWITCH_ON && !pass->graphics.wireframe)
        sky_draw(pass);
    draw_phase(pass, PHASE_FADING);
    /* A ghost's depth goes first, so that only its nearest surface shows. */
    glColorMask(false, false, false, false);
    draw_phase(pass, PHASE_GHOSTS);
    glColorMask(true, true, true, true);
    draw_phase(pass, PHASE_GHOSTS);
    draw_phase(pass, PHASE_GLASS);
    sprites_draw_airborne(pass);
}
