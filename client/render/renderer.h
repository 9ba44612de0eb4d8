/* The renderer: frames, the views drawn in them, and the files that they share. A frame is
 *
 *     renderer_begin(renderer, &(FrameOptions){.graphics = graphics, .elapsed_s = elapsed_s});
 *     stage_begin(stage, time_s);
 *     stage_draw_model(stage, &car);                  and whatever else moves
 *     renderer_draw(renderer, stage, &viewpoint);     and more for a mirror or an inset
 *     canvas_quad(renderer, &quad);                   2D and views appear in the order given
 *     renderer_end(renderer);
 *
 * Pixels count from the top left. */
#pragma once

#include "client/content/model.h"
#include "client/render/display.h"
#include "client/render/graphics.h"

typedef struct Renderer Renderer;
typedef struct Stage Stage;

typedef struct {
    float x, y, width, height;
} Rect;

/* Fails if the shaders are not installed. */
Renderer *renderer_create(Display *display, Error *error);
/* Free its stages and textures first. NULL is allowed. */
void renderer_free(Renderer *renderer);

/* OpenGL's name for the device. */
const char *renderer_name(const Renderer *renderer);
/* Takes the next thing that the user should be told once, such as a missing file. */
bool renderer_take_message(Renderer *renderer, Error *message);
/* Takes the first OpenGL error since the last call. */
bool renderer_gl_error(Renderer *renderer, Error *error);

/* A model by the name that a scene gives it, loaded once and kept, but for its meshes and images.
 * `folder` is as for path_find_content. One that is missing or broken gives NULL, and one message.
 */
const Model *renderer_model(Renderer *renderer, const char *name, const char *folder);
/* A white shape one unit across, about the origin, to stand in for a model. */
const Model *renderer_shape(Renderer *renderer, CollisionShape shape);

typedef struct {
    const Graphics *graphics;
    float elapsed_s;   /* of the scene's time since the last frame, for motion blur; 0 at a cut */
    bool capture;      /* renderer_read will be called */
    int width, height; /* of a captured frame; 0 is the window's */
    /* Finishes at once the work that is otherwise spread over frames, so that the picture does not
     * depend on those before it. For screenshots, and a video's first frame. */
    bool settled;
} FrameOptions;

void renderer_begin(Renderer *renderer, const FrameOptions *options);
/* The frame's whole area. */
Rect renderer_area(const Renderer *renderer);
/* The frame's settings, with nothing left to "auto". */
const Graphics *renderer_graphics(const Renderer *renderer);

typedef enum {
    VIEW_MAIN,   /* has every effect; one to a frame */
    VIEW_MIRROR, /* flipped left to right, with less detail and no costly effects */
    VIEW_INSET,  /* no sky or fog: drawn over what is there, as a car in a menu */
} ViewKind;

typedef struct {
    ViewKind kind;
    Rect area; /* all zero is the whole frame */
    Vec3 eye, forward;
    Vec3 up;         /* all zero is z */
    float fov_y_deg; /* 0 is Graphics.FovY */
    float near_m;    /* 0 is 0.3; a cockpit needs less */
    Vec3 velocity;   /* of the eye, which slants the rain */
    /* The road beneath the followed car and its normal: the plane in which a wet road mirrors, and
     * the place for the sharpest shadows and the cube map. With no normal, a guess is made. */
    Vec3 focus, focus_normal;
    /* For true motion blur, draw the main view `samples` times in one frame, at times spread over
     * the shutter, with `sample` counting from 0. The last leaves their mean. */
    int sample, samples;
} Viewpoint;

void renderer_draw(Renderer *renderer, Stage *stage, const Viewpoint *viewpoint);

/* Where a point appears in the frame; false if it is behind the eye. */
bool renderer_project(const Renderer *renderer, const Viewpoint *viewpoint, Vec3 point,
                      Vec2 *pixel);

/* The frame so far, in `image`, which is resized if need be; all zero is a fine start. */
void renderer_read(Renderer *renderer, Image *image);
/* Finishes the frame and shows it. */
void renderer_end(Renderer *renderer);

typedef struct {
    int triangles, draw_calls;
    int light_map_pieces, cube_faces; /* that were redrawn */
} RenderStatistics;

/* Of the last whole frame, over all its passes. */
RenderStatistics renderer_statistics(const Renderer *renderer);
