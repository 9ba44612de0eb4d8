#include "client/render/frame.h"

static void GLAPIENTRY note_gl_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *text, const void *context) {
    (void)source, (void)id, (void)severity, (void)length;
    Error *error = (Error *)context;
    if (!*error->text && (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR))
        error_format(error, "OpenGL: %s", text);
}

static void listen_for_errors(Renderer *renderer) {
    GLint flags;
    glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    if (flags & GL_CONTEXT_FLAG_DEBUG_BIT && epoxy_has_gl_extension("GL_KHR_debug")) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(note_gl_message, &renderer->gl_error);
        renderer->is_listening = true;
    }
}

Renderer *renderer_create(Display *display, Error *error) {
    Renderer *renderer = memory_alloc(1, sizeof *renderer);
    renderer->display = display;
    if (!device_open(&renderer->device, error)) {
        free(renderer);
        return NULL;
    }
    listen_for_errors(renderer);
    Graphics defaults = graphics_defaults();
    renderer_begin(renderer, &(FrameOptions){&defaults});
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer)
        return;
    glDeleteSync(renderer->frame_fence);
    post_free(&renderer->post);
    flare_free(&renderer->flare);
    planar_free(&renderer->planar);
    cube_map_free(&renderer->cube_map);
    target_free(&renderer->shadow_atlas);
    target_free(&renderer->captured);
    draw_list_free(&renderer->list);
    device_close(&renderer->device);
    if (renderer->is_listening)
        glDebugMessageCallback(NULL, NULL);
    free(renderer);
}

Device *renderer_device(Renderer *renderer) {
    return &renderer->device;
}

const char *renderer_name(const Renderer *renderer) {
    return renderer->device.name;
}

bool renderer_take_message(Renderer *renderer, Error *message) {
    return shaders_take_error(renderer->device.shaders, message) ||
           library_take_message(renderer->device.library, message);
}

bool renderer_gl_error(Renderer *renderer, Error *error) {
    GLenum code = glGetError();
    if (code != GL_NO_ERROR && !*renderer->gl_error.text)
        error_format(&renderer->gl_error, "OpenGL error 0x%x", code);
    *error = renderer->gl_error;
    renderer->gl_error.text[0] = '\0';
    return *error->text != '\0';
}

const Model *renderer_model(Renderer *renderer, const char *name, const char *folder) {
    const Geometry *geometry = library_model(renderer->device.library, name, folder);
    return geometry ? geometry->model : NULL;
}

const Model *renderer_shape(Renderer *renderer, CollisionShape shape) {
    return library_shape(renderer->device.library, shape)->model;
}

void renderer_begin(Renderer *renderer, const FrameOptions *options) {
    Device *device = &renderer->device;
    renderer->frame = *options;
    renderer->graphics = graphics_resolve(options->graphics, device->is_software);
    shaders_set_light_count(device->shaders, renderer->graphics.lights);
    device->statistics = (RenderStatistics){0};
    renderer->is_clipped = false;

    TargetFormat *window = &renderer->window.format;
    display_size(renderer->display, &window->width, &window->height);
    renderer->target = &renderer->window;
    /* A window's own pixels are undefined where it is hidden, so they cannot be read back. */
    if (options->capture || display_is_off_screen(renderer->display)) {
        target_prepare(&renderer->captured,
                       (TargetFormat){options->width > 0 ? options->width : window->width,
                                      options->height > 0 ? options->height : window->height,
                                      GL_RGBA8, GL_DEPTH24_STENCIL8});
        renderer->target = &renderer->captured;
    }
}

Rect renderer_area(const Renderer *renderer) {
    return (Rect){0, 0, renderer->target->format.width, renderer->target->format.height};
}

const Graphics *renderer_graphics(const Renderer *renderer) {
    return &renderer->graphics;
}

void frame_bind(const Renderer *renderer, Rect area, bool fit) {
    const TargetFormat *format = &renderer->target->format;
    int left = round_to_int(area.x), bottom = format->height - round_to_int(area.y + area.height);
    int width = maxi(round_to_int(area.width), 0), height = maxi(round_to_int(area.height), 0);
    target_bind(renderer->target);
    if (fit)
        glViewport(left, bottom, width, height);
    if (left != 0 || bottom != 0 || width != format->width || height != format->height) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(left, bottom, width, height);
    }
}

void renderer_read(Renderer *renderer, Image *image) {
    canvas_flush(renderer);
    int width = renderer->target->format.width, height = renderer->target->format.height;
    if (image->width != width || image->height != height) {
        image_free(image);
        *image = image_create(width, height);
    }
    target_bind(renderer->target);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    /* OpenGL's rows run upward, and blending leaves its alpha meaningless. */
    for (int y = 0; y < (height + 1) / 2; y++)
        for (int x = 0; x < width; x++) {
            Rgba *upper = &image->pixels[y * width + x];
            Rgba *lower = &image->pixels[(height - 1 - y) * width + x];
            upper->a = lower->a = 255;
            Rgba swapped = *upper;
            *upper = *lower;
            *lower = swapped;
        }
}

/* Stops frames from piling up where no swap does, and like a swap lets one be drawn while the next
 * is prepared. */
static void wait_for_last_frame(Renderer *renderer) {
    GLsync last = renderer->frame_fence;
    renderer->frame_fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (last)
        glClientWaitSync(last, 0, UINT64_MAX);
    glDeleteSync(last);
}

void renderer_end(Renderer *renderer) {
    canvas_flush(renderer);
    renderer->last_statistics = renderer->device.statistics;
    if (display_is_off_screen(renderer->display)) {
        wait_for_last_frame(renderer);
        return;
    }
    if (renderer->target != &renderer->window)
        target_copy(renderer->target, &renderer->window);
    display_swap(renderer->display, renderer->graphics.vsync);
}

RenderStatistics renderer_statistics(const Renderer *renderer) {
    return renderer->last_statistics;
}
