/* A view: the passes that prepare its shadows and reflections, and then its own. */
#include <malloc.h>

#include "client/render/frame.h"
#include "client/render/lamps.h"
#include "client/render/light_map.h"
#include "client/render/shadow_map.h"

#define FAR_M 30000

static Rect view_area(const Renderer *renderer, const Viewpoint *view) {
    Rect area = view->area.width > 0 ? view->area : renderer_area(renderer);
    return (Rect){roundf(area.x), roundf(area.y), maxf(roundf(area.width), 1),
                  maxf(roundf(area.height), 1)};
}

static Lens view_lens(const Renderer *renderer, const Viewpoint *view) {
    Rect area = view_area(renderer, view);
    return lens_create(&(LensOptions){
        view->eye, view->forward, view->up,
        .fov_y_deg = view->fov_y_deg > 0 ? view->fov_y_deg : renderer->graphics.fov_y_deg,
        .aspect = area.width / area.height, .near_m = view->near_m > 0 ? view->near_m : 0.3f,
        .far_m = FAR_M, .flipped = view->kind == VIEW_MIRROR});
}

bool renderer_project(const Renderer *renderer, const Viewpoint *viewpoint, Vec3 point,
                      Vec2 *pixel) {
    Lens lens = view_lens(renderer, viewpoint);
    Rect area = view_area(renderer, viewpoint);
    Vec2 projected;
    if (!lens_project(&lens, point, &projected))
        return false;
    *pixel = (Vec2){area.x + area.width * (1 + projected.x) / 2,
                    area.y + area.height * (1 - projected.y) / 2};
    return true;
}

/* Without a focus, takes the followed model's place, or a point a little ahead and below. */
static void find_focus(Pass *pass, const Viewpoint *view) {
    Vec3 normal = view->focus_normal;
    pass->focus = view->focus;
    if (vec3_length(normal) == 0) {
        normal = (Vec3){0, 0, 1};
        pass->focus =
            vec3_add(vec3_add_scaled(view->eye, pass->lens.forward, 6), (Vec3){0, 0, -1.5f});
        const Objects *moving = &pass->stage->objects[KEPT_FRAME];
        for (int i = 0; i < moving->count; i++)
            if (moving->items[i].followed)
                pass->focus = moving->items[i].transform.origin;
    }
    normal = vec3_normalize(normal);
    pass->road = (Plane){normal, -vec3_dot(normal, pass->focus)};
    pass->uniforms.road_plane = vec4_from(normal, pass->road.offset);
}

static Pass create_pass(Renderer *renderer, Stage *stage, const Viewpoint *view) {
    const Graphics *graphics = &renderer->graphics;
    Pass pass = {.stage = stage,
                 .device = &renderer->device,
                 .list = &renderer->list,
                 .graphics = *graphics,
                 .lens = view_lens(renderer, view),
                 .height_px = view_area(renderer, view).height,
                 .velocity = view->velocity,
                 .has_backdrop = view->kind != VIEW_INSET};
    /* A long lens brings things closer, and must find their detail there. */
    float zoom = maxf(0.45f / pass.lens.tan_half_fov, 1);
    bool has_levels = graphics->lod == SWITCH_ON && view->kind != VIEW_INSET;
    pass.gather = (Gather){.eye = view->eye,
                           .detail = has_levels ? graphics->detail * zoom : INFINITY,
                           .reach = sqrtf(graphics->detail * zoom),
                           .everything = graphics->culling == SWITCH_OFF,
                           .scenery = true,
                           .moving = true,
                           .divides = renderer->device.is_software,
                           .time_s = stage->time_s};
    stage_describe_sky(stage, &pass.uniforms);
    pass.uniforms.exposure = graphics->exposure;
    if (graphics->fog == SWITCH_OFF || view->kind == VIEW_INSET)
        pass.uniforms.fog_density = 0;
    find_focus(&pass, view);
    return pass;
}

static void update_light_map(Pass *pass, BakeEffort effort) {
    if (pass->graphics.light_map == SWITCH_ON)
        light_map_update(pass->stage->light_map, pass, effort);
}

static void draw_lines(const Pass *pass) {
    for (int i = 0; i < pass->stage->lines.count; i++)
        *ARRAY_PUSH(pass->device->flat) = pass->stage->lines.items[i];
    device_set_state(MIX_STRAIGHT, DEPTH_NONE);
    device_draw_flat(pass->device, GL_LINES, 0, &pass->lens.matrix);
}

