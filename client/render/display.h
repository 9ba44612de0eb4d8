/* The window and its OpenGL 3.3 core context. With no display it is an off-screen one. */
#pragma once

#include <SDL.h>

#include "common/base/error.h"

typedef struct Display Display;

typedef struct {
    const char *title;
    int width, height;
    bool full_screen;
    bool hidden; /* for work that only writes files */
    bool debug;  /* collect OpenGL's errors for renderer_gl_error */
} DisplayOptions;

/* Starts SDL's video, and says what is lacking if there is no usable OpenGL. */
Display *display_open(const DisplayOptions *options, Error *error);
/* NULL is allowed. */
void display_close(Display *display);

SDL_Window *display_window(const Display *display);
/* In pixels, which on a dense screen are more than the window's units. */
void display_size(const Display *display, int *width, int *height);
/* Whether nobody can see it: it is hidden, or there is no display. */
bool display_is_off_screen(const Display *display);
/* Shows the frame. */
void display_swap(Display *display, bool vsync);
