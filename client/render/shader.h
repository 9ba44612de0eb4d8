/* Shader programs. Each file in assets/shaders holds both stages of one kind, and is compiled anew
 * for each set of features that is asked for: a software renderer pays for every branch of a
 * shader, taken or not, so what a surface does not use must not be in its program at all. */
#pragma once

#include <epoxy/gl.h>

#include "common/base/error.h"
#include "common/base/vector.h"

typedef enum {
    PROGRAM_VERTEX_LIT,
    PROGRAM_PIXEL_LIT,
    PROGRAM_CASTER,
    PROGRAM_BAKE,
    PROGRAM_SKY,
    PROGRAM_FLAT,
    PROGRAM_POST,
    PROGRAM_KINDS,
} ProgramKind;

/* FEATURE_X defines X in the shader. The first seven stand for the layers, in their order. */
// clang-format off
#define SHADER_FEATURES(X) \
    X(STANDARD) X(DETAIL) X(BUMP) X(GLOSS) X(REFLECTION_TINT) X(REFRACTION_TINT) X(SHADE) \
    X(LAYERED) X(CUTOUT) X(BLENDED) X(SHINY) X(REFLECTS) X(REFRACTS) X(CUBE_MAP) \
    X(GROUND) X(LIGHT_MAP) X(SHADOW_MAP) X(CASCADES) X(LIGHTS) X(WET) X(WATER) X(PLANAR) \
    X(TONE_MAPPING) X(RELAYED) X(PANORAMA) X(BLUR) X(BRIGHT) X(BLOOM) X(EDGES) X(ENCODE)
#define FEATURE_BIT(name) FEATURE_BIT_##name,
#define FEATURE_MASK(name) FEATURE_##name = 1 << FEATURE_BIT_##name,
enum { SHADER_FEATURES(FEATURE_BIT) FEATURE_COUNT };
enum { SHADER_FEATURES(FEATURE_MASK) };
// clang-format on

/* Texture units. A material's layers take the first seven. */
enum {
    UNIT_IMAGE = 0,
    UNIT_SECOND = 1,
    UNIT_LIGHT_MAP = 7,
    UNIT_SHADOW_MAP,
    UNIT_CUBE_MAP,
    UNIT_PLANAR,
    UNIT_NOISE,
    UNIT_COUNT,
    UNIT_UPLOAD = UNIT_COUNT, /* read by no shader, so an image may be loaded between two draws */
};

/* Each is a vec4 or an array of them. */
typedef enum {
    UNIFORM_FINISH,
    UNIFORM_OPTIONS,
    UNIFORM_TRANSLUCENCY,
    UNIFORM_LAYER_PLACES,
    UNIFORM_LAYER_MODES,
    UNIFORM_MATRIX,
    UNIFORM_COUNT,
} Uniform;

typedef struct Shaders Shaders;

/* Reads the sources. */
Shaders *shaders_create(Error *error);
void shaders_free(Shaders *shaders);

/* The number of lights in programs with FEATURE_LIGHTS. */
void shaders_set_light_count(Shaders *shaders, int count);
/* Makes a program current, compiling it at its first use. False if it does not compile. */
bool shaders_use(Shaders *shaders, ProgramKind kind, unsigned features);
/* Sets `count` vectors of the current program. */
void shaders_set(Shaders *shaders, Uniform uniform, const float *vectors, int count);
/* Takes the compiler's complaint, if there has been one. */
bool shaders_take_error(Shaders *shaders, Error *error);
