/* What every pass draws with: programs, files, streamed buffers and OpenGL's switches. */
#pragma once

#include "client/render/library.h"
#include "client/render/shader.h"
#include "client/render/target.h"
#include "client/render/uniforms.h"

typedef struct {
    Vec3 position;
    Vec2 uv;
    Rgba color;
} FlatVertex;

typedef ARRAY(FlatVertex) FlatVertices;

/* A placed copy of a mesh, as assets/shaders/instance.glsl reads it. */
typedef struct {
    vec4s rows[3], color, emissive, uv;
} Instance;

typedef struct {
    Shaders *shaders;
    Library *library;
    GLuint view_buffer;
    Stream instances, flat_stream;
    int first_instance; /* in the stream, of those that were set last */
    GLuint mesh_array, flat_array, empty_array;
    GLuint mesh_buffer; /* that mesh_array points at */
    GLuint sprite_atlas, clouds;
    MeshStore sky_store;
    StoredMesh sky_sphere;
    FlatVertices flat; /* waiting for device_draw_flat */
    RenderStatistics statistics;
    int unflushed_triangles;
    int revisions; /* given to stages so far */
    const char *name;
    bool is_software, has_base_instance;
} Device;

enum { SKY_SEGMENTS = 56 }; /* round the sphere, whose rings start at the top */

typedef enum { MIX_NONE, MIX_STRAIGHT, MIX_PREMULTIPLIED } Mix;
typedef enum { DEPTH_NONE, DEPTH_TEST, DEPTH_WRITE } DepthUse;

bool device_open(Device *device, Error *error);
void device_close(Device *device);
Device *renderer_device(Renderer *renderer);

/* Also turns face culling off. */
void device_set_state(Mix mix, DepthUse depth);
void device_set_view(Device *device, const ViewUniforms *view);

/* Draws and empties `flat`, as unlit triangles or lines through a matrix. Texture 0 is white. */
void device_draw_flat(Device *device, GLenum primitive, GLuint texture, const mat4s *matrix);
/* Covers the viewport with a pass of post.glsl over a texture. */
void device_draw_post(Device *device, unsigned features, GLuint texture, vec4s options);
/* Replaces the instances that pieces are drawn at. */
void device_set_instances(Device *device, const Instance *instances, int count);
/* Draws a copy at each of `count` instances, from `first` on. */
void device_draw_mesh(Device *device, const StoredMesh *mesh, int first, int count);

/* Corners in order round it. */
void flat_add_quad(FlatVertices *vertices, const FlatVertex corners[4]);
