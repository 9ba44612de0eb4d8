#include "client/render/bake.h"

#include "client/render/lamps.h"
#include "client/render/shadow_map.h"
#include "client/render/surface.h"

enum { MAX_LAMPS = 128 }; /* on one piece, so that no scene can stall a frame for minutes */

#define LAMP_CLEARANCE_M 1.0f /* what is nearer is the lamp's own housing */

typedef struct {
    Lens lens;
    float near_m, far_m;
    const Lamp *lamp; /* NULL for the sun */
    Bounds lit;       /* holds the lamp and the part of the piece that it can reach */
} LightView;

/* The same whatever the view and the time, so that pieces agree at their edges. */
static Pass baking_pass(const Pass *view, Lens lens, Vec3 centre, int level) {
    Pass pass = *view;
    pass.lens = lens;
    pass.graphics.filter = FILTER_BILINEAR;
    pass.gather = (Gather){.eye = vec3_add_scaled(centre, view->stage->sun_direction, 1e4f),
                           .detail = INFINITY,
                           .reach = INFINITY,
                           .best_level = level,
                           .scenery = true};
    return pass;
}

static void draw_casters(Oven *oven, const Pass *view, const LightView *light, Vec3 centre) {
    Pass pass =
        baking_pass(view, light->lens, centre, view->graphics.quality == QUALITY_LOW ? 2 : 1);
    pass.gather.casters_only = true;
    pass.gather.skipped_kinds = 1u << MATERIAL_WATER | 1u << MATERIAL_ROAD;
    if (light->lamp) {
        pass.gather.within = &light->lit;
        pass.gather.best_level = LOD_LEVELS - 1;
        pass.gather.skipped_kinds |= 1u << MATERIAL_GROUND;
    }
    pass_begin(&pass);
    target_bind(&oven->light_view);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    target_clear_depth();
    device_set_state(MIX_NONE, DEPTH_WRITE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2.5f, 4);
    glColorMask(false, false, false, false);
    casters_draw(&pass, false);
    glColorMask(true, true, true, true);
    glDisable(GL_POLYGON_OFFSET_FILL);
    /* Tints multiply, and alpha keeps the depth of the nearest. */
    device_set_state(MIX_STRAIGHT, DEPTH_TEST);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MIN);
    casters_draw(&pass, true);
    glBlendEquation(GL_FUNC_ADD);
}

static Lens lens_from_above(Bounds area) {
    Vec3 centre = bounds_centre(area);
    return lens_create(&(LensOptions){.eye = {centre.x, centre.y, area.high.z + 1},
                                      .forward = {0, 0, -1},
                                      .half_size_m = (area.high.x - area.low.x) / 2,
                                      .far_m = area.high.z - area.low.z + 2});
}

static void confine(Bounds part, Bounds area, int size_px) {
    float scale = size_px / (area.high.x - area.low.x);
    Vec3 low = vec3_scale(vec3_sub(part.low, area.low), scale);
    Vec3 size = vec3_scale(vec3_sub(part.high, part.low), scale);
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)low.x, (int)low.y, (int)size.x + 2, (int)size.y + 2);
}

static void draw_ground(Oven *oven, const Pass *view, const LightView *light, Bounds area) {
    Pass pass = baking_pass(view, lens_from_above(area), bounds_centre(area), 0);
    pass.gather.skipped_kinds = 1u << MATERIAL_OBJECT | 1u << MATERIAL_WATER;
    pass.gather.within = light->lamp ? &light->lit : NULL;
    pass.uniforms.lamps[0] = light->lamp ? lamp_uniforms(light->lamp) : (LampUniforms){0};
    pass_begin(&pass);
    target_bind(&oven->piece);
    if (light->lamp) {
        confine(light->lit, area, oven->piece.format.width);
        /* The sun's pass left the depth of the topmost ground. */
        device_set_state(MIX_STRAIGHT, DEPTH_TEST);
        glBlendFunc(GL_ONE, GL_ONE);
    } else {
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        target_clear_depth();
        device_set_state(MIX_NONE, DEPTH_WRITE);
    }
    if (!shaders_use(pass.device->shaders, PROGRAM_BAKE, light->lamp ? FEATURE_LIGHTS : 0))
        return;
    shaders_set(pass.device->shaders, UNIFORM_MATRIX, light->lens.matrix.raw[0], 4);
    shaders_set(pass.device->shaders, UNIFORM_OPTIONS, (float[4]){light->near_m, light->far_m}, 1);
    texture_bind(UNIT_IMAGE, oven->light_view.depth);
    texture_bind(UNIT_SECOND, oven->light_view.color);
    for (int i = 0; i < pass.list->batches.count; i++) {
        const Batch *batch = &pass.list->batches.items[i];
        if (batch->phase == PHASE_SCENERY && batch->material->values.decal == 0)
            draw_list_draw(pass.list, pass.device, batch, false);
    }
}

static LightView lamp_view(const Lamp *lamp, Bounds area) {
    bool is_spot = lamp->values.kind == LIGHT_SPOT;
    LightView view = {
        .near_m = LAMP_CLEARANCE_M, .far_m = lamp->values.range_m + LAMP_CLEARANCE_M, .lamp = lamp};
    view.lit = bounds_add_point(bounds_intersection(lamp_bounds(lamp), area), lamp->position);
    view.lens = lens_create(
        &(LensOptions){.eye = lamp->position,
                       .forward = is_spot ? lamp->direction : (Vec3){0, 0, -1},
                       .fov_y_deg = is_spot ? minf(lamp->values.cone_deg + 4, 150) : 150,
                       .aspect = 1,
                       .near_m = view.near_m,
                       .far_m = view.far_m});
    return view;
}

static void add_light(Oven *oven, const Pass *pass, LightView light, Bounds area) {
    draw_casters(oven, pass, &light, bounds_centre(area));
    draw_ground(oven, pass, &light, area);
}

GLuint oven_bake(Oven *oven, const Pass *pass, Bounds area, int size_px) {
    const Stage *stage = pass->stage;
    int view_px = size_px * 5 / 4;
    target_prepare(&oven->light_view,
                   (TargetFormat){view_px, view_px, GL_RGBA16, GL_DEPTH_COMPONENT32F});
    target_prepare(&oven->piece,
                   (TargetFormat){size_px, size_px, GL_RGBA16F, GL_DEPTH_COMPONENT32F});
    float radius_m = 1.03f * bounds_radius(area);
    add_light(
        oven, pass,
        (LightView){sun_lens(stage, bounds_centre(area), radius_m), 0, sun_lens_depth_m(radius_m)},
        area);
    int count = 0;
    for (int kept = 0; kept < KEPT_FRAME; kept++)
        for (int i = 0; i < stage->lamps[kept].count; i++) {
            const Lamp *lamp = &stage->lamps[kept].items[i];
            if (lamp_is_baked(stage, lamp) && lamp_reaches(lamp, area) && count++ < MAX_LAMPS)
                add_light(oven, pass, lamp_view(lamp, area), area);
        }
    return oven->piece.color;
}

void oven_free(Oven *oven) {
    target_free(&oven->light_view);
    target_free(&oven->piece);
}
