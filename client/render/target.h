/* Things to draw into: framebuffers and their textures. */
#pragma once

#include "client/render/texture.h"
#include <stdbool.h>

typedef struct {
    int width, height;
    GLenum color, depth; /* internal formats; 0 for none */
    int samples;         /* above 1 it can be copied from, but not sampled */
} TargetFormat;

/* All zero is one that is not made yet. */
typedef struct {
    TargetFormat format;
    GLuint framebuffer, color, depth;
} Target;

/* Makes it, or makes it again if the format differs. Returns whether it did, and so holds nothing.
 */
bool target_prepare(Target *target, TargetFormat format);
/* Draws into the whole of it from now on. */
void target_bind(const Target *target);
/* Copies its colours, merging samples, to the whole of another. */
void target_copy(const Target *from, const Target *to);
void target_free(Target *target);

/* Clears the depth and stencil of the one that is bound. */
void target_clear_depth(void);
