#include "client/render/display.h"

#include "common/base/memory.h"

struct Display {
    SDL_Window *window;
    SDL_GLContext context;
    bool off_screen;
};

static void request_context(bool debug) {
    const int attributes[][2] = {
        {SDL_GL_CONTEXT_MAJOR_VERSION, 3},
        {SDL_GL_CONTEXT_MINOR_VERSION, 3},
        {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE},
        {SDL_GL_CONTEXT_FLAGS, debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0},
        {SDL_GL_RED_SIZE, 8},
        {SDL_GL_GREEN_SIZE, 8},
        {SDL_GL_BLUE_SIZE, 8},
        {SDL_GL_DEPTH_SIZE, 24},
        {SDL_GL_STENCIL_SIZE, 8},
    };
    for (int i = 0; i < COUNT_OF(attributes); i++)
        SDL_GL_SetAttribute((SDL_GLattr)attributes[i][0], attributes[i][1]);
}

Display *display_open(const DisplayOptions *options, Error *error) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        error_format(error, "no usable OpenGL: video did not start: %s", SDL_GetError());
        return NULL;
    }
    request_context(options->debug);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (options->hidden ? SDL_WINDOW_HIDDEN : 0) |
                   (options->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    Display *display = memory_alloc(1, sizeof *display);
    display->window =
        SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         options->width, options->height, flags);
    if (display->window)
        display->context = SDL_GL_CreateContext(display->window);
    if (!display->context) {
        error_format(error,
                     "no usable OpenGL: %s. Chicane needs OpenGL 3.3, from a graphics driver or "
                     "from Mesa's software renderer (libgl1-mesa-dri)",
                     SDL_GetError());
        display_close(display);
        return NULL;
    }
    display->off_screen = options->hidden || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
    return display;
}

void display_close(Display *display) {
    if (!display)
        return;
    if (display->context)
        SDL_GL_DeleteContext(display->context);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(display);
}

SDL_Window *display_window(const Display *display) {
    return display->window;
}

void display_size(const Display *display, int *width, int *height) {
    SDL_GL_GetDrawableSize(display->window, width, height);
}

bool display_is_off_screen(const Display *display) {
    return display->off_screen;
}

void display_swap(Display *display, bool vsync) {
    if (SDL_GL_GetSwapInterval() != vsync)
        SDL_GL_SetSwapInterval(vsync);
    SDL_GL_SwapWindow(display->window);
}
