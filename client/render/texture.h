/* OpenGL's textures and samplers. Whoever makes one deletes it. */
#pragma once

#include <epoxy/gl.h>

#include "client/content/image.h"
#include "common/scene/visual_types.h"

/* Without mipmaps it is smooth and clamped. */
GLuint image_upload(const Image *image, bool mipmaps);
/* With mipmaps, and stretched to a power of two each way. */
GLuint image_upload_repeating(const Image *image);

/* `sampling` has a filter other than FILTER_AUTO. */
GLuint sampler_create(const Texture *sampling, bool anisotropic);
/* Makes the bound texture smooth and without mipmaps, and clamps it to its edges. */
void texture_make_plain(GLenum kind);

typedef struct {
    GLuint texture, sampler;
} Binding;

void texture_bind_sampled(int unit, Binding binding);
/* Binds a texture that is sampled by its own settings. */
void texture_bind(int unit, GLuint texture);
