#include "client/render/texture.h"

#include <SDL.h>

#include "client/render/shader.h"

void texture_make_plain(GLenum kind) {
    glTexParameteri(kind, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void texture_bind_sampled(int unit, Binding binding) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, binding.texture);
    glBindSampler(unit, binding.sampler);
}

void texture_bind(int unit, GLuint texture) {
    texture_bind_sampled(unit, (Binding){texture});
}

static Image stretch(const Image *image, int width, int height) {
    Image stretched = image_create(width, height);
    const Image *images[] = {image, &stretched};
    SDL_Surface *surfaces[2];
    for (int i = 0; i < 2; i++)
        surfaces[i] = SDL_CreateRGBSurfaceWithFormatFrom(
            images[i]->pixels, images[i]->width, images[i]->height, 32, images[i]->width * 4,
            SDL_PIXELFORMAT_RGBA32);
    SDL_SoftStretchLinear(surfaces[0], NULL, surfaces[1], NULL);
    SDL_FreeSurface(surfaces[0]);
    SDL_FreeSurface(surfaces[1]);
    return stretched;
}

static void upload_level(int level, const Image *image) {
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
}

/* On llvmpipe this is quicker than glGenerateMipmap, which must first compile a program. */
static void upload_mipmaps(const Image *larger, int level) {
    if (larger->width == 1 && larger->height == 1)
        return;
    Image half = stretch(larger, maxi(larger->width / 2, 1), maxi(larger->height / 2, 1));
    upload_level(level, &half);
    upload_mipmaps(&half, level + 1);
    image_free(&half);
}

GLuint image_upload(const Image *image, bool mipmaps) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_bind(UNIT_UPLOAD, texture);
    upload_level(0, image);
    if (mipmaps)
        upload_mipmaps(image, 1);
    else
        texture_make_plain(GL_TEXTURE_2D);
    return texture;
}

/* Up to a quarter of an image's size may be given up, rather than nearly double it. */
static int near_power_of_two(int size) {
    int power = 1;
    while (4 * power < 3 * size)
        power *= 2;
    return power;
}

/* llvmpipe repeats other sizes more slowly, and compiles each program again for them. */
GLuint image_upload_repeating(const Image *image) {
    int width = near_power_of_two(image->width), height = near_power_of_two(image->height);
    if (width == image->width && height == image->height)
        return image_upload(image, true);
    Image stretched = stretch(image, width, height);
    GLuint texture = image_upload(&stretched, true);
    image_free(&stretched);
    return texture;
}

GLuint sampler_create(const Texture *sampling, bool anisotropic) {
    static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
    static const GLint filters[] = {[FILTER_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
                                    [FILTER_BILINEAR] = GL_LINEAR_MIPMAP_NEAREST,
                                    [FILTER_TRILINEAR] = GL_LINEAR_MIPMAP_LINEAR};
    GLuint id;
    glGenSamplers(1, &id);
    glSamplerParameteri(id, GL_TEXTURE_WRAP_S, wraps[sampling->wrap]);
    glSamplerParameteri(id, GL_TEXTURE_WRAP_T, wraps[sampling->wrap]);
    glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, filters[sampling->filter]);
    glSamplerParameteri(id, GL_TEXTURE_MAG_FILTER,
                        sampling->filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameterf(id, GL_TEXTURE_LOD_BIAS, sampling->mip_bias);
    if (anisotropic && sampling->filter != FILTER_NEAREST)
        glSamplerParameterf(id, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    return id;
}
