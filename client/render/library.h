/* What has been loaded from files and given to OpenGL: images, materials and models, each once. */
#pragma once

#include "client/render/geometry.h"
#include "client/render/stage.h"
#include "client/render/texture.h"

typedef struct Library Library;
/* An image, whose file is not read until it is drawn: a low quality never draws some layers. */
typedef struct Picture Picture;

struct StageMaterial {
    Material values; /* its texts must not be read */
    struct {
        Picture *image; /* NULL if the layer has none */
        Texture sampling;
    } layers[LAYER_COUNT];
    int id; /* for sorting in a way that does not depend on addresses */
};

static inline bool material_is_ground(const Material *material) {
    return material->kind == MATERIAL_GROUND || material->kind == MATERIAL_ROAD;
}

/* It is blended whether or not it fades. */
static inline bool material_is_translucent(const Material *material) {
    return material->alpha == ALPHA_BLEND || material->alpha == ALPHA_ADD;
}

/* Anisotropic filtering costs a software renderer ten times what trilinear does. */
Library *library_create(bool anisotropic);
void library_free(Library *library);
bool library_take_message(Library *library, Error *message);

/* NULL, and a message the first time, if it cannot be loaded. */
const Geometry *library_model(Library *library, const char *name, const char *folder);
const Geometry *library_shape(Library *library, CollisionShape shape);
/* That of a model which the library loaded. */
const Geometry *library_geometry(const Library *library, const Model *model);

/* Finds the material's images. `scene` and `folder` may be NULL. */
StageMaterial library_material(Library *library, const Material *material, const Scene *scene,
                               const char *folder);
/* An image with mipmaps; a placeholder, and a message the first time, if it cannot be loaded. */
GLuint library_image(Library *library, const char *name, const char *folder);
/* An image, or white for NULL, sampled in a given way; `automatic` stands for FILTER_AUTO. */
Binding library_binding(Library *library, Picture *image, const Texture *sampling,
                        TextureFilter automatic);

/* A number that no piece or material has yet, and `count` - 1 more after it. */
int library_take_ids(Library *library, int count);
