#include "client/render/device.h"

#include <string.h>

#include "client/render/painted.h"

enum { FLUSH_TRIANGLES = 12000 };

static bool is_software(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strstr(name, marks[i]))
            return true;
    return false;
}

typedef struct {
    int size;
    GLenum type;
    size_t offset;
} Attribute;

static const Attribute flat_attributes[] = {{3, GL_FLOAT, offsetof(FlatVertex, position)},
                                            {2, GL_FLOAT, offsetof(FlatVertex, uv)},
                                            {4, GL_UNSIGNED_BYTE, offsetof(FlatVertex, color)}};
static const Attribute mesh_attributes[] = {{3, GL_FLOAT, offsetof(Vertex, position)},
                                            {3, GL_FLOAT, offsetof(Vertex, normal)},
                                            {2, GL_FLOAT, offsetof(Vertex, uv)},
                                            {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)}};
enum {
    MESH_ATTRIBUTES = COUNT_OF(mesh_attributes),
    INSTANCE_ATTRIBUTES = sizeof(Instance) / sizeof(vec4s)
};

static void point_at_vertices(GLuint buffer, const Attribute *attributes, int count, int stride) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (int i = 0; i < count; i++)
        glVertexAttribPointer(i, attributes[i].size, attributes[i].type, true, stride,
                              buffer_offset(attributes[i].offset));
}

static void point_at_instances(const Device *device, int first) {
    glBindBuffer(GL_ARRAY_BUFFER, device->instances.buffer);
    for (int i = 0; i < INSTANCE_ATTRIBUTES; i++)
        glVertexAttribPointer(MESH_ATTRIBUTES + i, 4, GL_FLOAT, false, sizeof(Instance),
                              buffer_offset(first * sizeof(Instance) + i * sizeof(vec4s)));
}

static GLuint create_array(int per_vertex, int per_instance) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (int i = 0; i < per_vertex + per_instance; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, i >= per_vertex);
    }
    return array;
}

static void create_buffers(Device *device) {
    glGenBuffers(1, &device->view_buffer);
    glGenBuffers(1, &device->instances.buffer);
    glGenBuffers(1, &device->flat_stream.buffer);
    device->empty_array = create_array(0, 0);
    /* All meshes share one array. Mesa lays out an array anew once it has been changed a few times,
     * so with one for each mesh llvmpipe would compile every vertex shader twice. */
    device->mesh_array = create_array(MESH_ATTRIBUTES, INSTANCE_ATTRIBUTES);
    point_at_instances(device, 0);
    device->flat_array = create_array(COUNT_OF(flat_attributes), 0);
    point_at_vertices(device->flat_stream.buffer, flat_attributes, COUNT_OF(flat_attributes),
                      sizeof(FlatVertex));
}

static GLuint upload_painting(Image image) {
    GLuint texture = image_upload(&image, false);
    image_free(&image);
    return texture;
}

