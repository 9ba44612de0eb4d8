/* glTF 2 keeps its objects in arrays and refers to them by index; glTF 1 does both by name. */
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "client/content/census.h"
#include "common/base/path.h"

enum {
    MOST_JSON_VALUES = 4000000,
    MOST_ELEMENTS = 64000000, /* ten attributes for each corner of the most triangles */
};

typedef struct {
    Census *census;
    const json_t *root;
    double elements; /* of accessors, at each use */
    Error *error;
} Gltf;

typedef bool Visit(Gltf *gltf, const char *name, json_t *item);

static bool each(Gltf *gltf, json_t *collection, Visit *visit) {
    const char *key;
    size_t index;
    json_t *item;
    json_object_foreach(collection, key, item) {
        if (!visit(gltf, key, item))
            return false;
    }
    json_array_foreach(collection, index, item) {
        char name[24];
        snprintf(name, sizeof name, "%zu", index);
        if (!visit(gltf, name, item))
            return false;
    }
    return true;
}

static json_t *referred_to(const json_t *collection, const json_t *reference) {
    if (json_is_string(reference))
        return json_object_get(collection, json_string_value(reference));
    double index = json_number_value(reference);
    return json_is_number(reference) && index >= 0 && index < (double)json_array_size(collection)
               ? json_array_get(collection, (size_t)index)
               : NULL;
}

static CensusNode *node_referred_to(Gltf *gltf, const json_t *reference) {
    char index[32];
    snprintf(index, sizeof index, "%.0f", json_number_value(reference));
    return census_node(gltf->census,
                       json_is_string(reference) ? json_string_value(reference) : index);
}

static int count_primitives(const Gltf *gltf, const json_t *reference) {
    json_t *mesh = referred_to(json_object_get(gltf->root, "meshes"), reference);
    return (int)json_array_size(json_object_get(mesh, "primitives"));
}

static bool add_node(Gltf *gltf, const char *name, json_t *item) {
    CensusNode *node = census_node(gltf->census, name);
    int64_t meshes = count_primitives(gltf, json_object_get(item, "mesh"));
    size_t index;
    json_t *reference;
    json_array_foreach(json_object_get(item, "meshes"), index, reference) {
        meshes += count_primitives(gltf, reference);
    }
    node->meshes = meshes < INT32_MAX ? (int)meshes : INT32_MAX;
    json_array_foreach(json_object_get(item, "children"), index, reference) {
        CensusNode *child = node_referred_to(gltf, reference);
        if (child->is_child)
            return error_set(gltf->error, "its nodes share children: node \"%s\" is a child twice",
                             child->name);
        if (!census_link(gltf->census, node, child, gltf->error))
            return false;
    }
    return true;
}

static bool add_scene(Gltf *gltf, const char *name, json_t *item) {
    /* Its name is not UTF-8, so no node has it. */
    CensusNode *scene = census_node(gltf->census, path_format("\xff%s", name).text);
    size_t index;
    json_t *reference;
    json_array_foreach(json_object_get(item, "nodes"), index, reference) {
        if (!census_link(gltf->census, scene, node_referred_to(gltf, reference), gltf->error))
            return false;
    }
    return true;
}

static bool use_accessor(Gltf *gltf, const char *name, json_t *reference) {
    (void)name;
    json_t *accessor = referred_to(json_object_get(gltf->root, "accessors"), reference);
    gltf->elements += fmax(json_number_value(json_object_get(accessor, "count")), 0);
    return gltf->elements <= MOST_ELEMENTS ||
           error_set(gltf->error,
                     "its meshes and animations have more than the limit of %d "
                     "values, counting shared ones wherever they are used",
                     MOST_ELEMENTS);
}

static bool use_accessors(Gltf *gltf, const char *name, json_t *references) {
    (void)name;
    return each(gltf, references, use_accessor);
}

static bool add_primitive(Gltf *gltf, const char *name, json_t *primitive) {
    return use_accessor(gltf, name, json_object_get(primitive, "indices")) &&
           use_accessors(gltf, name, json_object_get(primitive, "attributes")) &&
           each(gltf, json_object_get(primitive, "targets"), use_accessors);
}

static bool add_mesh(Gltf *gltf, const char *name, json_t *mesh) {
    (void)name;
    return each(gltf, json_object_get(mesh, "primitives"), add_primitive);
}

static bool add_animation(Gltf *gltf, const char *name, json_t *animation) {
    size_t index;
    json_t *channel;
    json_array_foreach(json_object_get(animation, "channels"), index, channel) {
        json_t *sampler = referred_to(json_object_get(animation, "samplers"),
                                      json_object_get(channel, "sampler"));
        if (!use_accessor(gltf, name, json_object_get(sampler, "input")) ||
            !use_accessor(gltf, name, json_object_get(sampler, "output")))
            return false;
    }
    return true;
}

/* All of a .gltf, or the first chunk of a .glb. */
static Bytes find_json(Bytes file) {
    if (strncmp((const char *)file.data, "glTF", 4) != 0)
        return file;
    Reader reader = {file};
    reader_take(&reader, 12);
    size_t size = reader_uint(&reader, 4);
    reader_take(&reader, 4);
    return (Bytes){reader.rest.data, size < reader.rest.size ? size : reader.rest.size};
}

static json_t *parse(Bytes text, Error *error) {
    size_t values = 0;
    for (size_t i = 0; i < text.size; i++)
        values += text.data[i] == ',' || text.data[i] == '[';
    if (values > MOST_JSON_VALUES) {
        error_format(error, "its JSON has more than the limit of %d values", MOST_JSON_VALUES);
        return NULL;
    }
    /* Of two equal keys, assimp would take the first and Jansson the last. */
    json_error_t fault;
    json_t *root = json_loadb(
        (const char *)text.data, text.size,
        JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root)
        error_format(error, "line %d of its JSON: %s", fault.line, fault.text);
    return root;
}

bool census_gltf(Census *census, Bytes file, Error *error) {
    json_t *root = parse(find_json(file), error);
    Gltf gltf = {census, root, .error = error};
    bool ok = root && each(&gltf, json_object_get(root, "nodes"), add_node) &&
              each(&gltf, json_object_get(root, "scenes"), add_scene) &&
              each(&gltf, json_object_get(root, "meshes"), add_mesh) &&
              each(&gltf, json_object_get(root, "animations"), add_animation);
    json_decref(root);
    return ok;
}
