#include "client/content/model.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "client/content/census.h"
#include "client/content/import.h"
#include "common/base/file.h"

/* Room for the most triangles in an OBJ file, with normals and coordinates. */
enum { MAX_FILE_BYTES = 256 << 20 };

/* Gives each part the levels that the file does not. */
static void generate_levels(Model *model) {
    static const float fractions[LOD_LEVELS] = {1, 0.65f, 0.25f};
    int count = model->pieces.count;
    bool(*given)[LOD_LEVELS] = memory_alloc(model->parts.count, sizeof *given);
    for (int i = 0; i < count; i++)
        given[model->pieces.items[i].part][model->pieces.items[i].level] = true;
    for (int i = 0; i < count; i++)
        for (int level = 1; level < LOD_LEVELS; level++) {
            ModelPiece piece = model->pieces.items[i];
            if (piece.level != 0 || given[piece.part][level])
                continue;
            piece.level = level;
            piece.mesh = mesh_simplify(&piece.mesh, fractions[level]);
            *ARRAY_PUSH(model->pieces) = piece;
        }
    free(given);
}

static void finish(Model *model) {
    model->bounds = BOUNDS_EMPTY;
    for (int i = 0; i < model->pieces.count; i++) {
        const ModelPiece *piece = &model->pieces.items[i];
        Transform rest = model_part_rest(model, piece->part);
        model->bounds =
            bounds_union(model->bounds, bounds_transform(mesh_bounds(&piece->mesh), &rest));
    }
    generate_levels(model);
}

/* NULL if it is not a model's name. */
static CensusFormat *find_format(const char *path) {
    static const struct {
        const char *extension;
        CensusFormat *census;
    } formats[] = {{".3ds", census_3ds},
                   {".ase", census_ase},
                   {".obj", census_obj},
                   {".gltf", census_gltf},
                   {".glb", census_gltf}};
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i].extension))
            return formats[i].census;
    return NULL;
}

static bool check_file(const char *path, Error *error) {
    CensusFormat *format = find_format(path);
    if (!format)
        return error_set(error, "%s: a model must be a .3ds, .ase, .obj, .gltf or .glb file", path);
    Buffer file = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &file, error) &&
              (census_file(format, &file, error) || error_prefix(error, "%s", path));
    buffer_free(&file);
    return ok;
}

/* Working out normals and welding vertices take most of the time, so this comes before them. */
static bool check_faces(const struct aiScene *file, Error *error) {
    uint64_t triangles = 0;
    for (unsigned i = 0; i < file->mNumMeshes; i++)
        for (unsigned face = 0; face < file->mMeshes[i]->mNumFaces; face++)
            triangles += (uint64_t)maxi((int)file->mMeshes[i]->mFaces[face].mNumIndices - 2, 0);
    return import_check_triangles(triangles, error);
}

static const struct aiScene *read_file(const char *path, Error *error) {
    const struct aiScene *file = aiImportFile(path, aiProcess_ValidateDataStructure);
    if (!file) {
        error_format(error, "%s", aiGetErrorString());
        return NULL;
    }
    if (!check_faces(file, error)) {
        aiReleaseImport(file);
        return NULL;
    }
    file = aiApplyPostProcessing(file, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                           aiProcess_GenUVCoords | aiProcess_FlipUVs);
    if (!file)
        error_format(error, "its meshes cannot be made into triangles");
    return file;
}

static bool import(Model *model, const char *path, Error *error) {
    const struct aiScene *file = read_file(path, error);
    if (!file)
        return false;
    bool is_gltf = find_format(path) == census_gltf;
    /* For a file with no meshes of its own, assimp makes one up and sets this flag. */
    bool imported =
        file->mFlags & AI_SCENE_FLAGS_INCOMPLETE || (import_geometry(model, file, is_gltf, error) &&
                                                     import_materials(model, file, is_gltf, error));
    aiReleaseImport(file);
    return imported && (model->triangles > 0 || error_set(error, "it holds no triangles"));
}

Model *model_load(const char *path, Error *error) {
    if (!check_file(path, error))
        return NULL;
    Model *model = memory_alloc(1, sizeof *model);
    if (!import(model, path, error)) {
        error_add_context(error, "%s", path);
        model_free(model);
        return NULL;
    }
    Path folder = path_folder(path);
    model->folder = arena_text(&model->arena, folder.text, strlen(folder.text));
    finish(model);
    return model;
}

