#include <string.h>

#include "client/content/census.h"
#include "client/content/import.h"
#include "client/content/normals.h"
#include "common/base/limits.h"
#include "common/base/name_map.h"

typedef struct {
    Model *model;
    const struct aiScene *file;
    bool is_gltf;
    ARRAY(const struct aiNode *) nodes; /* of each part */
    NameMap parts;                      /* the first ModelPart of each name */
    uint64_t triangles;                 /* so far, at every level of detail */
} Import;

/* assimp gives every format y up and z forward. */
static Vec3 our_axes(struct aiVector3D v) {
    return (Vec3){v.z, v.x, v.y};
}

static Transform our_transform(const struct aiMatrix4x4 *m) {
    return (Transform){{{m->c3, m->a3, m->b3}, {m->c1, m->a1, m->b1}, {m->c2, m->a2, m->b2}},
                       {m->c4, m->a4, m->b4}};
}

static Vertex import_vertex(const struct aiMesh *mesh, unsigned index, bool is_gltf) {
    Vertex vertex = {our_axes(mesh->mVertices[index]), {0, 0, 1}, .color = RGBA_WHITE};
    if (mesh->mNormals && vec3_length(our_axes(mesh->mNormals[index])) > 0)
        vertex.normal = vec3_normalize(our_axes(mesh->mNormals[index]));
    if (mesh->mTextureCoords[0])
        vertex.uv = (Vec2){mesh->mTextureCoords[0][index].x, mesh->mTextureCoords[0][index].y};
    if (mesh->mColors[0]) {
        struct aiColor4D color = mesh->mColors[0][index];
        vertex.color = rgba_from(import_color(color, is_gltf), color.a);
    }
    return vertex;
}

/* assimp reads colours that have no alpha as wholly clear. */
static void supply_alpha(Mesh *mesh) {
    for (int i = 0; i < mesh->vertices.count; i++)
        if (mesh->vertices.items[i].color.a != 0)
            return;
    for (int i = 0; i < mesh->vertices.count; i++)
        mesh->vertices.items[i].color.a = 255;
}

/* Leaves out points, lines and triangles with a corner at infinity. */
static Mesh import_mesh(const struct aiMesh *source, bool is_gltf) {
    Mesh mesh = {0};
    bool *infinite = memory_alloc(source->mNumVertices, sizeof *infinite);
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        Vertex vertex = import_vertex(source, i, is_gltf);
        infinite[i] = !isfinite(vec3_length(vertex.position));
        mesh_add_vertex(&mesh, infinite[i] ? (Vertex){0} : vertex);
    }
    supply_alpha(&mesh);
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const unsigned *corner = source->mFaces[i].mIndices;
        if (source->mFaces[i].mNumIndices == 3 && !infinite[corner[0]] && !infinite[corner[1]] &&
            !infinite[corner[2]])
            mesh_add_triangle(&mesh, corner[0], corner[1], corner[2]);
    }
    free(infinite);
    if (!source->mNormals)
        normals_make(&mesh);
    return mesh;
}

static bool add_parts(Import *import, const struct aiNode *node, int parent, int depth,
                      Error *error) {
    if (!census_check_depth(depth, error))
        return false;
    Model *model = import->model;
    int part = model->parts.count;
    *ARRAY_PUSH(import->nodes) = node;
    *ARRAY_PUSH(model->parts) =
        (ModelPart){arena_text(&model->arena, node->mName.data, node->mName.length), parent,
                    our_transform(&node->mTransformation)};
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_parts(import, node->mChildren[i], part, depth + 1, error))
            return false;
    return true;
}

static void index_parts(Import *import) {
    for (int i = 0; i < import->model->parts.count; i++) {
        const ModelPart *part = &import->model->parts.items[i];
        if (!name_map_find(&import->parts, part->name))
            name_map_add(&import->parts, part->name, part);
    }
}

static ModelPart *find_part(const Import *import, const char *name) {
    void **part = name_map_find(&import->parts, name);
    return part ? *part : NULL;
}

/* The part of which `part`, or a node above it, is a lower level; otherwise `part`, at level 0. */
static int find_owner(const Import *import, int part, int *level) {
    const Model *model = import->model;
    for (int at = part; at >= 0; at = model->parts.items[at].parent) {
        const char *name = model->parts.items[at].name, *suffix = strrchr(name, '_');
        if (!suffix || (strcmp(suffix, "_lod1") != 0 && strcmp(suffix, "_lod2") != 0))
            continue;
        const ModelPart *owner =
            find_part(import, path_format("%.*s", (int)(suffix - name), name).text);
        if (owner) {
            *level = suffix[4] - '0';
            return (int)(owner - model->parts.items);
        }
    }
    *level = 0;
    return part;
}

