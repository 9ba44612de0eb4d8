/* Renders stages off screen for tests, and measures the pictures. */
#pragma once

#include "client/render/stage.h"

typedef struct {
    Display *display;
    Renderer *renderer;
    Graphics graphics;
    int width, height;
    Scene *scene; /* these two from studio_load */
    Stage *stage;
} Studio;

/* Needs no display. Graphics start at low quality. */
Studio *studio_open(int width, int height);
void studio_close(Studio *studio);

/* Replaces the stage with one that shows a scene, given as text. Its files are sought in the
 * test's scratch folder too. */
void studio_load(Studio *studio, const char *scene_text);
void studio_reset_graphics(Studio *studio);
/* Sets properties of Graphics, or of the scene's entities: "Shadows=maps ball.Visible=off". */
void studio_set(Studio *studio, const char *assignments);

/* Starts a frame that can be read. */
void studio_begin(Studio *studio, float elapsed_s, bool settled);
/* Ends it, and fails the test on any OpenGL error or message from the renderer. */
Image studio_finish(Studio *studio);
/* A whole settled frame of one view of the stage. */
Image studio_shoot(Studio *studio, const Viewpoint *view);

Viewpoint view_toward(Vec3 eye, Vec3 target);

/* The mean colour, from 0 to 1, of a few pixels round where a point appears in the last frame. */
Vec3 studio_probe(const Studio *studio, const Image *picture, const Viewpoint *view, Vec3 point);
/* The mean difference of a channel, from 0 to 1, within an area given in parts of the picture. */
float picture_difference(const Image *a, const Image *b, Rect area);

#define WHOLE_PICTURE ((Rect){0, 0, 1, 1})
