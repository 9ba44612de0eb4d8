#include "client/render/post.h"

float post_blend_weight(const Graphics *graphics, const FrameOptions *frame,
                        const Viewpoint *view) {
    if (view->samples > 1)
        return 1.0f / (view->sample + 1);
    if (frame->settled || frame->elapsed_s <= 0)
        return 1;
    /* Old light decays with time, not with frames, so a trail is as long at any frame rate. */
    return 1 - expf(-frame->elapsed_s / graphics->motion_blur_s);
}

bool post_is_needed(const Graphics *graphics, const Viewpoint *view) {
    return graphics->anti_aliasing != SMOOTHING_OFF || graphics->bloom == SWITCH_ON ||
           graphics->motion_blur == SWITCH_ON || view->samples > 1;
}

void post_begin(Post *post, const Graphics *graphics, int width, int height) {
    target_prepare(&post->scene,
                   (TargetFormat){width, height, GL_RGBA8, GL_DEPTH24_STENCIL8,
                                  graphics->anti_aliasing == SMOOTHING_SAMPLES ? 4 : 1});
    target_bind(&post->scene);
}

static GLuint merge_samples(Post *post) {
    TargetFormat format = post->scene.format;
    if (format.samples == 1)
        return post->scene.color;
    target_prepare(&post->merged, (TargetFormat){format.width, format.height, GL_RGBA8});
    target_copy(&post->scene, &post->merged);
    return post->merged.color;
}

static GLuint add_to_history(Post *post, Device *device, GLuint picture, float weight) {
    TargetFormat format = {post->scene.format.width, post->scene.format.height, GL_RGBA16};
    if (target_prepare(&post->history, format) || !post->has_history)
        weight = 1;
    target_bind(&post->history);
    device_set_state(weight < 1 ? MIX_STRAIGHT : MIX_NONE, DEPTH_NONE);
    glBlendColor(0, 0, 0, weight);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    device_draw_post(device, 0, picture, (vec4s){{0}});
    return post->history.color;
}

static void prepare_glow(Post *post, const Pass *pass, GLuint picture) {
    TargetFormat whole = post->scene.format;
    TargetFormat format = {maxi(whole.width / 4, 1), maxi(whole.height / 4, 1), GL_RGBA8};
    target_prepare(&post->glow[0], format);
    target_prepare(&post->glow[1], format);
    device_set_state(MIX_NONE, DEPTH_NONE);
    target_bind(&post->glow[0]);
    float threshold = lerpf(0.86f, 0.45f, pass->uniforms.darkness * pass->uniforms.darkness);
    device_draw_post(pass->device, FEATURE_BRIGHT, picture,
                     (vec4s){{1.0f / whole.width, 1.0f / whole.height, threshold}});
    /* Across and down, twice, with steps that are the same part of any picture. */
    for (int i = 0; i < 4; i++) {
        float step = i < 2 ? 0.005f : 0.012f;
        target_bind(&post->glow[(i + 1) % 2]);
        device_draw_post(
            pass->device, FEATURE_BLUR, post->glow[i % 2].color,
            (vec4s){{i % 2 ? 0 : step * whole.height / whole.width, i % 2 ? step : 0}});
    }
}

GLuint post_process(Post *post, const Pass *pass, bool accumulate, float weight) {
    GLuint picture = merge_samples(post);
    if (accumulate)
        picture = add_to_history(post, pass->device, picture, weight);
    post->has_history = accumulate;
    if (pass->graphics.bloom == SWITCH_ON)
        prepare_glow(post, pass, picture);
    return picture;
}

void post_show(const Post *post, const Pass *pass, GLuint picture) {
    device_set_state(MIX_NONE, DEPTH_NONE);
    texture_bind(UNIT_SECOND, post->glow[0].color);
    unsigned features = (pass->graphics.bloom == SWITCH_ON ? FEATURE_BLOOM : 0) |
                        (pass->graphics.anti_aliasing == SMOOTHING_EDGES ? FEATURE_EDGES : 0);
    device_draw_post(pass->device, features, picture,
                     (vec4s){{1.0f / post->scene.format.width, 1.0f / post->scene.format.height,
                              lerpf(0.4f, 1.3f, pass->uniforms.darkness)}});
}

void post_free(Post *post) {
    Target *targets[] = {&post->scene, &post->merged, &post->history, &post->glow[0],
                         &post->glow[1]};
    for (int i = 0; i < COUNT_OF(targets); i++)
        target_free(targets[i]);
}