static bool is_same_place(const Transform *a, const Transform *b) {
    return vec3_distance(a->origin, b->origin) + vec3_distance(a->basis.x, b->basis.x) +
               vec3_distance(a->basis.y, b->basis.y) + vec3_distance(a->basis.z, b->basis.z) ==
           0;
}

static void move_to_part(const Model *model, Mesh *mesh, int from, int to) {
    Transform rest = model_part_rest(model, from), owner = model_part_rest(model, to);
    /* Left exact, a mesh that is the same at two levels can be known to be. */
    if (is_same_place(&rest, &owner))
        return;
    Transform inverse = transform_inverse(&owner), move = transform_mul(&inverse, &rest);
    for (int i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        vertex->position = transform_apply(&move, vertex->position);
        vertex->normal = vec3_normalize(mat3_apply(&move.basis, vertex->normal));
    }
}

bool import_check_triangles(uint64_t triangles, Error *error) {
    return triangles <= LIMIT_MODEL_TRIANGLES ||
           error_set(error, "it has more than the limit of %d triangles", LIMIT_MODEL_TRIANGLES);
}

static bool add_pieces(Import *import, int part, Error *error) {
    Model *model = import->model;
    const struct aiNode *node = import->nodes.items[part];
    int level, owner = find_owner(import, part, &level);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *source = import->file->mMeshes[node->mMeshes[i]];
        if (!(source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
            continue;
        import->triangles += source->mNumFaces;
        if (!import_check_triangles(import->triangles, error))
            return false;
        Mesh mesh = import_mesh(source, import->is_gltf);
        if (mesh.indices.count == 0) {
            mesh_free(&mesh);
            continue;
        }
        if (level > 0)
            move_to_part(model, &mesh, part, owner);
        *ARRAY_PUSH(model->pieces) = (ModelPiece){owner, (int)source->mMaterialIndex, level, mesh};
        model->meshes += level == 0;
        model->triangles += level == 0 ? mesh.indices.count / 3 : 0;
    }
    return true;
}

static void add_vector_keys(ModelTrack *track, const struct aiVectorKey *keys, unsigned count,
                            double ticks_per_s) {
    for (unsigned i = 0; i < count; i++) {
        Vec3 value = our_axes(keys[i].mValue);
        *ARRAY_PUSH(*track) =
            (ModelKey){(float)(keys[i].mTime / ticks_per_s), {value.x, value.y, value.z}};
    }
}

static void add_animation(const Import *import, const struct aiAnimation *animation) {
    Model *model = import->model;
    double ticks_per_s = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        ModelPart *part = find_part(import, channel->mNodeName.data);
        if (!part || part->positions.count + part->rotations.count + part->scales.count > 0)
            continue; /* a later clip for the same node is an alternative to the first */
        add_vector_keys(&part->positions, channel->mPositionKeys, channel->mNumPositionKeys,
                        ticks_per_s);
        add_vector_keys(&part->scales, channel->mScalingKeys, channel->mNumScalingKeys,
                        ticks_per_s);
        for (unsigned j = 0; j < channel->mNumRotationKeys; j++) {
            struct aiQuaternion turn = channel->mRotationKeys[j].mValue;
            *ARRAY_PUSH(part->rotations) =
                (ModelKey){(float)(channel->mRotationKeys[j].mTime / ticks_per_s),
                           {turn.z, turn.x, turn.y, turn.w}};
        }
        model->duration_s = maxf((float)(animation->mDuration / ticks_per_s), model->duration_s);
    }
}

bool import_geometry(Model *model, const struct aiScene *file, bool is_gltf, Error *error) {
    Import import = {model, file, is_gltf};
    bool imported = add_parts(&import, file->mRootNode, -1, 0, error);
    index_parts(&import);
    for (int part = 0; imported && part < import.nodes.count; part++)
        imported = add_pieces(&import, part, error);
    for (unsigned i = 0; imported && i < file->mNumAnimations; i++)
        add_animation(&import, file->mAnimations[i]);
    free(import.nodes.items);
    name_map_free(&import.parts);
    return imported;
}