bool device_open(Device *device, Error *error) {
    *device = (Device){.shaders = shaders_create(error)};
    if (!device->shaders)
        return false;
    device->name = (const char *)glGetString(GL_RENDERER);
    device->is_software = is_software(device->name);
    device->has_base_instance = epoxy_has_gl_extension("GL_ARB_base_instance");
    device->library = library_create(!device->is_software &&
                                     epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"));
    create_buffers(device);
    device->sprite_atlas = upload_painting(paint_sprites());
    device->clouds = upload_painting(paint_clouds());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    Mesh sphere = {0};
    mesh_add_sphere(&sphere, SKY_SEGMENTS);
    device->sky_sphere = mesh_store_add(&device->sky_store, &sphere);
    mesh_free(&sphere);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return true;
}

void device_close(Device *device) {
    mesh_store_free(&device->sky_store);
    glDeleteTextures(1, &device->sprite_atlas);
    glDeleteTextures(1, &device->clouds);
    glDeleteBuffers(1, &device->view_buffer);
    glDeleteBuffers(1, &device->instances.buffer);
    glDeleteBuffers(1, &device->flat_stream.buffer);
    glDeleteVertexArrays(1, &device->mesh_array);
    glDeleteVertexArrays(1, &device->flat_array);
    glDeleteVertexArrays(1, &device->empty_array);
    free(device->flat.items);
    library_free(device->library);
    shaders_free(device->shaders);
}

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

void device_set_state(Mix mix, DepthUse depth) {
    set_enabled(GL_BLEND, mix != MIX_NONE);
    if (mix != MIX_NONE)
        glBlendFunc(mix == MIX_STRAIGHT ? GL_SRC_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(GL_DEPTH_TEST, depth != DEPTH_NONE);
    glDepthMask(depth == DEPTH_WRITE);
    glDisable(GL_CULL_FACE);
}

void device_set_view(Device *device, const ViewUniforms *view) {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, device->view_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *view, view, GL_STREAM_DRAW);
}

static void count_draw(Device *device, int triangles) {
    device->statistics.draw_calls++;
    device->statistics.triangles += triangles;
    /* A software renderer transforms on this thread and fills on others, but starts filling only at
     * a flush. Handing over the work in parts lets the two overlap; but each part fetches the
     * picture into the cache again, so they are few. */
    device->unflushed_triangles += triangles;
    if (device->is_software && device->unflushed_triangles > FLUSH_TRIANGLES) {
        glFlush();
        device->unflushed_triangles = 0;
    }
}

void device_draw_flat(Device *device, GLenum primitive, GLuint texture, const mat4s *matrix) {
    int count = device->flat.count;
    device->flat.count = 0;
    if (count == 0 || !shaders_use(device->shaders, PROGRAM_FLAT, texture ? FEATURE_STANDARD : 0))
        return;
    shaders_set(device->shaders, UNIFORM_MATRIX, matrix->raw[0], 4);
    texture_bind(UNIT_IMAGE, texture);
    glBindVertexArray(device->flat_array);
    int first = stream_add(&device->flat_stream, device->flat.items, count, sizeof(FlatVertex));
    glDrawArrays(primitive, first, count);
    count_draw(device, primitive == GL_TRIANGLES ? count / 3 : 0);
}

void device_draw_post(Device *device, unsigned features, GLuint texture, vec4s options) {
    if (!shaders_use(device->shaders, PROGRAM_POST, features))
        return;
    shaders_set(device->shaders, UNIFORM_OPTIONS, options.raw, 1);
    texture_bind(UNIT_IMAGE, texture);
    glBindVertexArray(device->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    count_draw(device, 1);
}

void device_set_instances(Device *device, const Instance *instances, int count) {
    device->mesh_buffer = 0; /* since the last pass, that name may have gone to a new buffer */
    device->first_instance = stream_add(&device->instances, instances, count, sizeof(Instance));
}

void device_draw_mesh(Device *device, const StoredMesh *mesh, int first, int count) {
    glBindVertexArray(device->mesh_array);
    if (mesh->buffer != device->mesh_buffer) {
        device->mesh_buffer = mesh->buffer;
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffer);
        point_at_vertices(mesh->buffer, mesh_attributes, MESH_ATTRIBUTES, sizeof(Vertex));
    }
    const void *indices = buffer_offset(mesh->first_index * sizeof(uint32_t));
    first += device->first_instance;
    if (device->has_base_instance) {
        glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, mesh->index_count,
                                                      GL_UNSIGNED_INT, indices, count,
                                                      mesh->first_vertex, first);
    } else { /* OpenGL 3.3 by itself cannot start at a given instance */
        point_at_instances(device, first);
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, indices,
                                          count, mesh->first_vertex);
    }
    count_draw(device, mesh->index_count / 3 * count);
}

void flat_add_quad(FlatVertices *vertices, const FlatVertex corners[4]) {
    FlatVertex *added = ARRAY_EXTEND(*vertices, 6);
    added[0] = added[3] = corners[0];
    added[1] = corners[1];
    added[2] = added[4] = corners[2];
    added[5] = corners[3];
}
