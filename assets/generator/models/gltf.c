/* Writes a figure as binary glTF 2.0. */
#include <jansson.h>
#include <meshoptimizer.h>
#include <string.h>

#include "assets/generator/models/figure.h"
#include "common/base/file.h"

enum { GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126 };

typedef struct {
    json_t *root;
    Buffer binary;
    ARRAY(const Finish *) finishes;
} Gltf;

/* Appends to one of the document's top-level arrays, and gives the index. */
static int add(Gltf *gltf, const char *array, json_t *item) {
    if (!json_object_get(gltf->root, array))
        json_object_set_new(gltf->root, array, json_array());
    json_array_append_new(json_object_get(gltf->root, array), item);
    return (int)json_array_size(json_object_get(gltf->root, array)) - 1;
}

/* glTF has y up and z forward. */
static Vec3 to_gltf(Vec3 v) {
    return (Vec3){v.y, v.z, v.x};
}

static Vec3 to_linear(Vec3 color) {
    return (Vec3){powf(minf(color.x, 1), 2.2f), powf(minf(color.y, 1), 2.2f),
                  powf(minf(color.z, 1), 2.2f)};
}

static json_t *vector_json(Vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

static int add_view(Gltf *gltf, const void *data, size_t size, int stride) {
    json_t *view = json_pack("{si si si}", "buffer", 0, "byteOffset", (int)gltf->binary.size,
                             "byteLength", (int)size);
    if (stride)
        json_object_set_new(view, "byteStride", json_integer(stride));
    buffer_append(&gltf->binary, data, size);
    return add(gltf, "bufferViews", view);
}

static json_t *accessor(int view, size_t offset, int component, const char *type, size_t count) {
    return json_pack("{si si si ss si}", "bufferView", view, "byteOffset", (int)offset,
                     "componentType", component, "type", type, "count", (int)count);
}

static json_t *with_range(json_t *accessor_json, json_t *min, json_t *max) {
    json_object_set_new(accessor_json, "min", min);
    json_object_set_new(accessor_json, "max", max);
    return accessor_json;
}

static int add_material(Gltf *gltf, const Finish *finish) {
    for (int i = 0; i < gltf->finishes.count; i++)
        if (gltf->finishes.items[i] == finish)
            return i;
    *ARRAY_PUSH(gltf->finishes) = finish;
    Vec3 color = to_linear(rgb(finish->color ? finish->color : 0xffffff));
    json_t *surface = json_pack("{s[ffff] sf sf}", "baseColorFactor", color.x, color.y, color.z,
                                1 - finish->transparency, "metallicFactor", finish->metallic,
                                "roughnessFactor", 1 - finish->gloss);
    if (finish->texture) {
        int image =
            add(gltf, "images",
                json_pack("{so}", "uri", json_sprintf("../textures/%s.png", finish->texture)));
        json_object_set_new(
            surface, "baseColorTexture",
            json_pack("{si}", "index", add(gltf, "textures", json_pack("{si}", "source", image))));
    }
    const char *alpha = finish->cutout ? "MASK" : finish->transparency > 0 ? "BLEND" : "OPAQUE";
    return add(gltf, "materials",
               json_pack("{ss so so ss sb}", "name", finish->name, "pbrMetallicRoughness", surface,
                         "emissiveFactor", vector_json(to_linear(rgb(finish->emissive))),
                         "alphaMode", alpha, "doubleSided", finish->cutout));
}

static json_t *primitive(Gltf *gltf, const Surface *surface) {
    size_t corners = (size_t)surface->corners.count;
    unsigned *indices = memory_alloc(corners, sizeof *indices);
    size_t count = meshopt_generateVertexRemap(indices, NULL, corners, surface->corners.items,
                                               corners, sizeof(Vertex));
    Vertex *vertices = memory_alloc(count, sizeof *vertices);
    Vec3 low = grey(INFINITY), high = grey(-INFINITY);
    for (size_t i = 0; i < corners; i++) {
        Vertex vertex = surface->corners.items[i];
        Vec3 p = to_gltf(vertex.position);
        vertices[indices[i]] =
            (Vertex){p, to_gltf(vertex.normal), vertex.uv, to_linear(vertex.color)};
        low = (Vec3){minf(low.x, p.x), minf(low.y, p.y), minf(low.z, p.z)};
        high = (Vec3){maxf(high.x, p.x), maxf(high.y, p.y), maxf(high.z, p.z)};
    }
    int view = add_view(gltf, vertices, count * sizeof *vertices, sizeof *vertices);
    int position = add(gltf, "accessors",
                       with_range(accessor(view, 0, GLTF_FLOAT, "VEC3", count), vector_json(low),
                                  vector_json(high)));
    int normal =
        add(gltf, "accessors", accessor(view, offsetof(Vertex, normal), GLTF_FLOAT, "VEC3", count));
    int uv =
        add(gltf, "accessors", accessor(view, offsetof(Vertex, uv), GLTF_FLOAT, "VEC2", count));
    int color =
        add(gltf, "accessors", accessor(view, offsetof(Vertex, color), GLTF_FLOAT, "VEC3", count));
    view = add_view(gltf, indices, corners * sizeof *indices, 0);
    int triangles = add(gltf, "accessors", accessor(view, 0, GLTF_UNSIGNED_INT, "SCALAR", corners));
    free(indices);
    free(vertices);
    return json_pack("{s{si si si si} si si}", "attributes", "POSITION", position, "NORMAL", normal,
                     "TEXCOORD_0", uv, "COLOR_0", color, "indices", triangles, "material",
                     add_material(gltf, surface->finish));
}

static Quat rotation_to_gltf(Quat q) {
    return (Quat){q.y, q.z, q.x, q.w};
}

static void add_spin(Gltf *gltf, const Node *node, int index) {
    enum { KEYS = 7 };
    float times[KEYS];
    Quat rotations[KEYS];
    for (int i = 0; i < KEYS; i++) {
        times[i] = node->turn_s * i / (KEYS - 1);
        rotations[i] = rotation_to_gltf(
            quat_mul(node->rotation, quat_from_axis((Vec3){1, 0, 0}, 2 * PI * i / (KEYS - 1))));
    }
    json_t *clock = accessor(add_view(gltf, times, sizeof times, 0), 0, GLTF_FLOAT, "SCALAR", KEYS);
    int input = add(gltf, "accessors",
                    with_range(clock, json_pack("[f]", 0.0), json_pack("[f]", node->turn_s)));
    int output =
        add(gltf, "accessors",
            accessor(add_view(gltf, rotations, sizeof rotations, 0), 0, GLTF_FLOAT, "VEC4", KEYS));
    add(gltf, "animations",
        json_pack("{s[{si si}] s[{si s{si ss}}]}", "samplers", "input", input, "output", output,
                  "channels", "sampler", 0, "target", "node", index, "path", "rotation"));
}

static int add_node(Gltf *gltf, const Figure *figure, int index) {
    const Node *node = &figure->nodes.items[index];
    Quat q = rotation_to_gltf(node->rotation);
    json_t *json = json_pack("{ss so s[ffff]}", "name", node->name, "translation",
                             vector_json(to_gltf(node->origin)), "rotation", q.x, q.y, q.z, q.w);
    json_t *primitives = json_array();
    for (int i = 0; i < figure->surfaces.count; i++)
        if (figure->surfaces.items[i].node == index)
            json_array_append_new(primitives, primitive(gltf, &figure->surfaces.items[i]));
    if (json_array_size(primitives))
        json_object_set_new(
            json, "mesh",
            json_integer(add(gltf, "meshes", json_pack("{sO}", "primitives", primitives))));
    json_decref(primitives);
    if (node->turn_s > 0)
        add_spin(gltf, node, index);
    return add(gltf, "nodes", json);
}

static void put_chunk(Buffer *file, const char *kind, const void *data, size_t size) {
    size_t padding = -size % 4;
    buffer_put_uint(file, size + padding, 4);
    buffer_append(file, kind, 4);
    buffer_append(file, data, size);
    buffer_append(file, "   ", padding);
}

bool figure_write(const Figure *figure, const char *path, Error *error) {
    Gltf gltf = {json_pack("{s{ss} si}", "asset", "version", "2.0", "scene", 0)};
    json_t *nodes = json_array();
    for (int i = 0; i < figure->nodes.count; i++)
        json_array_append_new(nodes, json_integer(add_node(&gltf, figure, i)));
    add(&gltf, "scenes", json_pack("{so}", "nodes", nodes));
    add(&gltf, "buffers", json_pack("{si}", "byteLength", (int)gltf.binary.size));
    char *text = json_dumps(gltf.root, JSON_COMPACT | JSON_REAL_PRECISION(9));

    Buffer chunks = {0}, file = {0};
    put_chunk(&chunks, "JSON", text, strlen(text));
    put_chunk(&chunks, "BIN", gltf.binary.data, gltf.binary.size);
    buffer_append(&file, "glTF", 4);
    buffer_put_uint(&file, 2, 4);
    buffer_put_uint(&file, 12 + chunks.size, 4);
    buffer_append(&file, chunks.data, chunks.size);
    bool ok = file_write(path, buffer_bytes(&file), error);

    buffer_free(&chunks);
    buffer_free(&file);
    free(text);
    json_decref(gltf.root);
    buffer_free(&gltf.binary);
    free(gltf.finishes.items);
    return ok;
}