static void prepare_main(Renderer *renderer, Pass *pass, Rect area) {
    const Graphics *graphics = &pass->graphics;
    bool settled = renderer->frame.settled && !pass->is_warming;
    update_light_map(pass, settled ? BAKE_ALL : BAKE_A_PIECE);
    lamps_choose(pass);
    if (graphics->cube_maps == SWITCH_ON)
        cube_map_update(&renderer->cube_map, pass, settled);
    if (graphics->reflections == SWITCH_ON)
        planar_draw(&renderer->planar, pass, (int)area.width, (int)area.height,
                    renderer->frame.elapsed_s > 0 && !renderer->frame.capture);
    if (graphics->shadows == SHADOWS_MAPS)
        shadow_map_draw(&renderer->shadow_atlas, pass);
}

static void draw_main(Renderer *renderer, Pass *pass, const Viewpoint *view) {
    const Graphics *graphics = &pass->graphics;
    Rect area = view_area(renderer, view);
    prepare_main(renderer, pass, area);

    Post *post = &renderer->post;
    bool has_post = post_is_needed(graphics, view);
    Vec2 corner = {0};
    if (has_post) {
        post_begin(post, graphics, (int)area.width, (int)area.height);
    } else {
        frame_bind(renderer, area, true);
        corner = (Vec2){area.x, renderer_area(renderer).height - area.y - area.height};
    }
    pass->uniforms.viewport =
        (vec4s){{1 / area.width, 1 / area.height, -corner.x / area.width, -corner.y / area.height}};
    pass->gather.fades = true;
    if (!pass->is_warming) /* clearing only part of the picture would take a program of its own */
        pass_clear(pass);
    pass_draw(pass);
    if (graphics->lens_flare == SWITCH_ON && !graphics->wireframe)
        flare_draw(&renderer->flare, pass, has_post ? post->scene.format.samples : 1,
                   renderer->frame.settled || renderer->frame.capture);
    if (has_post) {
        float weight = post_blend_weight(graphics, &renderer->frame, view);
        /* When frames come so slowly that nothing of the last would show, there is none to keep. */
        bool is_slow = renderer->frame.elapsed_s > 6 * graphics->motion_blur_s;
        bool accumulate = view->samples > 1 || (graphics->motion_blur == SWITCH_ON && !is_slow);
        GLuint picture = post_process(post, pass, accumulate, weight);
        frame_bind(renderer, area, true);
        post_show(post, pass, picture);
    }
    draw_lines(pass);
    pass->stage->last_eye = view->eye;
    pass->stage->last_detail = pass->gather.detail;
}

static void draw_other(Renderer *renderer, Pass *pass, const Viewpoint *view) {
    update_light_map(pass, view->kind == VIEW_INSET ? BAKE_ALL : BAKE_NOTHING);
    if (view->kind == VIEW_MIRROR) {
        *pass = pass_secondary(pass, pass->lens, pass->height_px);
        pass->gather.without_followed = true;
    } else {
        lamps_choose(pass);
    }
    frame_bind(renderer, view_area(renderer, view), true);
    pass_clear(pass);
    pass_draw(pass);
}

void renderer_draw(Renderer *renderer, Stage *stage, const Viewpoint *viewpoint) {
    canvas_flush(renderer);
    Pass pass = create_pass(renderer, stage, viewpoint);
    if (viewpoint->kind == VIEW_MAIN)
        draw_main(renderer, &pass, viewpoint);
    else
        draw_other(renderer, &pass, viewpoint);
}

void stage_warm(Stage *stage) {
    Viewpoint view = {.area = {0, 0, 1, 1}, .eye = {0, 0, 1e4f}, .forward = {0, 0, 1}};
    canvas_flush(stage->renderer);
    Pass pass = create_pass(stage->renderer, stage, &view);
    pass.is_warming = pass.gather.everything = true;
    pass.gather.reach = pass.gather.detail = INFINITY;
    draw_main(stage->renderer, &pass, &view);
    /* The list has grown to hold the whole stage, which no view will need; and the race will not
     * need the compiler's tables, which are 6 MiB in Mesa. */
    draw_list_free(pass.list);
    *pass.list = (DrawList){0};
    if (epoxy_has_gl_extension("GL_ARB_ES2_compatibility"))
        glReleaseShaderCompiler();
    malloc_trim(0);
}
