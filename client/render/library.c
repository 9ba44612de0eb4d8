#include "client/render/library.h"

#include <assert.h>
#include <string.h>

#include "client/render/shader.h"
#include "client/render/target.h"
#include "common/base/name_map.h"

enum { MOST_MESSAGES = 50, MIP_BIAS_STEPS = 8 };

typedef struct {
    const char *key;
    Model *model; /* NULL if it could not be loaded */
    Geometry geometry;
} KeptModel;

typedef struct {
    Texture sampling;
    GLuint id;
} Sampler;

struct Library {
    ARRAY(GLuint) images;
    ARRAY(KeptModel *) models;
    NameMap images_by_key, models_by_key; /* of GLuint and KeptModel */
    ARRAY(Sampler) samplers;
    ARRAY(Error) messages;
    int messages_taken, ids_taken;
    bool anisotropic;
    Arena arena;
};

Library *library_create(bool anisotropic) {
    Library *library = memory_alloc(1, sizeof *library);
    library->anisotropic = anisotropic;
    return library;
}

void library_free(Library *library) {
    glDeleteTextures(library->images.count, library->images.items);
    for (int i = 0; i < library->models.count; i++) {
        geometry_free(&library->models.items[i]->geometry);
        model_free(library->models.items[i]->model);
    }
    for (int i = 0; i < library->samplers.count; i++)
        glDeleteSamplers(1, &library->samplers.items[i].id);
    name_map_free(&library->images_by_key);
    name_map_free(&library->models_by_key);
    free(library->images.items);
    free(library->models.items);
    free(library->samplers.items);
    free(library->messages.items);
    arena_free(&library->arena);
    free(library);
}

bool library_take_message(Library *library, Error *message) {
    if (library->messages_taken == library->messages.count)
        return false;
    *message = library->messages.items[library->messages_taken++];
    return true;
}

/* A scene may name thousands of files that are not here. Only so many messages wait at a time. */
static void complain(Library *library, const Error *error, const char *remedy) {
    if (library->messages.count - library->messages_taken < MOST_MESSAGES)
        error_format(ARRAY_PUSH(library->messages), "%s; drawing %s", error->text, remedy);
}

int library_take_ids(Library *library, int count) {
    library->ids_taken += count;
    return library->ids_taken - count;
}

static const char *keep_text(Library *library, const char *text) {
    return arena_text(&library->arena, text, strlen(text));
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
    texture_bind(UNIT_IMAGE, texture);
    upload_level(0, image);
    if (mipmaps)
        upload_mipmaps(image, 1);
    else
        texture_make_plain(GL_TEXTURE_2D);
    return texture;
}

