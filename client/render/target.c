#include "client/render/target.h"

#include <string.h>

static GLuint attach(TargetFormat format, GLenum internal, GLenum attachment) {
    GLuint texture;
    GLenum kind = format.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(kind, texture);
    if (format.samples > 1) {
        glTexImage2DMultisample(kind, format.samples, internal, format.width, format.height, true);
    } else {
        bool stencil = attachment == GL_DEPTH_STENCIL_ATTACHMENT;
        GLenum layout = stencil                             ? GL_DEPTH_STENCIL
                        : attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT
                                                            : GL_RGBA;
        glTexImage2D(kind, 0, (GLint)internal, format.width, format.height, 0, layout,
                     stencil ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, NULL);
        texture_make_plain(kind);
    }
    glBindTexture(kind, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return texture;
}

bool target_prepare(Target *target, TargetFormat format) {
    if (memcmp(&target->format, &format, sizeof format) == 0)
        return false;
    target_free(target);
    target->format = format;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (format.color) {
        target->color = attach(format, format.color, GL_COLOR_ATTACHMENT0);
    } else {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    if (format.depth)
        target->depth = attach(format, format.depth,
                               format.depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT
                                                                   : GL_DEPTH_ATTACHMENT);
    return true;
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->format.width, target->format.height);
    glDisable(GL_SCISSOR_TEST);
}

void target_copy(const Target *from, const Target *to) {
    target_bind(to);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBlitFramebuffer(0, 0, from->format.width, from->format.height, 0, 0, to->format.width,
                      to->format.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    glDeleteTextures(1, &target->depth);
    *target = (Target){0};
}

void target_clear_depth(void) {
    glDepthMask(true);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}