Model *model_from_mesh(Mesh mesh) {
    Model *model = memory_alloc(1, sizeof *model);
    *model = (Model){.folder = "", .meshes = 1, .triangles = mesh.indices.count / 3};
    *ARRAY_PUSH(model->parts) = (ModelPart){"", -1, TRANSFORM_IDENTITY};
    *ARRAY_PUSH(model->pieces) = (ModelPiece){.mesh = mesh};
    ModelMaterial *material = ARRAY_PUSH(model->materials);
    material->name = "paint";
    properties_init(&material_type, &material->values, &model->arena);
    finish(model);
    return model;
}

void model_free(Model *model) {
    if (!model)
        return;
    for (int i = 0; i < model->parts.count; i++) {
        free(model->parts.items[i].positions.items);
        free(model->parts.items[i].rotations.items);
        free(model->parts.items[i].scales.items);
    }
    for (int i = 0; i < model->pieces.count; i++)
        mesh_free(&model->pieces.items[i].mesh);
    for (int i = 0; i < model->images.count; i++)
        image_free(&model->images.items[i]);
    free(model->parts.items);
    free(model->pieces.items);
    free(model->materials.items);
    free(model->images.items);
    arena_free(&model->arena);
    free(model);
}

bool model_is_named(const char *path) {
    return find_format(path);
}

int model_find_part(const Model *model, const char *name) {
    for (int i = 0; i < model->parts.count; i++)
        if (strcmp(model->parts.items[i].name, name) == 0)
            return i;
    return -1;
}

int model_find_material(const Model *model, const char *name) {
    for (int i = 0; i < model->materials.count; i++)
        if (strcmp(model->materials.items[i].name, name) == 0)
            return i;
    return -1;
}

/* The keys on either side of a time, and how far it is from the first to the second. */
static float find_keys(const ModelTrack *track, float time_s, Quat *from, Quat *to) {
    int low = 0, high = track->count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(track->items[middle].time_s <= time_s ? &low : &high) = middle;
    }
    ModelKey before = track->items[low], after = track->items[high];
    *from = before.value;
    *to = after.value;
    float span_s = after.time_s - before.time_s;
    return span_s > 0 ? clampf((time_s - before.time_s) / span_s, 0, 1) : 0;
}

static Vec3 sample_vector(const ModelTrack *track, float time_s, Vec3 at_rest) {
    if (track->count == 0)
        return at_rest;
    Quat a, b;
    float t = find_keys(track, time_s, &a, &b);
    return vec3_lerp((Vec3){a.x, a.y, a.z}, (Vec3){b.x, b.y, b.z}, t);
}

/* At a steady rate, which a straight blend is not when keys are far apart. */
static Quat sample_rotation(const ModelTrack *track, float time_s) {
    Quat a, b;
    float t = find_keys(track, time_s, &a, &b), angle = acosf(minf(fabsf(quat_dot(a, b)), 1));
    if (angle > 0.01f)
        t = sinf(t * angle) / (sinf(t * angle) + sinf((1 - t) * angle));
    return quat_lerp(a, b, t);
}

Transform model_part_local(const Model *model, int part, double time_s) {
    const ModelPart *node = &model->parts.items[part];
    if (model->duration_s <= 0)
        return node->local;
    float t = (float)(time_s - floor(time_s / model->duration_s) * model->duration_s);
    Mat3 rest = node->local.basis;
    Mat3 turn = {vec3_normalize(rest.x), vec3_normalize(rest.y), vec3_normalize(rest.z)};
    if (node->rotations.count > 0)
        turn = mat3_from_quat(sample_rotation(&node->rotations, t));
    Vec3 scale = sample_vector(
        &node->scales, t, (Vec3){vec3_length(rest.x), vec3_length(rest.y), vec3_length(rest.z)});
    return (Transform){
        {vec3_scale(turn.x, scale.x), vec3_scale(turn.y, scale.y), vec3_scale(turn.z, scale.z)},
        sample_vector(&node->positions, t, node->local.origin)};
}

Transform model_part_rest(const Model *model, int part) {
    Transform rest = TRANSFORM_IDENTITY;
    for (; part >= 0; part = model->parts.items[part].parent)
        rest = transform_mul(&model->parts.items[part].local, &rest);
    return rest;
}

bool model_find_texture(const Model *model, const char *name, Path *found) {
    if (path_find(model->folder, name, found))
        return true;
    /* Files often keep the path from their author's disk, with the image now beside them. */
    const char *last = path_name(name), *backslash = strrchr(last, '\\');
    return path_find(model->folder, backslash ? backslash + 1 : last, found);
}
