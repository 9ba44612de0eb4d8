#include <assimp/material.h>
#include <string.h>

#include "client/content/import.h"
#include "common/base/limits.h"

enum { MOST_LARGEST_IMAGES = 8 }; /* 2 GiB of pixels */

typedef struct {
    Model *model;
    const struct aiMaterial *source;
    bool is_gltf;
} Import;

static float to_srgb(float value, bool is_linear) {
    value = clampf(value, 0, 1);
    if (!is_linear)
        return value;
    return value < 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

Vec3 import_color(struct aiColor4D color, bool is_gltf) {
    return (Vec3){to_srgb(color.r, is_gltf), to_srgb(color.g, is_gltf), to_srgb(color.b, is_gltf)};
}

/* assimp's keys are macros for the three arguments `key`, `type` and `index`. */
static float get_number(const Import *import, const char *key, unsigned type, unsigned index,
                        float fallback) {
    float value;
    bool found =
        aiGetMaterialFloatArray(import->source, key, type, index, &value, NULL) == AI_SUCCESS;
    return found && isfinite(value) ? value : fallback;
}

static bool get_flag(const Import *import, const char *key, unsigned type, unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(import->source, key, type, index, &value, NULL);
    return value != 0;
}

static Vec3 get_color(const Import *import, const char *key, unsigned type, unsigned index,
                      float fallback) {
    struct aiColor4D color = {fallback, fallback, fallback, 1};
    aiGetMaterialColor(import->source, key, type, index, &color);
    return import_color(color, import->is_gltf);
}

static const char *get_text(const Import *import, const char *key, unsigned type, unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(import->source, key, type, index, &text);
    return arena_text(&import->model->arena, text.data, text.length);
}

static void read_layer(const Import *import, enum aiTextureType type, Layer *layer) {
    const char *name = get_text(import, AI_MATKEY_TEXTURE(type, 0));
    if (!*name || *layer->texture)
        return;
    layer->texture = name;
    struct aiUVTransform move;
    unsigned count = sizeof move / sizeof(float);
    if (aiGetMaterialFloatArray(import->source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&move,
                                &count) == AI_SUCCESS) {
        layer->scaling = (Vec2){move.mScaling.x, move.mScaling.y};
        /* v runs down our images; assimp has already negated the offset for that. */
        layer->offset = (Vec2){move.mTranslation.x, 1 - move.mScaling.y + move.mTranslation.y};
    }
}

static TextureWrap read_wrap(const Import *import) {
    float mode = get_number(import, AI_MATKEY_MAPPINGMODE_U(aiTextureType_DIFFUSE, 0), 0);
    return mode == aiTextureMapMode_Clamp    ? WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_REPEAT;
}

static void read_gltf_finish(const Import *import, Material *material) {
    material->roughness = clampf(get_number(import, AI_MATKEY_ROUGHNESS_FACTOR, 1), 0, 1);
    material->metallic = clampf(get_number(import, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
    if (*get_text(import, AI_MATKEY_TEXTURE(aiTextureType_UNKNOWN, 0))) {
        /* These only multiply a map, which is not read, so neither extreme can be trusted. */
        material->roughness *= 0.6f;
        material->metallic *= 0.2f;
    }
    material->specular = 1 - smoothstepf(0.45f, 0.65f, material->roughness);
    material->layers[LAYER_REFLECTION].strength = 1 - smoothstepf(0.3f, 0.6f, material->roughness);
    const char *mode = get_text(import, "$mat.gltf.alphaMode", 0, 0);
    material->alpha = strcmp(mode, "MASK") == 0    ? ALPHA_CUTOUT
                      : strcmp(mode, "BLEND") == 0 ? ALPHA_BLEND
                                                   : ALPHA_OPAQUE;
}

static void read_phong_finish(const Import *import, Material *material) {
    float exponent = maxf(get_number(import, AI_MATKEY_SHININESS, 0), 0);
    Vec3 specular = get_color(import, AI_MATKEY_COLOR_SPECULAR, 0);
    material->roughness = sqrtf(sqrtf(2 / (exponent + 2)));
    material->specular = exponent > 0 ? (specular.x + specular.y + specular.z) / 3 : 0;
    if (material->opacity < 1)
        material->alpha = ALPHA_BLEND;
    else if (*get_text(import, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0)))
        material->alpha = ALPHA_CUTOUT;
    /* In these formats a map replaces the diffuse colour. */
    if (*material->layers[LAYER_STANDARD].texture)
        material->color = (Vec3){1, 1, 1};
}

static ModelMaterial read_material(const Import *import) {
    static const struct {
        enum aiTextureType type;
        LayerKind layer;
    } maps[] = {{aiTextureType_BASE_COLOR, LAYER_STANDARD},
                {aiTextureType_DIFFUSE, LAYER_STANDARD},
                {aiTextureType_NORMALS, LAYER_BUMP},
                {aiTextureType_SPECULAR, LAYER_GLOSS}};
    ModelMaterial material = {get_text(import, AI_MATKEY_NAME), .wrap = read_wrap(import)};
    Material *values = &material.values;
    properties_init(&material_type, values, &import->model->arena);
    for (int i = 0; i < COUNT_OF(maps); i++)
        read_layer(import, maps[i].type, &values->layers[maps[i].layer]);
    values->color = get_color(import, AI_MATKEY_COLOR_DIFFUSE, 0.8f);
    values->opacity = clampf(get_number(import, AI_MATKEY_OPACITY, 1), 0, 1);
    values->emissive = get_color(import, AI_MATKEY_COLOR_EMISSIVE, 0);
    values->emissive_by_day = 0.15f;
    values->two_sided = get_flag(import, AI_MATKEY_TWOSIDED);
    if (import->is_gltf)
        read_gltf_finish(import, values);
    else
        read_phong_finish(import, values);
    if (values->alpha == ALPHA_BLEND && values->layers[LAYER_REFLECTION].strength > 0.5f)
        values->layers[LAYER_REFRACTION].strength = 0.3f; /* smooth and clear is glass */
    return material;
}

/* These formats embed only whole image files, whose size assimp gives as a width. */
static Bytes embedded_image(const struct aiScene *file, unsigned index) {
    return (Bytes){(const uint8_t *)file->mTextures[index]->pcData, file->mTextures[index]->mWidth};
}

static bool check_images(const struct aiScene *file, Error *error) {
    double pixels = 0;
    for (unsigned i = 0; i < file->mNumTextures; i++)
        pixels += (double)image_count_pixels(embedded_image(file, i));
    return pixels <= (double)MOST_LARGEST_IMAGES * LIMIT_IMAGE_PIXELS * LIMIT_IMAGE_PIXELS ||
           error_set(error, "its images come to more than the limit of %d of %d x %d",
                     MOST_LARGEST_IMAGES, LIMIT_IMAGE_PIXELS, LIMIT_IMAGE_PIXELS);
}

bool import_materials(Model *model, const struct aiScene *file, bool is_gltf, Error *error) {
    if (!check_images(file, error))
        return false;
    for (unsigned i = 0; i < file->mNumMaterials; i++) {
        ModelMaterial material = read_material(&(Import){model, file->mMaterials[i], is_gltf});
        *ARRAY_PUSH(model->materials) = material;
    }
    for (unsigned i = 0; i < file->mNumTextures; i++)
        if (!image_decode(embedded_image(file, i), ARRAY_PUSH(model->images), error))
            return error_prefix(error, "embedded image %u", i);
    return true;
}