static Image placeholder(void) {
    enum { SIDE = 8 };
    Image image = image_create(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        image.pixels[i] = (i + i / SIDE) % 2 ? (Rgba){230, 60, 200, 255} : (Rgba){90, 90, 90, 255};
    return image;
}

/* Up to a quarter of an image's size may be given up, rather than nearly double it. */
static int near_power_of_two(int size) {
    int power = 1;
    while (4 * power < 3 * size)
        power *= 2;
    return power;
}

/* llvmpipe repeats other sizes more slowly, and compiles each program again for them. */
static GLuint upload_power_of_two(const Image *image) {
    int width = near_power_of_two(image->width), height = near_power_of_two(image->height);
    if (width == image->width && height == image->height)
        return image_upload(image, true);
    Image stretched = stretch(image, width, height);
    GLuint texture = image_upload(&stretched, true);
    image_free(&stretched);
    return texture;
}

static GLuint name_image(Library *library, const char *key, GLuint texture) {
    GLuint *kept =
        name_map_add(&library->images_by_key, key, arena_alloc(&library->arena, sizeof *kept));
    return *kept = texture;
}

static GLuint keep_image(Library *library, const char *key, const Image *image) {
    GLuint texture = upload_power_of_two(image);
    *ARRAY_PUSH(library->images) = texture;
    return name_image(library, key, texture);
}

static GLuint find_image(const Library *library, const char *key) {
    void **known = name_map_find(&library->images_by_key, key);
    return known ? *(GLuint *)*known : 0;
}

/* One texture stands for every image that is missing. */
static GLuint placeholder_texture(Library *library) {
    GLuint texture = find_image(library, "");
    if (texture)
        return texture;
    Image image = placeholder();
    texture = keep_image(library, "", &image);
    image_free(&image);
    return texture;
}

/* `path` is where the file was found, or NULL. */
static GLuint load_image(Library *library, const char *name, const char *path) {
    const char *key = path ? path : name;
    GLuint texture = key[0] ? find_image(library, key) : placeholder_texture(library);
    if (texture)
        return texture;
    Image image;
    Error error;
    if (!path)
        error_format(&error, "%s: the image was not found", name);
    if (!path || !image_load(path, &image, &error)) {
        complain(library, &error, "a placeholder");
        return name_image(library, key, placeholder_texture(library));
    }
    texture = keep_image(library, key, &image);
    image_free(&image);
    return texture;
}

GLuint library_image(Library *library, const char *name, const char *folder) {
    Path path;
    return load_image(library, name, path_find_content(name, folder, &path) ? path.text : NULL);
}

static GLuint model_image(Library *library, const KeptModel *kept, const char *name) {
    long index = *name == '*' ? strtol(name + 1, NULL, 10) : -1;
    if (index >= 0 && index < kept->model->images.count) {
        Path key = path_format("%s%s", kept->key, name);
        GLuint texture = find_image(library, key.text);
        return texture ? texture : keep_image(library, key.text, &kept->model->images.items[index]);
    }
    Path path;
    return load_image(library, name,
                      model_find_texture(kept->model, name, &path) ? path.text : NULL);
}

StageMaterial library_material(Library *library, const Material *material, const Scene *scene,
                               const char *folder) {
    StageMaterial made = {*material, .id = library_take_ids(library, 1)};
    for (int i = 0; i < LAYER_COUNT; i++) {
        const Layer *layer = &material->layers[i];
        const Texture *source = scene ? scene_values(scene, &texture_type, layer->source) : NULL;
        const char *name = source && !*layer->texture ? source->file : layer->texture;
        if (source)
            made.layers[i].sampling = *source;
        if (*name)
            made.layers[i].image = library_image(library, name, folder);
    }
    return made;
}

static KeptModel *keep_model(Library *library, const char *key, Model *model) {
    KeptModel *kept = arena_alloc(&library->arena, sizeof *kept);
    *kept = (KeptModel){keep_text(library, key), model};
    *ARRAY_PUSH(library->models) = name_map_add(&library->models_by_key, key, kept);
    if (!model)
        return kept;
    kept->geometry = geometry_upload_model(model, library_take_ids(library, model->pieces.count));
    StageMaterial *materials = memory_alloc(model->materials.count, sizeof *materials);
    for (int i = 0; i < model->materials.count; i++) {
        const ModelMaterial *source = &model->materials.items[i];
        materials[i] = (StageMaterial){source->values, .id = library_take_ids(library, 1)};
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            const char *name = source->values.layers[layer].texture;
            materials[i].layers[layer].image = *name ? model_image(library, kept, name) : 0;
            materials[i].layers[layer].sampling.wrap = source->wrap;
        }
    }
    kept->geometry.materials = materials;
    for (int i = 0; i < model->images.count; i++)
        image_free(&model->images.items[i]); /* OpenGL has its own copy */
    return kept;
}

static KeptModel *find_model(const Library *library, const char *key) {
    void **known = name_map_find(&library->models_by_key, key);
    return known ? *known : NULL;
}

const Geometry *library_model(Library *library, const char *name, const char *folder) {
    Path path;
    bool found = path_find_content(name, folder, &path);
    const char *key = found ? path.text : name;
    const KeptModel *kept = find_model(library, key);
    if (!kept) {
        Error error;
        error_format(&error, "%s: the model was not found", name);
        kept = keep_model(library, key, found ? model_load(path.text, &error) : NULL);
        if (!kept->model)
            complain(library, &error, "its shape");
    }
    return kept->model ? &kept->geometry : NULL;
}

const Geometry *library_shape(Library *library, CollisionShape shape) {
    bool round = shape == SHAPE_SPHERE || shape == SHAPE_ELLIPSOID;
    const char *key = round ? "\nsphere" : "\nbox"; /* which no scene can name */
    const KeptModel *kept = find_model(library, key);
    if (!kept) {
        Mesh mesh = {0};
        if (round)
            mesh_add_sphere(&mesh, 32);
        else
            mesh_add_box(&mesh);
        kept = keep_model(library, key, model_from_mesh(mesh));
    }
    return &kept->geometry;
}

const Geometry *library_geometry(const Library *library, const Model *model) {
    int index = 0;
    while (index < library->models.count && library->models.items[index]->model != model)
        index++;
    assert(index < library->models.count);
    return &library->models.items[index]->geometry;
}

static GLuint create_sampler(const Texture *sampling, bool anisotropic) {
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

void library_bind(Library *library, int unit, GLuint image, const Texture *sampling,
                  TextureFilter automatic) {
    Texture wanted = *sampling;
    if (wanted.filter == FILTER_AUTO)
        wanted.filter = automatic;
    wanted.mip_bias =
        roundf(wanted.mip_bias * MIP_BIAS_STEPS) / MIP_BIAS_STEPS; /* so few samplers */
    int index = 0;
    for (; index < library->samplers.count; index++) {
        const Texture *known = &library->samplers.items[index].sampling;
        if (known->wrap == wanted.wrap && known->filter == wanted.filter &&
            known->mip_bias == wanted.mip_bias)
            break;
    }
    if (index == library->samplers.count)
        *ARRAY_PUSH(library->samplers) =
            (Sampler){wanted, create_sampler(&wanted, library->anisotropic)};
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, image);
    glBindSampler(unit, library->samplers.items[index].id);
}
