#include "client/render/canvas.h"

#include "client/render/frame.h"

struct CanvasTexture {
    GLuint id;
};

CanvasTexture *canvas_texture_create(const Image *image) {
    CanvasTexture *texture = memory_alloc(1, sizeof *texture);
    texture->id = image_upload(image, false);
    return texture;
}

CanvasTexture *canvas_mask_create(int size) {
    CanvasTexture *texture = memory_alloc(1, sizeof *texture);
    uint8_t *clear = memory_alloc(size, size);
    glGenTextures(1, &texture->id);
    texture_bind(UNIT_IMAGE, texture->id);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                     (GLint[]){GL_ONE, GL_ONE, GL_ONE, GL_RED});
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size, size, 0, GL_RED, GL_UNSIGNED_BYTE, clear);
    free(clear);
    return texture;
}

void canvas_texture_update(CanvasTexture *texture, int x, int y, const Image *image) {
    texture_bind(UNIT_IMAGE, texture->id);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image->pixels);
}

void canvas_texture_free(CanvasTexture *texture) {
    if (texture)
        glDeleteTextures(1, &texture->id);
    free(texture);
}

void canvas_flush(Renderer *renderer) {
    if (renderer->device.flat.count == 0)
        return;
    Rect whole = renderer_area(renderer);
    mat4s matrix = glms_ortho(0, whole.width, whole.height, 0, -1, 1);
    frame_bind(renderer, renderer->is_clipped ? renderer->clip : whole, false);
    device_set_state(MIX_STRAIGHT, DEPTH_NONE);
    device_draw_flat(&renderer->device, GL_TRIANGLES, renderer->canvas_texture, &matrix);
}

void canvas_triangles(Renderer *renderer, const CanvasTexture *texture,
                      const CanvasVertex *vertices, int count) {
    GLuint id = texture ? texture->id : 0;
    if (id != renderer->canvas_texture)
        canvas_flush(renderer);
    renderer->canvas_texture = id;
    for (int i = 0; i < count; i++)
        *ARRAY_PUSH(renderer->device.flat) =
            (FlatVertex){vec3_from_xy(vertices[i].position, 0), vertices[i].uv, vertices[i].color};
}

void canvas_quad(Renderer *renderer, const CanvasQuad *quad) {
    static const Vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    Rect area = quad->area, uv = quad->uv.width != 0 ? quad->uv : (Rect){0, 0, 1, 1};
    CanvasVertex vertices[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++)
        vertices[i] = (CanvasVertex){
            {area.x + corners[i].x * area.width, area.y + corners[i].y * area.height},
            {uv.x + corners[i].x * uv.width, uv.y + corners[i].y * uv.height},
            quad->color};
    canvas_triangles(renderer, quad->texture, vertices, COUNT_OF(vertices));
}

void canvas_clip(Renderer *renderer, const Rect *area) {
    canvas_flush(renderer);
    renderer->is_clipped = area != NULL;
    if (area)
        renderer->clip = *area;
}

void canvas_clear(Renderer *renderer, Rgba color) {
    renderer->device.flat.count = 0;
    Vec3 fill = rgba_color(color);
    target_bind(renderer->target);
    glClearColor(fill.x, fill.y, fill.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}
