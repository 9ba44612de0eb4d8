#include "client/render/shader.h"

#include <assert.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/memory.h"

enum { MAX_SOURCE_BYTES = 1 << 20, MAX_VECTORS = 7 };

static const char *const kind_names[PROGRAM_KINDS] = {"vertex_lit", "pixel_lit", "caster", "bake",
                                                      "sky",        "flat",      "post"};
/* Put before every program, in this order. */
static const char *const shared_names[] = {"view",     "relay",  "instance",
                                           "lighting", "layers", "surface"};

#define FEATURE_NAME(name) #name,
static const char *const feature_names[] = {SHADER_FEATURES(FEATURE_NAME)};

static const char *const sampler_names[UNIT_COUNT] = {
    "first_image",      "second_image",     "bump_image",   "gloss_image",
    "reflection_image", "refraction_image", "shade_image",  "light_map",
    "shadow_map",       "cube_map",         "planar_image", "noise_image"};
static const char *const uniform_names[UNIFORM_COUNT] = {
    "finish", "options", "translucency", "layer_places", "layer_modes", "matrix"};

typedef struct {
    ProgramKind kind;
    unsigned features;
    int light_count;
    GLuint id; /* 0 if it did not compile */
    GLint locations[UNIFORM_COUNT];
    float values[UNIFORM_COUNT][4 * MAX_VECTORS]; /* as OpenGL has them */
} Program;

struct Shaders {
    Buffer shared, sources[PROGRAM_KINDS];
    ARRAY(Program) programs;
    int current, light_count;
    Error error;
};

static bool read_source(const char *name, Buffer *source, Error *error) {
    Path path = path_format("%s/shaders/%s.glsl", path_assets().text, name);
    return file_read(path.text, MAX_SOURCE_BYTES, source, error);
}

Shaders *shaders_create(Error *error) {
    Shaders *shaders = memory_alloc(1, sizeof *shaders);
    shaders->current = -1;
    bool read = true;
    for (int i = 0; read && i < COUNT_OF(shared_names); i++)
        read = read_source(shared_names[i], &shaders->shared, error);
    for (int i = 0; read && i < PROGRAM_KINDS; i++)
        read = read_source(kind_names[i], &shaders->sources[i], error);
    if (read)
        return shaders;
    shaders_free(shaders);
    return NULL;
}

void shaders_free(Shaders *shaders) {
    for (int i = 0; i < shaders->programs.count; i++)
        glDeleteProgram(shaders->programs.items[i].id);
    free(shaders->programs.items);
    for (int i = 0; i < PROGRAM_KINDS; i++)
        buffer_free(&shaders->sources[i]);
    buffer_free(&shaders->shared);
    free(shaders);
}

static GLuint attach_stage(Shaders *shaders, const Program *program, GLenum stage) {
    Buffer head = {0};
    buffer_printf(&head, "#version 330 core\n#define %s\n#define KIND_%s\n#define LIGHT_COUNT %d\n",
                  stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", kind_names[program->kind],
                  program->light_count);
    /* Programs that differ only in this share a vertex stage, which Mesa's cache then holds. */
    unsigned features = program->features & ~(stage == GL_VERTEX_SHADER ? FEATURE_CUTOUT : 0);
    for (int bit = 0; bit < FEATURE_COUNT; bit++)
        if (features & 1u << bit)
            buffer_printf(&head, "#define %s\n", feature_names[bit]);
    const char *parts[] = {buffer_text(&head), buffer_text(&shaders->shared), "#line 1\n",
                           buffer_text(&shaders->sources[program->kind])};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program->id, shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[512];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_format(&shaders->error, "shaders/%s.glsl: %s", kind_names[program->kind], log);
    }
    buffer_free(&head);
    return shader;
}

static void build(Shaders *shaders, Program *program) {
    program->id = glCreateProgram();
    GLuint stages[] = {attach_stage(shaders, program, GL_VERTEX_SHADER),
                       attach_stage(shaders, program, GL_FRAGMENT_SHADER)};
    glLinkProgram(program->id);
    for (int i = 0; i < COUNT_OF(stages); i++) {
        glDetachShader(program->id, stages[i]);
        glDeleteShader(stages[i]);
    }
    GLint linked;
    glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512];
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
        if (!*shaders->error.text)
            error_format(&shaders->error, "shaders/%s.glsl: %s", kind_names[program->kind], log);
        glDeleteProgram(program->id);
        program->id = 0;
        return;
    }
    glUseProgram(program->id);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program->id, sampler_names[unit]), unit);
    for (int i = 0; i < UNIFORM_COUNT; i++)
        program->locations[i] = glGetUniformLocation(program->id, uniform_names[i]);
}

void shaders_set_light_count(Shaders *shaders, int count) {
    shaders->light_count = count;
}

bool shaders_use(Shaders *shaders, ProgramKind kind, unsigned features) {
    int light_count = features & FEATURE_LIGHTS ? shaders->light_count : 0, index = 0;
    for (; index < shaders->programs.count; index++) {
        const Program *program = &shaders->programs.items[index];
        if (program->kind == kind && program->features == features &&
            program->light_count == light_count)
            break;
    }
    if (index == shaders->programs.count) {
        Program *program = ARRAY_PUSH(shaders->programs);
        *program = (Program){kind, features, light_count};
        build(shaders, program);
    }
    if (index != shaders->current)
        glUseProgram(shaders->programs.items[index].id);
    shaders->current = index;
    return shaders->programs.items[index].id != 0;
}

void shaders_set(Shaders *shaders, Uniform uniform, const float *vectors, int count) {
    assert(count <= MAX_VECTORS);
    Program *program = &shaders->programs.items[shaders->current];
    size_t size = 4 * sizeof *vectors * count;
    if (program->locations[uniform] < 0 || memcmp(program->values[uniform], vectors, size) == 0)
        return;
    memcpy(program->values[uniform], vectors, size);
    glUniform4fv(program->locations[uniform], count, vectors);
}

bool shaders_take_error(Shaders *shaders, Error *error) {
    *error = shaders->error;
    shaders->error.text[0] = '\0';
    return *error->text != '\0';
}
