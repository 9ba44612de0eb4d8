#include "client/render/library.h"

#include <assert.h>
#include <string.h>

#include "common/base/name_map.h"

enum { MOST_MESSAGES = 50, MIP_BIAS_STEPS = 8 };

struct Picture {
    const char *path;
    GLuint texture; /* 0 until it is loaded */
};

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
    ARRAY(GLuint) textures;
    GLuint placeholder, white;
    ARRAY(KeptModel *) models;
    MeshStore meshes;
    NameMap pictures_by_key, models_by_key; /* of Picture and KeptModel */
    ARRAY(Sampler) samplers;
    ARRAY(Error) messages;
    int messages_taken, ids_taken;
    bool anisotropic;
    Arena arena;
};

static GLuint keep_texture(Library *library, const Image *image) {
    return *ARRAY_PUSH(library->textures) = image_upload_repeating(image);
}

Library *library_create(bool anisotropic) {
    Library *library = memory_alloc(1, sizeof *library);
    library->anisotropic = anisotropic;
    Rgba white[] = {RGBA_WHITE, RGBA_WHITE, RGBA_WHITE, RGBA_WHITE};
    library->white = keep_texture(library, &(Image){2, 2, white});
    return library;
}

void library_free(Library *library) {
    glDeleteTextures(library->textures.count, library->textures.items);
    for (int i = 0; i < library->models.count; i++) {
        geometry_free(&library->models.items[i]->geometry);
        model_free(library->models.items[i]->model);
    }
    for (int i = 0; i < library->samplers.count; i++)
        glDeleteSamplers(1, &library->samplers.items[i].id);
    mesh_store_free(&library->meshes);
    name_map_free(&library->pictures_by_key);
    name_map_free(&library->models_by_key);
    free(library->textures.items);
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

static Image placeholder(void) {
    enum { SIDE = 8 };
    Image image = image_create(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        image.pixels[i] = (i + i / SIDE) % 2 ? (Rgba){230, 60, 200, 255} : (Rgba){90, 90, 90, 255};
    return image;
}

/* One that has a path is read from there when it is first drawn. */
static Picture *keep_picture(Library *library, const char *key, const char *path) {
    void **known = name_map_find(&library->pictures_by_key, key);
    if (known)
        return *known;
    Picture *picture = arena_alloc(&library->arena, sizeof *picture);
    picture->path = path ? keep_text(library, path) : NULL;
    return name_map_add(&library->pictures_by_key, key, picture);
}

/* One texture stands for every image that cannot be loaded. */
static GLuint stand_in(Library *library, const Error *error) {
    complain(library, error, "a placeholder");
    if (!library->placeholder) {
        Image image = placeholder();
        library->placeholder = keep_texture(library, &image);
        image_free(&image);
    }
    return library->placeholder;
}

static GLuint picture_texture(Library *library, Picture *picture) {
    if (picture->texture)
        return picture->texture;
    Image image = {0};
    Error error;
    picture->texture = image_load(picture->path, &image, &error) ? keep_texture(library, &image)
                                                                 : stand_in(library, &error);
    image_free(&image);
    return picture->texture;
}

/* `path` is where the file was found, or NULL. */
static Picture *file_picture(Library *library, const char *name, const char *path) {
    if (path)
        return keep_picture(library, path_absolute(path).text, path);
    Picture *picture = keep_picture(library, path_format("?%s", name).text, NULL);
    if (!picture->texture) {
        Error error;
        error_format(&error, "%s: the image was not found", name);
        picture->texture = stand_in(library, &error);
    }
    return picture;
}

static Picture *content_picture(Library *library, const char *name, const char *folder) {
    Path path;
    return file_picture(library, name, path_find_content(name, folder, &path) ? path.text : NULL);
}

GLuint library_image(Library *library, const char *name, const char *folder) {
    return picture_texture(library, content_picture(library, name, folder));
}

static Picture *model_picture(Library *library, const KeptModel *kept, const char *name) {
    long index = *name == '*' ? strtol(name + 1, NULL, 10) : -1;
    if (index >= 0 && index < kept->model->images.count) {
        Picture *picture = keep_picture(library, path_format("%s%s", kept->key, name).text, NULL);
        if (!picture->texture)
            picture->texture = keep_texture(library, &kept->model->images.items[index]);
        return picture;
    }
    Path path;
    return file_picture(library, name,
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
            made.layers[i].image = content_picture(library, name, folder);
    }
    return made;
}

static KeptModel *keep_model(Library *library, const char *key, Model *model) {
    KeptModel *kept = arena_alloc(&library->arena, sizeof *kept);
    *kept = (KeptModel){keep_text(library, key), model};
    *ARRAY_PUSH(library->models) = name_map_add(&library->models_by_key, key, kept);
    if (!model)
        return kept;
    kept->geometry = geometry_upload_model(&library->meshes, model,
                                           library_take_ids(library, model->pieces.count));
    StageMaterial *materials = memory_alloc(model->materials.count, sizeof *materials);
    for (int i = 0; i < model->materials.count; i++) {
        const ModelMaterial *source = &model->materials.items[i];
        materials[i] = (StageMaterial){source->values, .id = library_take_ids(library, 1)};
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            const char *name = source->values.layers[layer].texture;
            materials[i].layers[layer].image = *name ? model_picture(library, kept, name) : NULL;
            materials[i].layers[layer].sampling.wrap = source->wrap;
        }
    }
    kept->geometry.materials = materials;
    /* OpenGL has its own copies. */
    for (int i = 0; i < model->images.count; i++)
        image_free(&model->images.items[i]);
    for (int i = 0; i < model->pieces.count; i++)
        mesh_free(&model->pieces.items[i].mesh);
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

Binding library_binding(Library *library, Picture *image, const Texture *sampling,
                        TextureFilter automatic) {
    Texture wanted = *sampling;
    if (wanted.filter == FILTER_AUTO)
        wanted.filter = automatic;
    wanted.mip_bias = /* so few samplers */
        (float)round_to_int(wanted.mip_bias * MIP_BIAS_STEPS) / MIP_BIAS_STEPS;
    int index = 0;
    for (; index < library->samplers.count; index++) {
        const Texture *known = &library->samplers.items[index].sampling;
        if (known->wrap == wanted.wrap && known->filter == wanted.filter &&
            known->mip_bias == wanted.mip_bias)
            break;
    }
    if (index == library->samplers.count)
        *ARRAY_PUSH(library->samplers) =
            (Sampler){wanted, sampler_create(&wanted, library->anisotropic)};
    return (Binding){image ? picture_texture(library, image) : library->white,
                     library->samplers.items[index].id};
}
