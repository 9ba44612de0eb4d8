/* What happens to the main view between being drawn and being shown: anti-aliasing, motion
 * blur and bloom. With none of these it is drawn straight into the frame. */
#pragma once

#include "client/render/pass.h"

/* All zero is a fine start. */
typedef struct {
    Target scene, merged, history, glow[2];
    bool has_history;
} Post;

/* The weight of a new picture against those before it: 1 if they should be forgotten. */
float post_blend_weight(const Graphics *graphics, const FrameOptions *frame, const Viewpoint *view);

bool post_is_needed(const Graphics *graphics, const Viewpoint *view);
/* Binds a target for the view to be drawn into. */
void post_begin(Post *post, const Graphics *graphics, int width, int height);
/* Merges and accumulates what was drawn, and prepares its glow. Returns the picture. */
GLuint post_process(Post *post, const Pass *pass, bool accumulate, float weight);
/* Draws that over the viewport that is bound. */
void post_show(const Post *post, const Pass *pass, GLuint picture);
void post_free(Post *post);
