/* What a renderer holds, shared by the files that draw a frame: renderer.c, view.c and canvas.c. */
#pragma once

#include "client/render/cube_map.h"
#include "client/render/planar.h"
#include "client/render/post.h"
#include "client/render/sky.h"

struct Renderer {
    Display *display;
    Device device;
    DrawList list;
    Error gl_error;
    bool is_listening; /* to OpenGL's debug messages */
    RenderStatistics last_statistics;

    FrameOptions frame;
    Graphics graphics;
    Target window, captured;
    const Target *target; /* one of those two */
    GLsync frame_fence;   /* passed when the last frame off screen is finished */

    Target shadow_atlas;
    CubeMap cube_map;
    Planar planar;
    Flare flare;
    Post post;

    /* Of the canvas's triangles, which wait in device.flat. */
    GLuint canvas_texture;
    bool is_clipped;
    Rect clip;
};

/* Binds the frame, confined to an area, and with `fit` makes that the viewport too. */
void frame_bind(const Renderer *renderer, Rect area, bool fit);
/* Draws the triangles that are waiting. */
void canvas_flush(Renderer *renderer);
